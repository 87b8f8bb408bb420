// Copies columns of numbers into points, and works out how far writing them down can have moved them.
import { bisectLeft } from 'd3-array';
import type { Points } from '../../core/points.js';
import { kernels } from '../../core/simd/generated/pack.js';
import type { Column } from '../../data/table.js';

/** Cells at a time: at least the limit on columns, and few enough for the processor's cache. */
const BLOCK = 32_768;
const PLACES = 320;
const EMPTY_TALLY = [Infinity, -Infinity, 0, 1, 0];

const LAYOUT = {
  values: [Float64Array, BLOCK],
  places: [Int16Array, BLOCK],
  rows: [Int32Array, BLOCK],
  halves: [Float64Array, 2 * PLACES + 1],
  points: [Float64Array, BLOCK],
  rounding: [Float64Array, BLOCK],
  tallies: [Float64Array, BLOCK * EMPTY_TALLY.length],
} as const;
let arena: ReturnType<typeof kernels<typeof LAYOUT>> | undefined;

/**
 * Fills in each dimension of `points` that has a column, and zeroes the others. `cellRounding`, laid out like the
 * points, receives half of each cell's last written decimal place.
 *
 * Gives the rounding of each dimension as a whole, which is 0 for whole numbers and constants. Writers drop
 * trailing zeros, so a short cell says nothing: the cells with the most digits show the precision. If that is a
 * count of significant digits, and not of decimals, the largest of them were rounded the most.
 */
export function packNumbers(
  columns: ReadonlyMap<number, Column>,
  rows: Int32Array,
  points: Points,
  cellRounding?: Float64Array,
): Float64Array {
  if (!arena) {
    arena = kernels(LAYOUT);
    for (let place = -PLACES; place <= PLACES; place++)
      arena.halves[place + PLACES] = place && 0.5 / 10 ** place;
  }
  const { values, places, halves, rounding, tallies } = arena;
  const { dims } = points;
  for (const dim of columns.keys()) tallies.set(EMPTY_TALLY, dim * EMPTY_TALLY.length);
  arena.points.fill(0);
  rounding.fill(0);

  for (let first = 0; first < rows.length;) {
    const end = bisectLeft(rows, rows[first] + Math.floor(BLOCK / dims));
    const [from, to, count] = [rows[first], rows[end - 1] + 1, end - first];
    arena.rows.set(rows.subarray(first, end));
    for (const [dim, column] of columns) {
      values.set(column.values.subarray(from, to));
      places.set(column.places.subarray(from, to));
      arena.kernels.packColumn(
        values.byteOffset,
        places.byteOffset,
        arena.rows.byteOffset,
        count,
        from,
        halves.byteOffset + 8 * PLACES,
        arena.points.byteOffset + 8 * dim,
        rounding.byteOffset + 8 * dim,
        dims,
        tallies.byteOffset + 8 * dim * EMPTY_TALLY.length,
      );
    }
    points.values.set(arena.points.subarray(0, count * dims), first * dims);
    cellRounding?.set(rounding.subarray(0, count * dims), first * dims);
    first = end;
  }

  const perDimension = new Float64Array(dims);
  for (const dim of columns.keys()) {
    const [least, greatest, fractional, , coarsest] = tallies.subarray(dim * EMPTY_TALLY.length);
    perDimension[dim] = least < greatest && fractional ? coarsest : 0;
  }
  return perDimension;
}
