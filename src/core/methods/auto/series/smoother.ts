import { segmentAt } from '../../shared/series.js';
import type { Curve, History } from './history.js';

/** The first slope is unknown: its variance is this many times what the noise allows over one step. */
const UNKNOWN = 1e7;

/**
 * The likeliest curve through noisy points, if its `slope` wanders (a cubic smoothing spline) or its `level`
 * does. It averages over about `width` steps. A Kalman filter and smoother do this in linear time, and stay
 * accurate where points nearly coincide. `counts` are the points' weights. It needs two points.
 */
export function smooth(
  { x, y, step }: History,
  counts: Float64Array,
  wanders: 'slope' | 'level',
  width: number,
): Curve {
  const count = x.length;
  const [bend, walk] = wanders === 'slope' ? [width ** -4, 0] : [0, width ** -2];
  // Before each point is seen: the expected level and slope, and their covariances.
  const [level, slope, ll, ls, ss] = [0, 0, 0, 0, 0].map(() => new Float64Array(count));
  let [l, s, a, b, c] = [y[0], 0, 1 / counts[0], 0, UNKNOWN];
  for (let i = 1; i < count; i++) {
    const gap = (x[i] - x[i - 1]) / step;
    level[i] = l + gap * s;
    slope[i] = s;
    ll[i] = a + gap * (2 * b + walk + gap * (c + (bend * gap) / 3));
    ls[i] = b + gap * (c + (bend * gap) / 2);
    ss[i] = c + bend * gap;
    const total = ll[i] + 1 / counts[i];
    const surprise = (y[i] - level[i]) / total;
    l = level[i] + ll[i] * surprise;
    s += ls[i] * surprise;
    a = ll[i] / counts[i] / total;
    b = ls[i] / counts[i] / total;
    c = ss[i] - (ls[i] * ls[i]) / total;
  }
  // The pull of this and all later points on the level and the slope (de Jong's recursion).
  let [onLevel, onSlope] = [0, 0];
  for (let i = count - 1; i > 0; i--) {
    onLevel += (y[i] - level[i] - ll[i] * onLevel - ls[i] * onSlope) / (ll[i] + 1 / counts[i]);
    level[i] += ll[i] * onLevel + ls[i] * onSlope;
    slope[i] += ls[i] * onLevel + ss[i] * onSlope;
    onSlope += ((x[i] - x[i - 1]) / step) * onLevel;
  }
  level[0] = y[0] + onLevel / counts[0];
  slope[0] = UNKNOWN * onSlope;
  return hermite(x, level, wanders === 'slope' ? slope.map((value) => value / step) : undefined);
}

/** Cubic between the points, or straight without slopes, and straight past the ends. */
function hermite(x: Float64Array, y: Float64Array, slopes?: Float64Array): Curve {
  return (at) => {
    const i = segmentAt(x, at);
    const [gap, rise] = [x[i + 1] - x[i], y[i + 1] - y[i]];
    const t = (at - x[i]) / gap;
    if (!slopes) return y[i] + t * rise;
    if (t < 0) return y[i] + slopes[i] * (at - x[i]);
    if (t > 1) return y[i + 1] + slopes[i + 1] * (at - x[i + 1]);
    const bow = (1 - t) * (slopes[i] * gap - rise) - t * (slopes[i + 1] * gap - rise);
    return y[i] + t * rise + t * (1 - t) * bow;
  };
}
