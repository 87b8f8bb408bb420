import type { Points } from '../points.js';

/** A hash table of the distinct points among some rows. */
export interface Distinct {
  readonly points: Points;
  /** The first row that holds each distinct point. */
  readonly rows: Int32Array;
  /** Indices into `rows`, plus 1, each at or just after the place that its hash names; 0 is free. */
  readonly slots: Int32Array;
}

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

function hash(values: Float64Array, start: number, dims: number): number {
  let mixed = 0;
  for (let j = 0; j < dims; j++) {
    // Adding 0 turns -0 into 0.
    float[0] = values[start + j] + 0;
    mixed = Math.imul(mixed ^ halves[1], 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 15) ^ halves[0], 0x9e3779b1);
    mixed ^= mixed >>> 13;
  }
  return Math.imul(mixed, 0xc2b2ae35) >>> 2;
}

/** The slot that holds the point at `values[start]`, or the free one where it belongs. */
function slotOf({ points, rows, slots }: Distinct, values: Float64Array, start: number): number {
  const { dims } = points;
  let slot = hash(values, start, dims) >> (Math.clz32(slots.length) - 1);
  for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
    const other = rows[slots[slot] - 1] * dims;
    let j = 0;
    while (j < dims && points.values[other + j] === values[start + j]) j++;
    if (j === dims) break;
  }
  return slot;
}

export function findDistinct(points: Points): Distinct {
  const rows = new Int32Array(new SharedArrayBuffer(4 * points.count));
  const slots = new Int32Array(new SharedArrayBuffer(4 * 2 ** Math.ceil(Math.log2(2 * points.count + 2))));
  const table = { points, rows, slots };
  let count = 0;
  for (let row = 0; row < points.count; row++) {
    const slot = slotOf(table, points.values, row * points.dims);
    if (slots[slot] !== 0) continue;
    rows[count] = row;
    slots[slot] = ++count;
  }
  return { points, rows: rows.subarray(0, count), slots };
}

/** The first row equal to the point at `values[start]`, or -1. */
export function equalRow(distinct: Distinct, values: Float64Array, start: number): number {
  const entry = distinct.slots[slotOf(distinct, values, start)];
  return entry === 0 ? -1 : distinct.rows[entry - 1];
}

/**
 * Up to `size` indices into `rows`, ordered by hash. That is a random sample which does not depend on the
 * order of the rows, and which an edit to one of them barely changes.
 */
export function sampleDistinct({ points, rows, slots }: Distinct, size: number): Int32Array {
  const INDICES = 2 ** 23;
  const keys: number[] = [];
  const chosen: number[] = [];
  for (let slot = 0; slot < slots.length && (keys.length < size || slots[slot] !== 0); slot++) {
    if (slots[slot] === 0) continue;
    keys.push(
      hash(points.values, rows[slots[slot] - 1] * points.dims, points.dims) * INDICES + chosen.length,
    );
    chosen.push(slots[slot] - 1);
  }
  return Int32Array.from(Float64Array.from(keys).sort().subarray(0, size), (key) => chosen[key % INDICES]);
}
