import { coordinate, type Points } from '../../points.js';
import { call, free, minus, number, over, plus, power, times, variable, type Formula } from '../formula.js';

/** A building block of formulas. Its `size` is a rough count of symbols. */
export interface Entry {
  readonly formula: Formula;
  readonly size: number;
  readonly values: Float64Array;
  readonly low: number;
  readonly high: number;
  /** Whether it holds a constant taken from a grid, which fitting will refine. */
  readonly tuned: boolean;
}

const VARIABLE_SIZE = 2;
const TUNING_SIZE = 3;
const MAX_SIZE = 16;
const ONE = number(1);

type Unary = readonly [size: number, value: (x: number) => number, formula: (x: Formula) => Formula];
const UNARY: readonly Unary[] = [
  [1, (x) => x * x, (x) => power(x, 2)],
  [1, (x) => 1 / x, (x) => over(ONE, x)],
  [2, Math.sqrt, (x) => call('sqrt', x)],
  [2, (x) => 1 + x, (x) => plus(ONE, x)],
  [2, (x) => 1 - x, (x) => minus(ONE, x)],
  [2, Math.sin, (x) => call('sin', x)],
  [2, Math.cos, (x) => call('cos', x)],
  [2, Math.log, (x) => call('log', x)],
  [2, (x) => Math.exp(-x), (x) => call('exp', call('neg', x))],
  [3, Math.exp, (x) => call('exp', x)],
  [2, Math.abs, (x) => call('abs', x)],
];

/** Where an entry may be shifted to have its zero, in shares of its range. */
const SHIFTS = [-0.03, -0.25, -1, 0.25, 0.5, 0.75, 1.25];
/** How many e-folds an exponential may span over an entry's range. */
const RATES = [-3, -12, 3];

/**
 * The `limit` smallest expressions over the points' coordinates, smallest first. They are built from the
 * bottom up, and of those that agree on the points but for scale, only the first is kept.
 */
export function buildDictionary(points: Points, limit: number): Entry[] {
  const rows = points.count;
  const store = new Float64Array((limit + 1) * rows);
  const probe = Float64Array.from({ length: rows }, (_, row) => Math.sin(1 + row * row));
  const bySize: Entry[][] = Array.from({ length: MAX_SIZE + 1 }, () => []);
  const seen = new Set<number>();
  const entries: Entry[] = [];
  /** Where the next entry's values are to be written. */
  let next = store.subarray(0, rows);

  function keep(size: number, tuned: boolean, formula: () => Formula): void {
    let [low, high, along, squares] = [Infinity, -Infinity, 0, 0];
    for (let row = 0; row < rows; row++) {
      const value = next[row];
      if (value < low) low = value;
      if (value > high) high = value;
      along += value * probe[row];
      squares += value * value;
    }
    const fingerprint = Math.round((1e8 * Math.abs(along)) / Math.sqrt(squares));
    const usable = squares < 1e100 && squares > 1e-100 && high - low > 1e-9 * Math.abs(high);
    if (!usable || seen.has(fingerprint) || entries.length === limit) return;
    seen.add(fingerprint);
    const entry = { formula: formula(), size, values: next, low, high, tuned };
    bySize[size].push(entry);
    entries.push(entry);
    next = store.subarray(entries.length * rows, (entries.length + 1) * rows);
  }

  function* pairs(size: number): Generator<readonly [Entry, Entry]> {
    for (let small = VARIABLE_SIZE; small <= size / 2; small++) {
      for (const a of bySize[small]) {
        for (const b of bySize[size - small]) {
          if (entries.length === limit) return;
          if (!a.tuned || !b.tuned) yield [a, b];
        }
      }
    }
  }

  function addProducts(size: number): void {
    for (const [a, b] of pairs(size)) {
      const tuned = a.tuned || b.tuned;
      for (let row = 0; row < rows; row++) next[row] = a.values[row] * b.values[row];
      keep(size, tuned, () => times(a.formula, b.formula));
      for (const [above, below] of [
        [a, b],
        [b, a],
      ]) {
        for (let row = 0; row < rows; row++) next[row] = above.values[row] / below.values[row];
        keep(size, tuned, () => over(above.formula, below.formula));
      }
    }
  }

  function addSums(size: number): void {
    for (const [a, b] of pairs(size - 1)) {
      for (const sign of a.tuned || b.tuned ? [] : [1, -1]) {
        for (let row = 0; row < rows; row++) next[row] = a.values[row] + sign * b.values[row];
        keep(size, false, () => (sign > 0 ? plus : minus)(a.formula, b.formula));
      }
    }
  }

  function addFunctions(size: number): void {
    for (const [cost, value, formula] of UNARY) {
      for (const inner of bySize[size - cost] ?? []) {
        if (entries.length === limit) return;
        // A function of a function is rare, and the search can still grow one.
        if (inner.formula.kind === 'call' && formula(ONE).kind === 'call') continue;
        for (let row = 0; row < rows; row++) next[row] = value(inner.values[row]);
        keep(size, inner.tuned, () => formula(inner.formula));
      }
    }
  }

  function addTuned(size: number): void {
    for (const { formula, values, low, high, tuned } of bySize[size - TUNING_SIZE] ?? []) {
      if (tuned || entries.length === limit) continue;
      for (const shift of SHIFTS.map((share) => -low - share * (high - low))) {
        for (let row = 0; row < rows; row++) next[row] = values[row] + shift;
        keep(size, true, () => plus(formula, free(shift)));
      }
      for (const rate of RATES.map((folds) => folds / (high - low))) {
        for (let row = 0; row < rows; row++) next[row] = Math.exp(rate * values[row]);
        keep(size, true, () => call('exp', times(free(rate), formula)));
      }
    }
  }

  for (let dim = 0; dim < points.dims; dim++) {
    next.set(coordinate(points, dim));
    keep(VARIABLE_SIZE, false, () => variable(dim));
  }
  for (let size = VARIABLE_SIZE + 1; size <= MAX_SIZE; size++) {
    for (const add of [addProducts, addSums, addFunctions, addTuned]) add(size);
  }
  return entries;
}
