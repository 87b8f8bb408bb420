import { extent, greatestIndex, leastIndex } from 'd3-array';
import { sampleIndices } from './stats/random.js';

/** A chart of this many points still redraws within a frame or two. */
export const MAX_DRAWN = 2000;

/** One point from each occupied cell of a `side` by `side` grid. */
function onePerCell(xs: Float64Array, ys: Float64Array, side: number): number[] {
  const [column, row] = [xs, ys].map((values) => {
    const [low = 0, high = 0] = extent(values);
    const scale = high > low ? side / (high - low) : 0;
    return (index: number): number => Math.min(side - 1, Math.floor((values[index] - low) * scale));
  });
  const cells = new Int32Array(side * side).fill(-1);
  for (let index = 0; index < xs.length; index++) cells[row(index) * side + column(index)] = index;
  return Array.from(cells).filter((index) => index >= 0);
}

/**
 * The indices, ascending, of at most `limit` finite points that look like all of them. They include the
 * extremes, one point from every occupied cell so that no stray is lost, and a random sample for density.
 */
export function thin(xs: Float64Array, ys: Float64Array, limit = MAX_DRAWN): number[] {
  if (xs.length <= limit) return Array.from(xs.keys());
  const extremes = [xs, ys].flatMap((values) => [leastIndex(values) ?? 0, greatestIndex(values) ?? 0]);
  const kept = new Set([...extremes, ...onePerCell(xs, ys, Math.floor(Math.sqrt(limit / 2)))]);
  for (const index of sampleIndices(xs.length, limit - kept.size)) kept.add(index);
  return [...kept].sort((a, b) => a - b);
}
