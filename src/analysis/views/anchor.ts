// A slice is a line through an anchor, along which one feature moves and the others stay put.
import { greatestIndex, leastIndex, range } from 'd3-array';
import { moments } from '../../core/linalg/vector.js';
import { coordinate, createPoints, pointAt, selectPoints, type Points } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import { widthOf } from '../study/coding.js';
import type { Feature, Study } from '../study/study.js';
import { knownExtents } from './columns.js';
import type { ViewContext } from './context.js';
import { perStudy, queryAt } from './features.js';

/** Each known row's squared distance from a point, in units of each column's range, leaving one feature out. */
export function distancesFrom(study: Study, point: ArrayLike<number>, except?: Feature): Float64Array {
  const { count, dims, values } = study.known.points;
  const weights = Float64Array.from(knownExtents(study), ([low, high]) =>
    high > low ? 1 / (high - low) : 0,
  );
  if (except) weights.fill(0, except.dim, except.dim + widthOf(except));
  const distances = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < dims; j++) distances[i] += ((values[i * dims + j] - point[j]) * weights[j]) ** 2;
  }
  return distances;
}

/** The index of the known row nearest to the mean. */
export const centralRow = perStudy((study) => {
  const { points } = study.known;
  const mean = range(points.dims).map((dim) => moments(coordinate(points, dim)).mean);
  return leastIndex(distancesFrom(study, mean)) ?? 0;
});

/** The row of the query that overshoots the known ranges most. It needs no verdicts, which can be slow. */
export const strayestQuery = perStudy((study): number | undefined => {
  const { points, rows, unreadable } = study.queries;
  const extents = knownExtents(study);
  const readable = range(points.count).filter((query) => !unreadable.has(query));
  const overshoots = readable.map((query) =>
    pointAt(points, query).reduce((sum, value, dim) => {
      const [low, high] = extents[dim];
      return sum + (high > low ? Math.max(0, low - value, value - high) / (high - low) || 0 : 0);
    }, 0),
  );
  return readable.length > 0 ? rows[readable[greatestIndex(overshoots) ?? 0]] + 1 : undefined;
});

const anchors = perStudy(() => new Map<number, Float64Array>());

/** Where methods are asked about the query on a row. Without a row, it is the central known row. */
export async function anchorOf(
  context: ViewContext<never>,
  queryRow: number | undefined,
): Promise<Float64Array> {
  const study = context.study();
  if (queryRow === undefined) return pointAt(study.known.points, centralRow(study));
  const found = anchors(study).get(queryRow);
  if (found) return found;
  const query = queryAt(study, queryRow);
  if (query < 0) throw new Refusal(`Row ${queryRow} is no longer a query.`);
  const verdicts = await context.judge(selectPoints(study.queries.points, [query]));
  const { regime, problem } = verdicts.at(0) ?? {};
  if (!regime) throw new Refusal(`Row ${queryRow} could not be judged. ${problem ?? ''}`);
  const anchor = pointAt(verdicts.grounded, 0);
  anchors(study).set(queryRow, anchor);
  return anchor;
}

/** Copies of the anchor, moved to each position along a feature. */
export function pointsAlong(
  anchor: Float64Array,
  { kind, dim, levels }: Feature,
  xs: readonly number[],
): Points {
  const points = createPoints(xs.length, anchor.length);
  xs.forEach((x, index) => {
    const point = pointAt(points, index);
    point.set(anchor);
    if (kind === 'category') levels.forEach((_, level) => (point[dim + level] = Number(level === x)));
    else point[dim] = x;
  });
  return points;
}

/** `count` evenly spaced positions, with both ends exact. */
export function evenly([low, high]: readonly [number, number], count: number): number[] {
  return range(count).map((step) => (step === count - 1 ? high : low + ((high - low) * step) / (count - 1)));
}
