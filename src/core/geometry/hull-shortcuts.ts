// Two things worked out once about a hull, which spare most queries most of the work.
import { pointAt, type Points } from '../points.js';
import { seededRandom } from '../stats/random.js';
import type { Hull } from './hull.js';
import type { NearestRows } from './nearest.js';
import { BOUNDARY_ZERO } from './tolerances.js';
import type { Whitening } from './whitening.js';

const MOST_DIRECTIONS = 48;
/** With more dimensions, a diamond holds next to none of the hull's volume. */
const MOST_DIAMOND_DIMS = 10;
const SHRINK = 0.95;

/** Rows from all round the hull's surface, enough that their own hull holds most points that are inside. */
export function findCorners({ dims }: Points, tree: NearestRows): Int32Array {
  // Every step of the hull test reads them all, which costs more than it saves once they outgrow the cache.
  const wanted = Math.min(12 * dims + 4, dims + 160);
  const directions = Math.min(wanted, MOST_DIRECTIONS);
  const random = seededRandom();
  const corners = new Set<number>();
  const direction = new Float64Array(dims);
  for (let turn = 0; turn < directions; turn++) {
    for (let j = 0; j < dims; j++) direction[j] = turn % 2 ? -direction[j] : random() - 0.5;
    const count = tree.searchBeyond(direction, -Infinity, Math.ceil(wanted / directions));
    for (const row of tree.found.subarray(0, count)) corners.add(row);
  }
  return Int32Array.from(corners);
}

/**
 * For each whitened axis, down and then up, how far from the centre a point is proved to be inside, as a
 * reciprocal. Any mix of those points is inside too, and they span a diamond.
 */
export function findDiamond(
  hull: Hull,
  tree: NearestRows,
  { centre, axes }: Whitening,
): Float64Array | undefined {
  if (axes.dims > MOST_DIAMOND_DIMS) return undefined;
  return Float64Array.from({ length: 2 * axes.dims }, (_, tip) => {
    const axis = pointAt(axes, tip >> 1);
    const pointAlong = (reach: number): Float64Array =>
      centre.map((value, j) => value + (tip % 2 ? reach : -reach) * axis[j]);
    let reach = tree.extent;
    for (let tries = 0; tries < 20 && reach > 0; tries++) {
      const point = pointAlong(reach);
      if (hull.locate(point, BOUNDARY_ZERO) === 'inside') return 1 / (SHRINK * reach);
      // Go back to just behind the plane that cut the point off.
      const rise = hull.normal.reduce((sum, value, j) => sum + value * (point[j] - centre[j]), 0);
      reach *= SHRINK * (1 - hull.corral.distance / rise);
    }
    return Infinity;
  });
}

export function inDiamond(diamond: Float64Array, whitened: Float64Array, start: number): boolean {
  let sum = 0;
  for (let j = 0; 2 * j < diamond.length; j++) {
    sum += Math.max(-whitened[start + j] * diamond[2 * j], whitened[start + j] * diamond[2 * j + 1]);
  }
  return sum < 1;
}
