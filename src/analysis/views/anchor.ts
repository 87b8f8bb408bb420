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

/** Where methods are asked about the query on a row. Undefined unless that is a query with a regime. */
async function groundedAt(context: ViewContext<never>, row: number): Promise<Float64Array | undefined> {
  const study = context.study();
  const query = queryAt(study, row);
  if (!anchors(study).has(row) && query >= 0 && !study.queries.unreadable.has(query)) {
    const verdicts = await context.judge(selectPoints(study.queries.points, [query]));
    if (verdicts.at(0)?.regime) anchors(study).set(row, pointAt(verdicts.grounded, 0));
  }
  return anchors(study).get(row);
}

/** The first of these rows that a slice can pass through. */
export async function firstAnchorable(
  context: ViewContext<never>,
  rows: readonly (number | undefined)[],
): Promise<number | undefined> {
  for (const row of rows) if (row !== undefined && (await groundedAt(context, row))) return row;
  return undefined;
}

/** The anchor at a query's row. Without a row, it is the central known row. */
export async function anchorOf(
  context: ViewContext<never>,
  queryRow: number | undefined,
): Promise<Float64Array> {
  const study = context.study();
  if (queryRow === undefined) return pointAt(study.known.points, centralRow(study));
  const anchor = await groundedAt(context, queryRow);
  if (!anchor) throw new Refusal(`Row ${queryRow} is no longer a query that can be judged.`);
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
