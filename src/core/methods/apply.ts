// What every method gets for free: checked input, no constant columns, hard bounds, and no silent non-numbers.
import { formatNumber } from '../format.js';
import { selectDims, type Points } from '../points.js';
import { Refusal } from '../refusal.js';
import type { FitContext, Method, Model, Options, Parameters, Prediction, Sample } from './method.js';

/** The dimensions in which the points differ, or the first if they all coincide. */
export function varyingDims({ count, dims, values }: Points): number[] {
  const varies = (dim: number): boolean => {
    for (let i = 1; i < count; i++) if (values[i * dims + dim] !== values[dim]) return true;
    return false;
  };
  const varying = Array.from({ length: dims }, (_, dim) => dim).filter(varies);
  return varying.length > 0 ? varying : [0];
}

/** Asks a model only about finite numbers, and blanks the answers for points that had others. */
function predictFinite(model: Model, points: Points, level: number): Prediction {
  if (points.values.every(Number.isFinite)) return model.predict(points, level);
  const { dims, values } = points;
  const asked = Array.from({ length: points.count }, (_, i) => i).filter((i) =>
    values.subarray(i * dims, (i + 1) * dims).every(Number.isFinite),
  );
  const complete = new Float64Array(asked.length * dims).map(
    (_, i) => values[asked[Math.floor(i / dims)] * dims + (i % dims)],
  );
  const answer = model.predict({ count: asked.length, dims, values: complete }, level);
  const scatter = (part: Float64Array): Float64Array => {
    const whole = new Float64Array(points.count).fill(NaN);
    asked.forEach((index, i) => (whole[index] = part[i]));
    return whole;
  };
  const remarks = new Map<number, string>();
  for (let i = 0; i < points.count; i++) remarks.set(i, 'A feature is missing or not a finite number.');
  asked.forEach((index, i) => {
    const remark = answer.remarks?.get(i);
    if (remark === undefined) remarks.delete(index);
    else remarks.set(index, remark);
  });
  const { value, lower, upper } = answer;
  return { value: scatter(value), lower: lower && scatter(lower), upper: upper && scatter(upper), remarks };
}

function confine(prediction: Prediction, bounds: FitContext['bounds']): Prediction {
  const [low, high] = [bounds?.[0] ?? -Infinity, bounds?.[1] ?? Infinity];
  const clamp = (raw: number): number => {
    const held = Math.min(Math.max(raw, low), high);
    return Number.isFinite(held) ? held : NaN;
  };
  const remarks = new Map(prediction.remarks);
  const value = prediction.value.map((raw, i) => {
    const held = clamp(raw);
    if (Number.isNaN(held)) {
      if (!remarks.has(i)) remarks.set(i, 'The method gives no finite value here.');
    } else if (held !== raw) {
      const remark = `Held at the stated bound; the method alone gives ${formatNumber(raw)}.`;
      remarks.set(i, remarks.has(i) ? `${remarks.get(i)} ${remark}` : remark);
    }
    return held;
  });
  return { value, lower: prediction.lower?.map(clamp), upper: prediction.upper?.map(clamp), remarks };
}

/** Fits a method with the stated options, and its defaults for the rest. */
export function applyMethod<P extends Parameters>(
  method: Method<P>,
  stated: Partial<Options<P>>,
  { points, targets }: Sample,
  context: FitContext,
): Model {
  if (points.count === 0) throw new Refusal('It needs known rows with a target, and has none.');
  if (points.dims === 0) throw new Refusal('It needs a feature, and has none.');
  if (!points.values.every(Number.isFinite) || !targets.every(Number.isFinite)) {
    throw new Refusal('It needs finite numbers in every known row.');
  }
  const kept = varyingDims(points);
  if (kept.length > 1 && !method.tags.includes('multivariate')) {
    throw new Refusal('It works along one numeric feature, and the known rows vary in more than that.');
  }
  const constants = new Map(context.constants);
  context.names.forEach((name, dim) => kept.includes(dim) || constants.set(name, points.values[dim]));
  const defaults = Object.entries(method.parameters).map(([key, parameter]) => [key, parameter.default]);
  const model = method.fit(
    { points: selectDims(points, kept), targets },
    { ...Object.fromEntries(defaults), ...stated },
    { ...context, names: kept.map((dim) => context.names[dim]), constants },
  );
  const ignoresPeriod =
    context.period !== undefined && (kept.length > 1 || !method.tags.includes('obeys-period'));
  return {
    notes: ignoresPeriod ? [...model.notes, 'It has no use for the stated period.'] : model.notes,
    bytes: model.bytes,
    coverage: model.coverage?.bind(model),
    predict: (queries, level) =>
      confine(predictFinite(model, selectDims(queries, kept), level), context.bounds),
  };
}
