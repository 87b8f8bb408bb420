// What every method gets for free: checked input, no constant columns, hard bounds, and no silent non-numbers.
import { range } from 'd3-array';
import { counted, formatNumber } from '../format.js';
import { pointAt, selectDims, selectPoints, varyingDims, type Points } from '../points.js';
import { Refusal } from '../refusal.js';
import {
  limitsOf,
  type FitContext,
  type Method,
  type Model,
  type Options,
  type Parameters,
  type Prediction,
  type Sample,
} from './method.js';

/** Asks a model only about finite numbers, and blanks the answers for points that had others. */
function predictFinite(model: Model, points: Points, level: number): Prediction {
  if (points.values.every(Number.isFinite)) return model.predict(points, level);
  const all = range(points.count);
  const asked = all.filter((i) => pointAt(points, i).every(Number.isFinite));
  const answer = model.predict(selectPoints(points, asked), level);
  const scatter = (part: Float64Array): Float64Array => {
    const whole = new Float64Array(points.count).fill(NaN);
    asked.forEach((index, i) => (whole[index] = part[i]));
    return whole;
  };
  const remarks = new Map(all.map((i) => [i, 'A feature is missing or not a finite number.']));
  for (const index of asked) remarks.delete(index);
  answer.remarks?.forEach((remark, i) => remarks.set(asked[i], remark));
  const { value, lower, upper } = answer;
  return { value: scatter(value), lower: lower && scatter(lower), upper: upper && scatter(upper), remarks };
}

function confine(prediction: Prediction, low: number, high: number): Prediction {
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
  const [low, high] = limitsOf(context);
  const outside = targets.filter((target) => target < low || target > high).length;
  return {
    notes: [
      ...model.notes,
      ...(ignoresPeriod ? ['It has no use for the stated period.'] : []),
      ...(outside > 0 ? [`The stated bounds are broken by ${counted(outside, 'known row')}.`] : []),
    ],
    bytes: model.bytes,
    coverage: model.coverage?.bind(model),
    predict: (queries, level) => confine(predictFinite(model, selectDims(queries, kept), level), low, high),
  };
}
