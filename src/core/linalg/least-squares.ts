import { solveLower, solveLowerTransposed } from './cholesky.js';
import { addScaled, dot, norm, pick } from './vector.js';

/** A column depends on the others when they leave less than this share of its length unexplained. */
const DEPENDENT = 1e-10;

/**
 * Turns `column`, in place, into a unit vector at right angles to the orthonormal `basis`. Gives the
 * original's coordinates in the basis followed by the length that was left, or undefined if none was.
 */
export function orthonormalize(
  column: Float64Array,
  basis: readonly Float64Array[],
): Float64Array | undefined {
  const coordinates = new Float64Array(basis.length + 1);
  const original = norm(column);
  let length = original;
  for (let pass = 0; pass < 2; pass++) {
    basis.forEach((direction, k) => {
      const along = dot(direction, column);
      addScaled(column, -along, direction);
      coordinates[k] += along;
    });
    length = norm(column);
    // Only heavy cancellation leaves enough rounding error to need the second pass.
    if (length > original / 10) break;
  }
  if (!(length > DEPENDENT * original)) return undefined;
  for (let i = 0; i < column.length; i++) column[i] /= length;
  coordinates[basis.length] = length;
  return coordinates;
}

export interface LeastSquares {
  /** One for each column; 0 for a column that depends on earlier ones. */
  readonly coefficients: Float64Array;
  readonly rank: number;
  readonly residuals: Float64Array;
  /** The sum of the squared residuals. */
  readonly squares: number;
  /** For each column, the `squares` of a fit that goes no further than it. */
  readonly squaresAfter: Float64Array;
  /** The variance of the fit at a row of column values, as a multiple of the noise variance. */
  leverage(row: ArrayLike<number>): number;
}

/** The mix of `columns` nearest to `targets`, by QR factorisation. The inputs are left as they were. */
export function leastSquares(columns: readonly Float64Array[], targets: Float64Array): LeastSquares {
  const basis: Float64Array[] = [];
  const kept: number[] = [];
  const triangle: Float64Array[] = [];
  columns.forEach((column, index) => {
    const direction = column.slice();
    const coordinates = orthonormalize(direction, basis);
    if (!coordinates) return;
    basis.push(direction);
    kept.push(index);
    triangle.push(coordinates);
  });
  const rank = basis.length;
  const lower = new Float64Array(rank * rank);
  triangle.forEach((row, index) => lower.set(row, index * rank));

  const residuals = targets.slice();
  const projections = basis.map((direction) => {
    const along = dot(direction, residuals);
    addScaled(residuals, -along, direction);
    return along;
  });
  const coefficients = new Float64Array(columns.length);
  solveLowerTransposed(lower, projections).forEach((value, index) => (coefficients[kept[index]] = value));
  const squares = dot(residuals, residuals);
  const squaresAfter = coefficients.map((_, column) =>
    projections.reduce((sum, along, index) => (kept[index] > column ? sum + along ** 2 : sum), squares),
  );
  return {
    coefficients,
    rank,
    residuals,
    squares,
    squaresAfter,
    leverage: (row) => norm(solveLower(lower, pick(row, kept))) ** 2,
  };
}
