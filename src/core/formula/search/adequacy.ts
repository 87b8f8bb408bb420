import { NearestRows } from '../../geometry/nearest.js';
import { dot, moments } from '../../linalg/vector.js';
import { standardizer } from '../../methods/shared/sample.js';
import { pointAt } from '../../points.js';
import type { Fit, Fitter } from './fitter.js';

/** A formula that leaves more than this share of the target's spread does not explain it. */
const MAX_ERROR = 0.25;
/** Errors this small, as a share of the spread, are rounding whatever their pattern. */
const NEGLIGIBLE = 1e-8;
/** How many standard errors from 0 the correlation of neighbouring residuals may be. */
const PATTERN_LIMIT = 3.5;
/** Rows needed for each free constant, and for the formula itself. */
const ROWS_PER_CONSTANT = 3;

/** A test of whether a formula explains the fitter's rows: what it leaves is small, and looks like noise. */
export function adequacyTest(fitter: Fitter): (fit: Fit) => boolean {
  const { deviation } = moments(fitter.sample.targets);
  const points = standardizer(fitter.sample.points)(fitter.sample.points);
  const search = new NearestRows(points);
  const neighbours = Array.from(
    { length: points.count },
    (_, row) => search.find(pointAt(points, row), 1, row).rows[0],
  );
  return ({ formula, error, spreads }) => {
    if (points.count < ROWS_PER_CONSTANT * (spreads.length + 1) + 1) return false;
    if (error <= Math.max(fitter.floor, NEGLIGIBLE * deviation)) return true;
    const residuals = fitter.linearize(formula)?.residuals;
    if (!residuals || error > MAX_ERROR * deviation) return false;
    const products = residuals.map((residual, row) => residual * residuals[neighbours[row]]);
    // Most rows are their neighbour's neighbour, so each product comes about twice.
    const standardError = Math.sqrt(1.6 * dot(products, products));
    // Signs alone also catch a pattern whose size is all in a few rows.
    const agreement =
      products.reduce((sum, product) => sum + Math.sign(product), 0) / Math.sqrt(1.6 * points.count);
    return (
      Math.max(products.reduce((sum, product) => sum + product) / standardError, agreement) < PATTERN_LIMIT
    );
  };
}
