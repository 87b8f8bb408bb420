// Which rows of a table the backtests hide: some at random, and the ends of each column that matters.
import { range } from 'd3-array';
import { indices, pick } from '../../../linalg/vector.js';
import { coordinate } from '../../../points.js';
import { seededRandom, shuffle } from '../../../stats/random.js';
import type { Sample } from '../../method.js';

export interface Split {
  readonly kept: Int32Array;
  readonly hidden: Int32Array;
  /** The column whose ends are hidden; undefined for rows hidden at random. */
  readonly dim?: number;
}

const RANDOM_FOLDS = 6;
/** Folds are run until they have hidden this many rows. */
export const RANDOM_TRIALS = 600;
const END_SHARE = 0.15;
/** Tied values may make an end this large, so that a column with few values has ends too. */
const MAX_END_SHARE = 0.35;
const MAX_COLUMNS = 8;
/** With more columns than this, a column's two ends are hidden in one backtest, to halve the work. */
const MAX_SEPARATE_ENDS = 4;

function splitBy(count: number, hides: (row: number) => boolean, dim?: number): Split {
  const all = indices(count);
  return { kept: all.filter((row) => !hides(row)), hidden: all.filter(hides), dim };
}

export function randomSplits(count: number): Split[] {
  const places = shuffle(indices(count), seededRandom());
  const folds = Math.max(Math.min(RANDOM_FOLDS, count), Math.floor(count / RANDOM_TRIALS));
  const needed = Math.min(folds, Math.max(Math.round((RANDOM_TRIALS * folds) / count), 1));
  return count < 3 ? [] : range(needed).map((fold) => splitBy(count, (row) => places[row] % folds === fold));
}

/** The value below which the low end of a sorted column lies. Rows with one value stay together. */
function endLimit(sorted: Float64Array): number {
  const limit = sorted[Math.ceil(END_SHARE * sorted.length)];
  if (limit > sorted[0]) return limit;
  const next = sorted.findIndex((value) => value > limit);
  return next > 0 && next <= MAX_END_SHARE * sorted.length ? sorted[next] : -Infinity;
}

/** `dims` are the columns to choose from, those that matter most first. */
export function endSplits({ points }: Sample, dims: readonly number[]): Split[] {
  const { count } = points;
  const columns = dims
    .map((dim) => ({ dim, values: coordinate(points, dim) }))
    // Hiding one value of a two-valued column would ask about a direction in which the rest never varies.
    .filter(({ values }) => new Set(values).size > 2)
    .slice(0, MAX_COLUMNS);
  const separate = columns.length <= MAX_SEPARATE_ENDS;
  return columns.flatMap(({ dim, values }) => {
    const low = endLimit(values.toSorted());
    const high = -endLimit(values.map((value) => -value).sort());
    const ends = [(row: number) => values[row] < low, (row: number) => values[row] > high];
    const both = splitBy(count, (row) => ends.some((hides) => hides(row)), dim);
    const splits =
      separate || both.kept.length < count / 2 ? ends.map((hides) => splitBy(count, hides, dim)) : [both];
    return splits.filter(({ kept, hidden }) => hidden.length > 0 && new Set(pick(values, kept)).size > 1);
  });
}
