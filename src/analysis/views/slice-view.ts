import { extent, quantile, range } from 'd3-array';
import { pick } from '../../core/linalg/vector.js';
import { pointsFrom } from '../../core/points.js';
import { thin } from '../../core/thin.js';
import type { Feature, Study } from '../study/study.js';
import type { Regime } from '../verdicts/verdict.js';
import {
  anchorOf,
  centralRow,
  distancesFrom,
  evenly,
  firstAnchorable,
  pointsAlong,
  strayestQuery,
} from './anchor.js';
import { varyingFeatures } from './columns.js';
import { numberOrNull } from '../fits/predict.js';
import type { ViewContext } from './context.js';
import { cloud, positions, queryAt, type Cloud } from './features.js';

type Interval = readonly [number, number];

export interface SliceParams {
  /** Without one, the feature most to blame for the query, or that the target follows most closely. */
  readonly feature?: string;
  readonly queryRow?: number;
  /** Spends the points that can be drawn on this part of the feature alone. */
  readonly within?: Interval;
}

export interface Slice {
  readonly feature: string;
  /** What the slice passes through, when other features vary too. */
  readonly through?: { readonly side: 'query' | 'known'; readonly row: number; readonly x: number };
  /** The known rows' extent in the feature, and in the target. */
  readonly extent: Interval;
  readonly targetExtent: Interval;
  /** What to show of the feature: the data, the queries, and room to see the methods part. */
  readonly range: Interval;
  readonly known: Cloud;
  /** How many known rows `known` was thinned from. */
  readonly inView: number;
  /** The known rows that are closest to the slice in the other features. */
  readonly near?: Cloud;
  readonly queries: { readonly rows: number[]; readonly x: number[]; readonly truths: (number | null)[] };
  /** Where the slice is inside the hull. Absent while that is being found. */
  readonly hull?: readonly Interval[];
  /** Whether moving this feature alone leaves the known rows' subspace. */
  readonly offSubspace?: boolean;
}

/** Room past the data, and the most that queries may add, as shares of the data's extent. */
const MARGIN = { before: 0.15, after: 0.4, past: 0.04, queries: 4 };
const NEAR = { share: 0.05, least: 6, most: 60 };
/** Points judged in each of the two passes that find the hull's edges. */
const HULL_PROBES = 32;

function rangeToShow(
  feature: Feature,
  [low, high]: Interval,
  asked: readonly number[],
  chosen = low,
): Interval {
  if (feature.kind === 'category') return [-0.5, feature.levels.length - 0.5];
  const span = high - low || Math.abs(low) || 1;
  const reachable = asked.filter((x) => Math.max(low - x, x - high) <= MARGIN.queries * span);
  const [first = low, last = high] = extent([low, high, chosen, ...reachable]);
  // Few ask about the time before their data, or about negative amounts.
  const floor = feature.kind === 'date' ? low : first >= 0 ? 0 : -Infinity;
  const pad = MARGIN.past * (last - first || span);
  return [
    Math.min(first - pad, Math.max(floor, low - MARGIN.before * span)),
    Math.max(last + pad, high + MARGIN.after * span),
  ];
}

function nearRows(study: Study, anchor: Float64Array, feature: Feature): number[] {
  const distances = distancesFrom(study, anchor, feature);
  const count = Math.min(NEAR.most, Math.max(NEAR.least, NEAR.share * distances.length));
  const limit = quantile(distances, Math.min(1, (count - 1) / distances.length)) ?? 0;
  return range(distances.length)
    .filter((index) => distances[index] <= limit)
    .sort((a, b) => distances[a] - distances[b])
    .slice(0, NEAR.most);
}

const isInside = (regime: Regime | null): boolean => regime === 'autopolation' || regime === 'interpolation';

async function findHull(
  context: ViewContext<never>,
  anchor: Float64Array,
  feature: Feature,
  { extent: data, through }: Slice,
): Promise<Pick<Slice, 'hull' | 'offSubspace'>> {
  const judge = async (xs: number[]): Promise<(Regime | null)[]> => {
    const verdicts = await context.judge(pointsAlong(anchor, feature, xs));
    return xs.map((_, index) => verdicts.at(index)?.regime ?? null);
  };
  if (feature.kind === 'category') {
    const regimes = await judge(range(feature.levels.length));
    return { hull: regimes.flatMap((regime, x) => (isInside(regime) ? [[x - 0.5, x + 0.5] as const] : [])) };
  }
  const probes = [...evenly(data, HULL_PROBES), through?.x ?? data[0]].sort((a, b) => a - b);
  const regimes = await judge(probes);
  const offSubspace = regimes.filter((regime) => regime === 'hyperpolation').length > HULL_PROBES / 2;
  const [first, last] = [regimes.findIndex(isInside), regimes.findLastIndex(isInside)];
  if (first < 0) return { hull: [], offSubspace };
  // A line meets a convex hull in one stretch, so only its two ends need a closer look.
  const closer = [first - 1, last + 1].flatMap((outer, end) =>
    outer in probes ? evenly([probes[outer], probes[end ? last : first]], HULL_PROBES / 2) : [],
  );
  const inside = closer.length > 0 ? (await judge(closer)).map(isInside) : [];
  const [low = 0, high = 0] = extent([probes[first], probes[last], ...closer.filter((_, at) => inside[at])]);
  return { hull: [[low, high]], offSubspace };
}

async function chooseFeature(
  context: ViewContext<never>,
  name?: string,
  queryRow?: number,
): Promise<Feature> {
  const study = context.study();
  const varying = varyingFeatures(study);
  const named = varying.find((feature) => feature.name === name);
  if (named || queryRow === undefined) return named ?? varying[0];
  const { blamed } = await context.explain(queryAt(study, queryRow));
  const suspects = blamed.map((index) => study.features[index]);
  return suspects.find((feature) => feature.kind !== 'category' && varying.includes(feature)) ?? varying[0];
}

/** The known rows and the queries along one feature, and where that line is inside the hull. */
export async function slice(context: ViewContext<Slice>, params: SliceParams): Promise<Slice> {
  const study = context.study();
  const { known, queries } = study;
  const several = varyingFeatures(study).length > 1;
  const queryRow = several
    ? await firstAnchorable(context, [params.queryRow, strayestQuery(study)])
    : undefined;
  const [feature, anchor] = await Promise.all([
    chooseFeature(context, params.feature, queryRow),
    anchorOf(context, queryRow),
  ]);

  const xs = positions(known.points, feature);
  const [[low = 0, high = 0], [bottom = 0, top = 0]] = [extent(xs), extent(known.targets)];
  const [from, to] = params.within ?? [low, high];
  const inView = range(xs.length).filter((index) => xs[index] >= from && xs[index] <= to);
  const drawn = thin(pick(xs, inView), pick(known.targets, inView)).map((at) => inView[at]);
  const queryX = positions(queries.points, feature);
  const placed = range(queryX.length).filter(
    (query) =>
      !queries.unreadable.has(query) && queryX[query] >= (feature.kind === 'category' ? 0 : -Infinity),
  );
  const [x] = positions(pointsFrom([anchor]), feature);
  const asked = [...pick(queryX, placed)];
  const result: Slice = {
    feature: feature.name,
    extent: [low, high],
    targetExtent: [bottom, top],
    range: rangeToShow(feature, [low, high], asked, x),
    known: cloud(xs, known.targets, known.rows, drawn),
    inView: inView.length,
    queries: {
      rows: placed.map((query) => queries.rows[query] + 1),
      x: asked,
      truths: placed.map((query) => numberOrNull(queries.targets[query])),
    },
  };
  if (!several) return { ...result, hull: [feature.kind === 'category' ? result.range : result.extent] };

  const sliced: Slice = {
    ...result,
    through:
      queryRow === undefined
        ? { side: 'known', row: known.rows[centralRow(study)] + 1, x }
        : { side: 'query', row: queryRow, x },
    near: cloud(xs, known.targets, known.rows, nearRows(study, anchor, feature)),
  };
  context.publish(sliced);
  return { ...sliced, ...(await findHull(context, anchor, feature, sliced)) };
}
