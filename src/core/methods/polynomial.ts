import { leastIndex } from 'd3-array';
import { counted } from '../format.js';
import { addScaled, dot, moments } from '../linalg/vector.js';
import { pointAt } from '../points.js';
import { Refusal } from '../refusal.js';
import { bic } from '../stats/bic.js';
import { defineMethod } from './method.js';
import { withBand } from './shared/band.js';
import { PolynomialBasis } from './shared/polynomial-basis.js';
import { capSample, standardizer } from './shared/sample.js';

const MAX_TERMS = 1000;
/** Rows times squared terms, the cost of the factorisation. More rows than it allows are sampled. */
const MAX_WORK = 2e9;
/** Limits on a degree that is chosen from the data. */
const CHOSEN = { degree: 5, terms: 200, rowsPerTerm: 2, work: 1e9 };

/** How many monomials in `dims` variables have at most this degree. */
function monomials(dims: number, degree: number): number {
  return degree === 0 ? 1 : (monomials(dims, degree - 1) * (dims + degree)) / degree;
}

function raiseTo(basis: PolynomialBasis, degree: number, rows: number, dims: number): void {
  while (basis.sizes.length <= degree) {
    const terms = basis.columns.length + basis.candidates().length;
    if (terms > MAX_TERMS) {
      throw new Refusal(`Degree ${degree} needs over ${counted(MAX_TERMS, 'term')} here. Lower the degree.`);
    }
    const grew = basis.raise();
    if (dims === 1 ? !grew : basis.columns.length === rows && terms > rows) {
      const needed =
        dims === 1 ? `known rows at ${degree + 1} different values of the feature` : 'more known rows';
      throw new Refusal(`Degree ${degree} needs ${needed}, and has ${basis.columns.length}.`);
    }
  }
}

function raiseWhileAffordable(basis: PolynomialBasis, rows: number): void {
  const limit = Math.min(CHOSEN.terms, rows / CHOSEN.rowsPerTerm, Math.sqrt(CHOSEN.work / rows));
  while (basis.sizes.length <= CHOSEN.degree) {
    const terms = basis.columns.length + basis.candidates().length;
    if (terms > (basis.sizes.length === 1 ? Math.min(rows, MAX_TERMS) : limit) || !basis.raise()) return;
  }
}

export const polynomial = defineMethod({
  name: 'polynomial',
  summary: 'The least-squares polynomial in all the features.',
  tags: ['multivariate', 'interval', 'ignores-units', 'ignores-row-order'],
  parameters: {
    degree: {
      type: 'integer',
      summary: 'The highest total power; 1 is linear regression. Estimated: up to 5, by BIC.',
      min: 0,
      max: 100,
      fan: [1, 2, 3, 5, 9],
    },
  },
  fit(sample, { degree }) {
    const { dims } = sample.points;
    const expected = Math.min(monomials(dims, degree ?? 1), MAX_TERMS);
    const { points, targets, notes } = capSample(sample, MAX_WORK / expected ** 2);
    const rows = points.count;
    const standardize = standardizer(points);
    const basis = new PolynomialBasis(standardize(points));
    if (degree === undefined) raiseWhileAffordable(basis, rows);
    else raiseTo(basis, degree, rows, dims);

    const { mean } = moments(targets);
    const residuals = targets.map((target) => target - mean);
    const total = dot(residuals, residuals);
    const steps = basis.columns.map((column) => {
      const weight = dot(column, residuals);
      addScaled(residuals, -weight, column);
      return { weight, squares: dot(residuals, residuals) };
    });
    const chosen =
      degree ?? leastIndex(basis.sizes, (size) => bic(steps[size - 1].squares, total, rows, size)) ?? 0;
    const size = basis.sizes[chosen];
    const weights = Float64Array.from(steps.slice(0, size), ({ weight }) => weight);
    const variance = steps[size - 1].squares / (rows - size);
    const evaluate = basis.evaluator();
    return {
      notes: [
        ...(degree === undefined
          ? [`Chose degree ${chosen}, having tried up to ${basis.sizes.length - 1}.`]
          : []),
        ...notes,
      ],
      predict(queries, level) {
        const scaled = standardize(queries);
        const terms = new Float64Array(size);
        const error = new Float64Array(queries.count);
        const value = error.map((_, i) => {
          evaluate(pointAt(scaled, i), terms);
          error[i] = Math.sqrt(variance * (1 + dot(terms, terms)));
          return mean + dot(terms, weights);
        });
        return withBand(value, error, level, rows - size);
      },
    };
  },
});
