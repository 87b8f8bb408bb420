import { extent, range } from 'd3-array';
import { pick } from '../../core/linalg/vector.js';
import { formatSpec, parseSpec } from '../../core/methods/spec.js';
import { joinPoints, pointsFrom, selectPoints } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import { sampleIndices, seededRandom } from '../../core/stats/random.js';
import { noiseLevel, numberOrNull, valuesAt } from '../fits/predict.js';
import type { MethodScore, Values } from '../fits/results.js';
import { scoreMethod } from '../fits/score.js';
import type { Study } from '../study/study.js';
import { anchorOf, evenly, pointsAlong } from './anchor.js';
import { varyingFeatures } from './columns.js';
import type { ViewContext } from './context.js';
import { featureNamed, positions, queryAt } from './features.js';

export interface CurveParams {
  readonly spec: string;
  readonly feature: string;
  /** The query that the slice passes through, when other features vary too. */
  readonly queryRow?: number;
  readonly range: readonly [number, number];
  /** Known rows past this value of the feature are hidden from the method. */
  readonly cutoff?: number;
}

type Numbers = readonly (number | null)[];

export interface Band {
  readonly value: Numbers;
  readonly lower?: Numbers;
  readonly upper?: Numbers;
}

export interface Curve extends Band {
  readonly x: readonly number[];
  /** The answers for the queries that lie on the slice, and the remarks on them by their place in `rows`. */
  readonly queries: Band & {
    readonly rows: readonly number[];
    readonly remarks: readonly (readonly [number, string])[];
  };
  /** Of the rows that it learned from. */
  readonly extent: readonly [number, number];
  readonly notes: readonly string[];
  readonly coverage?: number;
  /** The root mean square error on the rows past the cut-off, and how many it was measured on. */
  readonly hidden?: { readonly rows: number; readonly error: number | null };
}

/** Even steps along a curve. A series gets two for each row within these limits, so that its cycles show. */
const STEPS = { slice: 160, fewest: 400, most: 1600 };
const MAX_HIDDEN_SCORED = 2000;
const RESAMPLES = 12;

/** What every method on one slice shares. */
interface Layout extends Pick<Curve, 'x' | 'extent'> {
  /** The known rows on either side of the cut-off. Without one, there is no `kept`. */
  readonly kept?: number[];
  readonly hidden: number[];
}

function layOut(study: Study, params: CurveParams): Layout {
  const feature = featureNamed(study, params.feature);
  if (feature.kind === 'category')
    return { x: range(feature.levels.length), extent: params.range, hidden: [] };
  const { cutoff = Infinity, range: shown } = params;
  const xs = positions(study.known.points, feature);
  const kept = range(xs.length).filter((row) => xs[row] <= cutoff);
  const hidden = range(xs.length).filter((row) => xs[row] > cutoff);
  const inView = (x: number): boolean => x >= shown[0] && x <= shown[1];
  const [low = 0, high = 0] = extent(pick(xs, kept));
  const visible = [...new Set(xs.filter(inView))];
  const series = varyingFeatures(study).length === 1;
  const steps = series ? Math.min(STEPS.most, Math.max(STEPS.fewest, 2 * visible.length)) : STEPS.slice;
  // With the rows themselves among the positions, a method that passes through them is seen to.
  const exact = series && visible.length <= STEPS.fewest ? visible : [low, high].filter(inView);
  const x = [...new Set([...evenly(shown, steps), ...exact])].sort((a, b) => a - b);
  return { x, extent: [low, high], kept: hidden.length > 0 ? kept : undefined, hidden };
}

function bandOf({ value, lower, upper }: Values, start: number, count: number): Band {
  const part = (values: Float64Array): Numbers =>
    Array.from(values.subarray(start, start + count), numberOrNull);
  return { value: part(value), lower: lower && part(lower), upper: upper && part(upper) };
}

/** One method along a slice. */
export async function curve(context: ViewContext<never>, params: CurveParams): Promise<Curve> {
  const study = context.study();
  const { known, queries } = study;
  const feature = featureNamed(study, params.feature);
  const anchor = await anchorOf(context, params.queryRow);
  const { x, kept, hidden, ...layout } = layOut(study, params);
  const queryX = positions(queries.points, feature);
  const everyQuery = varyingFeatures(study).length === 1 ? range(queryX.length) : [];
  const asked = params.queryRow === undefined ? everyQuery : [queryAt(study, params.queryRow)];
  const atQueries =
    params.queryRow === undefined
      ? pointsAlong(anchor, feature, [...pick(queryX, asked)])
      : pointsFrom([anchor]);
  const scored = pick(hidden, sampleIndices(hidden.length, MAX_HIDDEN_SCORED));
  const points = joinPoints([atQueries, pointsAlong(anchor, feature, x), selectPoints(known.points, scored)]);
  const written = selectPoints(queries.points, asked);
  const values = await valuesAt(study, params.spec, points, context.job, { rows: kept, written });

  const errors = scored
    .map((row, at) => values.value[x.length + asked.length + at] - known.targets[row])
    .filter(Number.isFinite);
  const remarks = asked.flatMap((_, at) => {
    const remark = values.remarks?.get(at);
    return remark ? [[at, remark] as const] : [];
  });
  return {
    x,
    ...layout,
    ...bandOf(values, asked.length, x.length),
    queries: {
      rows: asked.map((query) => queries.rows[query] + 1),
      ...bandOf(values, 0, asked.length),
      remarks,
    },
    notes: values.notes,
    coverage: values.coverage,
    hidden: kept && {
      rows: errors.length,
      error: numberOrNull(Math.hypot(...errors) / Math.sqrt(errors.length)),
    },
  };
}

export interface Fan {
  readonly x: readonly number[];
  readonly members: readonly { readonly label?: string; readonly value: Numbers }[];
  /** Why some members are missing. */
  readonly problem?: string;
}

/** One method at each of a parameter's telling values or, without a `parameter`, on resamples of the known rows. */
export async function fan(
  context: ViewContext<Fan>,
  params: CurveParams & { readonly parameter?: string },
): Promise<Fan> {
  const study = context.study();
  const { x, kept = range(study.known.points.count) } = layOut(study, params);
  const points = pointsAlong(
    await anchorOf(context, params.queryRow),
    featureNamed(study, params.feature),
    x,
  );
  const { method, options } = parseSpec(params.spec);
  const { parameter: name } = params;
  const parameter = name === undefined ? undefined : method.parameters[name];
  const settings =
    parameter?.type === 'choice'
      ? parameter.choices
      : parameter?.type === 'boolean'
        ? [true, false]
        : parameter?.fan;
  const random = seededRandom();
  const variants =
    name !== undefined && settings
      ? settings.map((setting) => ({
          label: `${name} ${setting}`,
          spec: formatSpec({ method, options: { ...options, [name]: setting } }),
          rows: kept,
        }))
      : range(RESAMPLES).map(() => ({
          label: undefined,
          spec: params.spec,
          rows: kept.map(() => kept[Math.floor(random() * kept.length)]),
        }));

  let result: Fan = { x, members: [] };
  for (const { label, spec, rows } of variants) {
    try {
      const values = await valuesAt(study, spec, points, context.job, { rows });
      result = {
        ...result,
        members: [...result.members, { label, value: bandOf(values, 0, x.length).value }],
      };
      context.publish(result);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      result = { ...result, problem: `Not drawn: ${label ?? 'a resample'}. ${error.message}` };
    }
  }
  return result;
}

/** One method's error inside and beyond the data. */
export async function score(
  context: ViewContext<never>,
  { spec }: { readonly spec: string },
): Promise<MethodScore> {
  return scoreMethod(context.study(), await context.verdicts(), { method: spec }, context.job);
}

/** The standard deviation of the target's noise; `null` with too few rows. */
export function noise(context: ViewContext<never>): Promise<number | null> {
  return noiseLevel(context.study(), context.job);
}
