// Which points, if they were measured, would bring the most others into the hull.
import { addScaled, dot, indices, norm } from '../linalg/vector.js';
import { createPoints, pointAt, type Points } from '../points.js';
import type { FlatFinder } from './flat.js';
import type { Queries } from './judge.js';
import type { LinearMap } from './linear-map.js';
import { Locator } from './locator.js';
import { findScaling, scaler } from './scaling.js';
import { findSupport, type Known } from './support.js';

/** Known values that the trials of one pick may go through in all. Each trial builds a hull. */
const TRIAL_BUDGET = 3e6;
const TRIALS = { least: 2, most: 24 };

export interface Choice {
  readonly query: number;
  /** The other queries that it brings inside, given the picks before it. */
  readonly supports: readonly number[];
  /** The share of the other queries' first total distance that is gone after it. */
  readonly closed: number;
}

/** A query that is still outside, in scaled space. */
interface Outsider {
  readonly query: number;
  readonly point: Float64Array;
  /** From the nearest point of the hull. */
  readonly gap: Float64Array;
  readonly distance: number;
}

/** Picks greedily. A cheap bound names the likeliest queries, and the real hull with each one decides. */
export function pickRows(
  known: Known,
  queries: Queries,
  count: number,
  findFlat: FlatFinder,
  progress: (share: number) => void,
): Choice[] {
  const scale = scaler(findScaling(known.points));
  const outsiders = (picked: readonly number[], among: Iterable<number>): Outsider[] => {
    const points = withRows(known.points, queries.points, picked);
    return stillOutside(new Locator(findSupport({ ...known, points }, findFlat)), queries, among, scale);
  };
  const total = (some: readonly Outsider[]): number => some.reduce((sum, { distance }) => sum + distance, 0);
  const affordable = TRIAL_BUDGET / ((known.points.count + 20 * queries.points.count) * known.points.dims);
  const trials = Math.min(Math.max(affordable, TRIALS.least), TRIALS.most);
  const picks: Choice[] = [];
  let open = outsiders([], indices(queries.points.count));
  const atFirst = total(open);
  while (picks.length < count && open.length > 0) {
    const tried = open
      .map((candidate) => ({
        candidate,
        bound: open.reduce((sum, other) => sum + reach(candidate, other), 0),
      }))
      .sort((a, b) => b.bound - a.bound)
      .slice(0, trials)
      .map(({ candidate }) => {
        const others = open.filter((other) => other !== candidate);
        return {
          candidate,
          others,
          left: outsiders(
            [...picks, candidate].map(({ query }) => query),
            others.map(({ query }) => query),
          ),
        };
      });
    const [{ candidate, others, left }] = tried.sort(
      (a, b) => a.left.length - b.left.length || total(a.left) - total(b.left),
    );
    const remaining = new Set(left.map(({ query }) => query));
    const supports = others.map(({ query }) => query).filter((query) => !remaining.has(query));
    picks.push({ query: candidate.query, supports, closed: Math.max(1 - total(left) / atFirst, 0) });
    open = left;
    progress(picks.length / count);
  }
  return picks;
}

/** How much of the way out to `other` the candidate goes. Only one that goes all the way can enclose it. */
function reach(candidate: Outsider, other: Outsider): number {
  const past = (dot(candidate.point, other.gap) - dot(other.point, other.gap)) / other.distance ** 2;
  return past >= -1e-9 ? 1 : Math.max(1 + past, 0) / 4;
}

function withRows(known: Points, queries: Points, rows: readonly number[]): Points {
  const points = createPoints(known.count + rows.length, known.dims);
  points.values.set(known.values);
  rows.forEach((row, index) => pointAt(points, known.count + index).set(pointAt(queries, row)));
  return points;
}

function stillOutside(
  locator: Locator,
  { points, rounding }: Queries,
  among: Iterable<number>,
  scale: LinearMap,
): Outsider[] {
  const { known, distinct } = locator.support;
  const scaled = ({ dims, values }: Points, row: number): Float64Array =>
    scale.map(values, row * dims).slice();
  return [...among].flatMap((query) => {
    locator.place(points.values, rounding, query * points.dims);
    if (locator.outsideHull() === 0 && !locator.off) return [];
    const point = scaled(points, query);
    const gap = point.slice();
    for (const { row, weight } of locator.hull.mix())
      addScaled(gap, -weight, scaled(known.points, distinct.rows[row]));
    return { query, point, gap, distance: norm(gap) };
  });
}
