import { dot, moments } from '../../../linalg/vector.js';
import { polyline } from '../../shared/series.js';
import { spanOf, type Curve, type History } from './history.js';

/** The latest points, from which the mix is estimated. */
export const RECURRENCE_POINTS = 768;
const MAX_ORDER = 16;
const POINTS_PER_TERM = 5;
/** Steps after which the forecast is taken to have settled at the mean. */
const MAX_STEPS = 8192;

/** Burg's estimate, which is always stable, of the order that Akaike's criterion prefers. Oldest lag first. */
function burg(values: Float64Array, maxOrder: number): Float64Array {
  const count = values.length;
  const [ahead, behind] = [values.slice(), values.slice()];
  let lags = new Float64Array(0);
  let [best, least, criterion] = [lags, 0, 0];
  for (let order = 1; order <= maxOrder; order++) {
    const length = count - order;
    const energy = dot(ahead, ahead, length, order, order) + dot(behind, behind, length);
    const reflection = (2 * dot(ahead, behind, length, order)) / energy;
    if (!(Math.abs(reflection) <= 1)) break;
    for (let i = 0; i < length; i++) {
      const error = ahead[i + order];
      ahead[i + order] -= reflection * behind[i];
      behind[i] -= reflection * error;
    }
    lags = Float64Array.of(reflection, ...lags.map((lag, k, all) => lag - reflection * all[order - 2 - k]));
    criterion += count * Math.log(1 - reflection ** 2) + (2 * count) / (length - 1);
    if (criterion < least) [best, least] = [lags, criterion];
  }
  return best;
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
  const lags = burg(centred, Math.min(MAX_ORDER, Math.floor(count / POINTS_PER_TERM)));
  const path = Array.from(centred);
  return (at) => {
    const steps = (at - end) / step;
    if (steps > MAX_STEPS) return mean;
    const place = Math.max(count - 1 + steps, 0);
    const before = Math.floor(place);
    while (path.length < before + 2) {
      let next = 0;
      for (let k = 0; k < lags.length; k++) next += lags[k] * path[path.length - lags.length + k];
      path.push(next);
    }
    return mean + path[before] + (place - before) * (path[before + 1] - path[before]);
  };
}
