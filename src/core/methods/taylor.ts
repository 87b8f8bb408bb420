import { bisectLeft, least, range } from 'd3-array';
import { counted, formatNumber } from '../format.js';
import { number, substitute } from '../formula/formula.js';
import { parseFormula } from '../formula/parse.js';
import { taylorCoefficients } from '../formula/taylor.js';
import { leastSquares } from '../linalg/least-squares.js';
import { ascendingOrder, pick } from '../linalg/vector.js';
import { Refusal } from '../refusal.js';
import { bic } from '../stats/bic.js';
import { defineMethod, type FitContext } from './method.js';
import { curveModel, toSeries, type Series } from './shared/series.js';

/** The local fit may take this many more terms than the series, to keep them from biasing its derivatives. */
const SPARE_TERMS = 2;
/** By chance, a residual variance can be low by a factor of exp(this / √points to spare), but seldom by more. */
const CHANCE = 6;
const FEWEST_SPARE_POINTS = 6;
const MAX_WINDOW = 10_000;

/** A power series in (x - centre) / unit. */
interface Expansion {
  readonly coefficients: Float64Array;
  readonly unit: number;
  readonly source: string;
}

function fromFormula(
  truth: string,
  at: number,
  terms: number,
  { names, constants = new Map() }: FitContext,
): Expansion {
  const parsed = parseFormula(truth, [names[0], ...constants.keys()]);
  const formula = substitute(parsed, [undefined, ...Array.from(constants.values(), number)]);
  const coefficients = taylorCoefficients(formula, at, terms - 1);
  if (!coefficients.every(Number.isFinite))
    throw new Refusal(`The formula has no Taylor series at ${formatNumber(at)}.`);
  return { coefficients, unit: 1, source: 'the exact derivatives of the formula' };
}

/** The derivatives of a least-squares polynomial through the `size` points nearest to `at`. */
function fromWindow(
  { x, y }: Series,
  at: number,
  terms: number,
  size: number,
): Expansion & { variance: number } {
  const from = Math.max(bisectLeft(x, at) - size, 0);
  const near = ascendingOrder(x.subarray(from, from + 2 * size).map((place) => Math.abs(place - at)));
  const rows = near.subarray(0, size).map((index) => from + index);
  const unit = Math.abs(x[rows[size - 1]] - at) || 1;
  const [offsets, targets] = [pick(x, rows).map((place) => (place - at) / unit), pick(y, rows)];
  const most = Math.max(terms, Math.min(terms + SPARE_TERMS, size - 1));
  const powers = range(most).map((power) => offsets.map((offset) => offset ** power));
  const { squares, squaresAfter } = leastSquares(powers, targets);
  const used = least(range(terms, most + 1), (count) =>
    bic(squaresAfter[count - 1], squaresAfter[0], size, count),
  );
  return {
    coefficients: leastSquares(powers.slice(0, used), targets).coefficients.subarray(0, terms),
    unit,
    source: `derivatives estimated from the nearest ${counted(size, 'point')}`,
    variance: squares / (size - most),
  };
}

/** Widens the window for as long as the polynomial still fits: noise calls for many points, and curves for few. */
function fromData(series: Series, at: number, terms: number): Expansion {
  const widest = Math.min(series.x.length, MAX_WINDOW);
  let size = Math.min(terms + SPARE_TERMS + FEWEST_SPARE_POINTS, widest);
  let best = fromWindow(series, at, terms, size);
  let mostNoise = Infinity;
  while (size < widest) {
    mostNoise = Math.min(mostNoise, best.variance * Math.exp(CHANCE / Math.sqrt(size - terms - SPARE_TERMS)));
    size = Math.min(Math.ceil(1.5 * size), widest);
    const wider = fromWindow(series, at, terms, size);
    if (wider.variance > mostNoise) break;
    best = wider;
  }
  return best;
}

export const taylor = defineMethod({
  name: 'taylor',
  summary: 'A Taylor series, with derivatives estimated from the data or taken from the true formula.',
  tags: ['ignores-units', 'ignores-row-order'],
  parameters: {
    at: {
      type: 'number',
      summary: 'The centre (days since 1970, for dates). Estimated: the last point.',
      min: -Number.MAX_VALUE,
      max: Number.MAX_VALUE,
    },
    terms: {
      type: 'integer',
      summary: 'How many terms, the constant included.',
      min: 1,
      max: 40,
      default: 3,
      fan: [2, 3, 4, 6],
    },
    window: {
      type: 'integer',
      summary: 'How many nearby points give the derivatives.',
      min: 1,
      max: MAX_WINDOW,
    },
  },
  fit(sample, { terms, window, ...options }, context) {
    const { truth, names, formatX = formatNumber } = context;
    if (window !== undefined && window < terms)
      throw new Refusal(`${terms} terms need a window of as many points.`);
    const series = toSeries(sample, truth === undefined ? (window ?? terms) : 1);
    const at = options.at ?? series.x[series.x.length - 1];
    const estimate = (): Expansion =>
      window ? fromWindow(series, at, terms, window) : fromData(series, at, terms);
    const { coefficients, unit, source } =
      truth === undefined ? estimate() : fromFormula(truth, at, terms, context);
    return curveModel(
      (x) => coefficients.reduceRight((sum, coefficient) => coefficient + (sum * (x - at)) / unit),
      [`Around ${names[0]} = ${formatX(at)}, with ${source}.`, ...series.notes],
    );
  },
});
