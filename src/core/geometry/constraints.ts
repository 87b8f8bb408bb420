import { pick } from '../linalg/vector.js';
import type { Points } from '../points.js';
import { kernels } from '../simd/generated/matrix.js';
import { evenWidth } from './linear-map.js';
import type { Scaling } from './scaling.js';
import { FIT_SLACK, NUMERICALLY_ZERO, ROUNDING_CAP } from './tolerances.js';

/** Per dimension, in the user's units: how much a value can be off without that being a dimension. */
export interface Noise {
  /** From the decimals as written. */
  readonly rounding: Float64Array;
  /** As the user declared it. */
  readonly tolerance: Float64Array;
}

/** A rule that every known row obeys: the sum of weight × (scaled value - mean) over `dims` is about 0. */
export interface Constraint {
  readonly dims: readonly number[];
  readonly weights: readonly number[];
  /** The least and the greatest of that sum among the known rows. */
  readonly low: number;
  readonly high: number;
}

export interface Constraints {
  /** Of the scaled rows. */
  readonly mean: Float64Array;
  /** Dimensions that vary independently. */
  readonly free: readonly number[];
  /** One for each other dimension: that comes first, with weight 1, and the rest are free ones. */
  readonly constraints: readonly Constraint[];
}

/** How much `amounts`, in the user's units and from `start` on, can add up to in a constraint's sum. */
export function carried(
  { dims, weights }: Pick<Constraint, 'dims' | 'weights'>,
  { unit }: Scaling,
  amounts: Float64Array,
  start = 0,
): number {
  let total = 0;
  for (let k = 0; k < dims.length; k++)
    total += (Math.abs(weights[k]) * amounts[start + dims[k]]) / unit[dims[k]];
  return total;
}

/** The part of a constraint's sum that is numerically zero, and the most that rounding may explain. */
export function limits(
  { dims, weights }: Pick<Constraint, 'dims' | 'weights'>,
  { blur, constant }: Scaling,
): { zero: number; cap: number } {
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
  const blurred = weights.reduce((sum, weight, k) => sum + Math.abs(weight) * blur[dims[k]], 0);
  if (constant[dims[0]]) return { zero: blurred, cap: 0 };
  return { zero: blurred + NUMERICALLY_ZERO * length, cap: ROUNDING_CAP * length };
}

/**
 * Finds the linear rules that some rows obey, by a QR factorisation with pivoting: the column with the most
 * left in it is regressed out of the others, and a column whose remainder is mere noise becomes a rule.
 */
export function findConstraints(
  points: Points,
  rows: Int32Array,
  scaling: Scaling,
  noise: Noise,
): Constraints {
  const { dims } = points;
  const count = rows.length;
  const width = evenWidth(count);
  const { table, kernels: run } = kernels({ table: [Float64Array, dims * width] });
  const mean = centredColumns(points, rows, scaling, table, width);
  const at = (dim: number): number => table.byteOffset + 8 * dim * width;
  const free: number[] = [];
  const constraints: Constraint[] = [];
  // In a wide table, this cheap bound spares nearly every column the full test at nearly every step.
  const noisiest = scaling.unit.reduce(
    (most, unit, j) =>
      Math.max(most, scaling.blur[j] + (FIT_SLACK * (noise.rounding[j] + noise.tolerance[j])) / unit),
    0,
  );
  const mostNoise = (weights: readonly number[]): number => {
    let sum = 0;
    for (let k = 0; k < weights.length; k++) sum += Math.abs(weights[k]);
    return sum * (noisiest + NUMERICALLY_ZERO);
  };

  // Each open column holds the sum of weight × column, over itself and the free columns so far.
  let open = Array.from({ length: dims }, (_, dim) => ({ dim, weights: [1], squares: 0 }));
  while (open.length > 0) {
    open = open.filter((column) => {
      const { dim, weights } = column;
      column.squares = run.dot(at(dim), at(dim), width);
      if (deviationOf(column.squares, count, weights.length) > mostNoise(weights)) return true;
      const remainder = table.subarray(dim * width, dim * width + count);
      const rule = asConstraint([dim, ...free], weights, remainder, column.squares, scaling, noise);
      if (rule) constraints.push(rule);
      return !rule;
    });
    if (open.length === 0) break;
    const pivot = open.reduce((best, column) => (column.squares > best.squares ? column : best));
    open = open.filter((column) => column !== pivot);
    for (const { dim, weights } of open) {
      const slope = run.dot(at(dim), at(pivot.dim), width) / pivot.squares;
      run.subtract(at(dim), at(pivot.dim), slope, width);
      for (let k = 1; k < weights.length; k++) weights[k] -= slope * pivot.weights[k];
      weights.push(-slope);
    }
    free.push(pivot.dim);
  }
  return { mean, free, constraints };
}

/** Writes each scaled column, less its mean, as a row of `table`, and returns the means. */
function centredColumns(
  { dims, values }: Points,
  rows: Int32Array,
  { centre, unit }: Scaling,
  table: Float64Array,
  width: number,
): Float64Array {
  const sums = new Float64Array(dims);
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < dims; j++) {
      sums[j] += table[j * width + i] = (values[rows[i] * dims + j] - centre[j]) / unit[j];
    }
  }
  const mean = sums.map((sum) => sum / rows.length);
  for (let j = 0; j < dims; j++) {
    for (let i = 0; i < rows.length; i++) table[j * width + i] -= mean[j];
  }
  return mean;
}

function deviationOf(squares: number, rows: number, dims: number): number {
  return Math.sqrt(squares / Math.max(rows - dims, 1));
}

function asConstraint(
  dims: readonly number[],
  weights: readonly number[],
  remainder: Float64Array,
  squares: number,
  scaling: Scaling,
  noise: Noise,
): Constraint | undefined {
  const rule = { dims, weights };
  const { zero, cap } = limits(rule, scaling);
  const rounding = Math.min(FIT_SLACK * carried(rule, scaling, noise.rounding), cap);
  const certain = zero + FIT_SLACK * carried(rule, scaling, noise.tolerance);
  // Many small errors mostly cancel, so their sum must be as small as that and not merely under its bound.
  const typical = Math.hypot(...dims.map((dim, k) => (weights[k] * noise.rounding[dim]) / scaling.unit[dim]));
  const deviation = deviationOf(squares, remainder.length, dims.length);
  if (deviation > certain + Math.min(rounding, FIT_SLACK * typical)) return undefined;
  let [low, high] = [0, 0];
  for (let i = 0; i < remainder.length; i++) {
    low = Math.min(low, remainder[i]);
    high = Math.max(high, remainder[i]);
  }
  if (Math.max(-low, high) > certain + rounding || high - low > 2 * certain + cap) return undefined;
  // Weights that only floating point made would tie unrelated columns into the rule.
  const kept = weights.flatMap((weight, k) => (Math.abs(weight) > NUMERICALLY_ZERO ** 1.5 ? [k] : []));
  return { dims: [...pick(dims, kept)], weights: [...pick(weights, kept)], low, high };
}
