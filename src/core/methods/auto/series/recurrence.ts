import { least, range } from 'd3-array';
import { leastSquares } from '../../../linalg/least-squares.js';
import { moments } from '../../../linalg/vector.js';
import { polyline } from '../../shared/series.js';
import { spanOf, type Curve, type History } from './history.js';

/** The latest points, from which the mix is estimated. */
export const RECURRENCE_POINTS = 768;
const ORDERS = [0, 1, 2, 4, 9, 16];
const POINTS_PER_TERM = 5;
/** Steps after which the forecast is taken to have settled. */
const MAX_STEPS = 8192;

/** Whether every path of the recurrence stays bounded, by the Schur-Cohn test. */
function isStable(lags: Float64Array): boolean {
  if (lags.length === 0) return true;
  const last = lags[lags.length - 1];
  const lower = lags
    .slice(0, -1)
    .map((lag, k, all) => (lag + last * all[all.length - 1 - k]) / (1 - last ** 2));
  return Math.abs(last) < 1 && isStable(lower);
}

/** The least-squares recurrence of the order that Akaike's criterion prefers, damped until it is stable. */
function fitLags(values: Float64Array): { lags: Float64Array; offset: number } {
  const orders = ORDERS.filter((order) => order * POINTS_PER_TERM <= values.length);
  const start = orders[orders.length - 1];
  const targets = values.subarray(start);
  const lagged = (lag: number): Float64Array => values.subarray(start - lag, values.length - lag);
  const fits = orders.map((order) => {
    const { coefficients, squares } = leastSquares(
      [targets.map(() => 1), ...range(1, order + 1).map(lagged)],
      targets,
    );
    return { coefficients, cost: Math.log(squares) + (2 * order) / (targets.length - order - 2) };
  });
  const { coefficients } = least(fits, ({ cost }) => cost) ?? fits[0];
  let lags = coefficients.slice(1);
  for (let cut = 1e-9; !isStable(lags) && cut <= 1; cut *= 2)
    lags = lags.map((lag, k) => lag * (1 - cut) ** (k + 1));
  return { lags, offset: coefficients[0] };
}

/** Each value as a fixed mix of those before it, on an even grid. It carries on cycles that drift in phase. */
export function recurrence(history: History): Curve {
  const { x, y, step } = history;
  if (x.length < 2) return () => y[0];
  const end = x[x.length - 1];
  const count = Math.min(Math.round(spanOf(history) / step) + 1, 2 * x.length);
  const known = polyline(x, y);
  const grid = new Float64Array(count).map((_, i) => known(end - (count - 1 - i) * step));
  const { mean } = moments(grid);
  const centred = grid.map((value) => value - mean);
  const { lags, offset } = fitLags(centred);
  const path = Array.from(centred);
  return (at) => {
    const steps = Math.min((at - end) / step, MAX_STEPS);
    const place = Math.max(count - 1 + steps, 0);
    const before = Math.floor(place);
    while (path.length < before + 2) {
      let next = offset;
      for (let k = 0; k < lags.length; k++) next += lags[k] * path[path.length - 1 - k];
      path.push(next);
    }
    return mean + path[before] + (place - before) * (path[before + 1] - path[before]);
  };
}
