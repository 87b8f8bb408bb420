// Matrices are square and flat, row after row. ml-matrix's nested arrays take four times as long.
import { dot } from './vector.js';

/** The lower triangle L with L Lᵀ = `matrix`, or undefined if it is not positive definite. */
export function cholesky(matrix: Float64Array, size: number): Float64Array | undefined {
  const lower = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = matrix[i * size + j] - dot(lower, lower, j, i * size, j * size);
      if (j === i && !(rest > 0)) return undefined;
      lower[i * size + j] = j === i ? Math.sqrt(rest) : rest / lower[j * size + j];
    }
  }
  return lower;
}

/** Solves L x = `right`. */
export function solveLower(lower: Float64Array, right: ArrayLike<number>): Float64Array {
  const size = right.length;
  const x = new Float64Array(size);
  for (let i = 0; i < size; i++) x[i] = (right[i] - dot(lower, x, i, i * size)) / lower[i * size + i];
  return x;
}

/** Solves Lᵀ x = `right`. */
export function solveLowerTransposed(lower: Float64Array, right: ArrayLike<number>): Float64Array {
  const size = right.length;
  const x = Float64Array.from(right);
  for (let i = size - 1; i >= 0; i--) {
    x[i] /= lower[i * size + i];
    for (let j = 0; j < i; j++) x[j] -= lower[i * size + j] * x[i];
  }
  return x;
}

/** Solves L Lᵀ x = `right`. */
export function solveCholesky(lower: Float64Array, right: ArrayLike<number>): Float64Array {
  return solveLowerTransposed(lower, solveLower(lower, right));
}
