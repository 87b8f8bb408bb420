// Forecasts for a history that follows a law: each fits one shape and carries it on.
import { leastSquares } from '../../../linalg/least-squares.js';
import { minimizeOnGrid } from '../../../stats/minimize.js';
import { spanOf, straightLine, type Curve, type History } from './history.js';

const NO_VALUE: Curve = () => NaN;
/** The fastest exponential that `approach` tries, in e-foldings over the history. */
const MAX_RATE = 12;

/** Maps the history's x onto -1 to 0. */
function toUnit(history: History): Curve {
  const [end, span] = [history.x[history.x.length - 1], spanOf(history)];
  return (at) => (at - end) / span;
}

const horner = (coefficients: ArrayLike<number>, t: number): number => {
  let value = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) value = value * t + coefficients[k];
  return value;
};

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

/** A straight line against log |x|: on the logarithm of y, a power law. */
export function logarithmic({ x, y }: History): Curve {
  const side = Math.sign(x[0]);
  if (!(side * x[x.length - 1] > 0)) return NO_VALUE;
  const line = straightLine({ x: x.map((at) => Math.log(side * at)), y });
  return (at) => line(Math.log(side * at));
}

/** A constant plus an exponential: settling towards a limit, or leaving one. */
export function approach(history: History): Curve {
  const unit = toUnit(history);
  const [t, { y }] = [history.x.map(unit), history];
  const shape = (rate: number, at: number): number => (rate === 0 ? at : Math.expm1(rate * at) / rate);
  const x = t.slice();
  const fit = (rate: number): Curve => {
    for (let i = 0; i < t.length; i++) x[i] = shape(rate, t[i]);
    return straightLine({ x, y });
  };
  const squares = (rate: number): number => {
    const line = fit(rate);
    return x.reduce((total, at, i) => total + (line(at) - y[i]) ** 2, 0);
  };
  const rate = minimizeOnGrid(squares, -MAX_RATE, MAX_RATE, 8);
  const line = fit(rate);
  return (at) => line(shape(rate, unit(at)));
}

/** A ratio of two quadratics, which follows saturation and slow decay. It has no value past a pole. */
export function rational(history: History): Curve {
  const unit = toUnit(history);
  const { y } = history;
  const terms = powers(history.x.map(unit), 2);
  const divisors = terms.slice(1).map((column) => column.map((power, i) => -power * y[i]));
  const { coefficients } = leastSquares([...terms, ...divisors], y);
  const [above, [b, a]] = [coefficients.subarray(0, 3), coefficients.subarray(3)];
  const root = Math.sqrt(b * b - 4 * a);
  const pole = root > b ? 2 / (root - b) : Infinity;
  return (at) => {
    const t = unit(at);
    return t < pole ? horner(above, t) / (1 + t * (b + t * a)) : NaN;
  };
}
