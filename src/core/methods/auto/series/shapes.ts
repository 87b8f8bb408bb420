// Forecasts for a history that follows a law: each fits one shape and carries it on.
import { leastSquares } from '../../../linalg/least-squares.js';
import { minimize, minimizeOnGrid } from '../../../stats/minimize.js';
import { spanOf, squaredMisses, straightLine, type Curve, type History } from './history.js';

const NO_VALUE: Curve = () => NaN;
/** The fastest exponential that is tried, in e-foldings over the history. */
const MAX_RATE = 16;
const POINTS_PER_FOLDING = 5;

/** Maps the history's x onto -1 to 0. */
function toUnit(history: History): Curve {
  const [end, span] = [history.x[history.x.length - 1], spanOf(history)];
  return (at) => (at - end) / span;
}

function horner(coefficients: ArrayLike<number>, t: number): number {
  let value = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) value = value * t + coefficients[k];
  return value;
}

function powers(t: Float64Array, degree: number): Float64Array[] {
  const columns = [t.map(() => 1)];
  for (let k = 0; k < degree; k++) columns.push(columns[k].map((value, i) => value * t[i]));
  return columns;
}

/** The degree is lowered to what the points can fix. */
export function polynomial(history: History, degree: number): Curve {
  const unit = toUnit(history);
  const { coefficients } = leastSquares(powers(history.x.map(unit), degree), history.y);
  return (at) => horner(coefficients, unit(at));
}

/** Fits against log |x|, where a straight line is a logarithm and an exponential is a power. */
export function againstLog(history: History, fit: (history: History) => Curve): Curve {
  const { x } = history;
  const side = Math.sign(x[0]);
  if (!(side * x[x.length - 1] > 0)) return NO_VALUE;
  const curve = fit({ ...history, x: x.map((at) => Math.log(side * at)) });
  return (at) => curve(Math.log(side * at));
}

/** Gives a function that shifts and stretches a shape, over x from -1 to 0, to fit the history. */
function stretcher(history: History): (shape: Curve) => { curve: Curve; squares: number } {
  const unit = toUnit(history);
  const t = history.x.map(unit);
  const shaped = { x: t.slice(), y: history.y };
  return (shape) => {
    for (let i = 0; i < t.length; i++) shaped.x[i] = shape(t[i]);
    const line = straightLine(shaped);
    return { curve: (at) => line(shape(unit(at))), squares: squaredMisses(shaped, line) };
  };
}

/** A constant plus an exponential: settling towards a limit, or leaving one. */
export function approach(history: History): Curve {
  const stretch = stretcher(history);
  const fit = (rate: number): ReturnType<typeof stretch> =>
    stretch((t) => (rate === 0 ? t : Math.expm1(rate * t) / rate));
  // Growth that only the last point or two show is a jump, not a law.
  const fastest = Math.min(MAX_RATE, history.x.length / POINTS_PER_FOLDING);
  return fit(minimizeOnGrid((rate) => fit(rate).squares, -MAX_RATE, fastest, 8)).curve;
}

/** An S from one level to another. */
export function logistic(history: History): Curve {
  const stretch = stretcher(history);
  const fit = ([steepness, centre]: readonly number[]): ReturnType<typeof stretch> => {
    const rate = Math.exp(steepness);
    return stretch((t) => Math.tanh(rate * (t - centre)));
  };
  const cost = (at: readonly number[]): number => Math.log(fit(at).squares);
  return fit(minimize(cost, [1.2, -0.5], { step: 0.3, tolerance: 1e-3, moves: 80 }).at).curve;
}

/** A ratio of two polynomials of degree 1 or 2, which follows saturation and slow decay. It ends at a pole. */
export function rational(history: History, degree: 1 | 2): Curve {
  const unit = toUnit(history);
  const terms = powers(history.x.map(unit), degree);
  const divisors = terms.slice(1).map((column) => column.map((power, i) => -power * history.y[i]));
  const { coefficients } = leastSquares([...terms, ...divisors], history.y);
  const [above, [b, a = 0]] = [coefficients.subarray(0, degree + 1), coefficients.subarray(degree + 1)];
  const root = Math.sqrt(b * b - 4 * a);
  const pole = root > b ? 2 / (root - b) : Infinity;
  return (at) => {
    const t = unit(at);
    return t < pole ? horner(above, t) / (1 + t * (b + t * a)) : NaN;
  };
}
