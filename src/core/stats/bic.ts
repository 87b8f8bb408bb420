/** Squared residuals below this share of the target's own are rounding error. */
export const EXACT = 1e-22;

/**
 * The Bayesian information criterion of a fit that leaves `squares` of a `total` sum of squares: the lower,
 * the better. Fits that are exact but for rounding tie, so the simplest of them wins.
 */
export function bic(squares: number, total: number, rows: number, terms: number, exact = EXACT): number {
  return rows * Math.log(Math.max(squares / total || 0, exact)) + terms * Math.log(rows);
}
