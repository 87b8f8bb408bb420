import type { Points } from '../points.js';
import { kernels } from '../simd/generated/paths.js';
import { centreOf } from './gauge.js';

/** Squared distances from a row to the listed rows. The next call overwrites the result. */
export type RowDistances = (from: number, rows: ArrayLike<number>) => Float32Array;

/** Single precision is enough to rank rows, once they are moved near the origin and measured in `unit`. */
export function rowDistances(points: Points, unit: number): RowDistances {
  const { count, dims, values } = points;
  const centre = centreOf(points);
  const stride = 4 * Math.ceil(dims / 4);
  const arena = kernels({
    rows: [Float32Array, count * stride],
    list: [Int32Array, count],
    out: [Float32Array, count],
  });
  const { rows, list, out } = arena;
  for (let row = 0; row < count; row++) {
    for (let dim = 0; dim < dims; dim++) {
      rows[row * stride + dim] = (values[row * dims + dim] - centre[dim]) / unit;
    }
  }
  const { squaredDistances } = arena.kernels;
  return (from, to) => {
    list.set(to);
    squaredDistances(rows.byteOffset, 4 * stride, from, list.byteOffset, to.length, out.byteOffset);
    return out.subarray(0, to.length);
  };
}
