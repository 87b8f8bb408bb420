import { bisectRight, least } from 'd3-array';
import { formatNumber } from '../format.js';
import { moments } from '../linalg/vector.js';
import { minimize } from '../stats/minimize.js';
import { advance, observe, revise, type Belief, type Variances } from './kalman/filter.js';
import { defineMethod, POSITIVE } from './method.js';
import { withBand } from './shared/band.js';
import { toSeries, typicalStep, type Series } from './shared/series.js';
import { lengthText } from './shared/units.js';

/** The first trend's variance, as a multiple of all the others together: next to no knowledge of it. */
const VAGUE = 1e6;
/** An estimated variance stays above this share of that of the changes from point to point. */
const LEAST_VARIANCE = 1e-14;
/** Logarithms of the level's, the trend's and the noise's share, from which the search for them starts. */
const STARTS = [
  [-1, -7, -3],
  [-6, -9, -1],
  [-5, -2, -3],
];

/** Filters a series whose x is in steps. Gives minus twice its log-likelihood, and fills in `beliefs`. */
function filter({ x, y, weights }: Series, variances: Variances, beliefs?: Belief[]): number {
  const last = x.length - 1;
  let belief: Belief = {
    level: y[0],
    trend: (y[last] - y[0]) / x[last],
    levelVariance: variances.noise / weights[0],
    covariance: 0,
    trendVariance: VAGUE * (variances.level + variances.trend + variances.noise),
  };
  beliefs?.push(belief);
  let cost = 0;
  for (let i = 1; i <= last; i++) {
    const expected = advance(belief, x[i] - x[i - 1], variances);
    const spread = expected.levelVariance + variances.noise / weights[i];
    // The second point only settles the trend.
    if (i > 1) cost += Math.log(spread) + (y[i] - expected.level) ** 2 / spread;
    belief = observe(expected, y[i], variances.noise / weights[i]);
    beliefs?.push(belief);
  }
  return cost;
}

/** The likeliest values of the variances that were not stated. */
function estimate(
  series: Series,
  rows: number,
  process?: number,
  noise?: number,
): Variances & { converged: boolean } {
  const { y, scatter } = series;
  const changes = y.subarray(1).map((value, i) => value - y[i]);
  const { mean, deviation } = moments(changes);
  const scale = deviation ** 2 + (1e-6 * mean) ** 2 || 1e-30;
  const free = [process === undefined, process === undefined, noise === undefined];
  const variancesAt = (logs: readonly number[]): Variances => {
    const [first, second, third] = [0, 1, -1].map(
      (k) => scale * (LEAST_VARIANCE + Math.exp(logs.at(k) ?? 0)),
    );
    return { level: process ?? first + second / 12, trend: process ?? second, noise: noise ?? third };
  };
  const cost = (logs: readonly number[]): number => {
    const variances = variancesAt(logs);
    const replicates =
      scatter > 0 ? scatter / variances.noise + (rows - y.length) * Math.log(variances.noise) : 0;
    return filter(series, variances) + replicates;
  };
  const searches = STARTS.map((start) =>
    minimize(
      cost,
      start.filter((_, k) => free[k]),
      { step: 2, tolerance: 0.005 },
    ),
  );
  const { at, converged } = least(searches, ({ value }) => value) ?? searches[0];
  return { ...variancesAt(at), converged };
}

export const kalman = defineMethod({
  name: 'kalman',
  summary: 'A Kalman filter and smoother for a wandering level and trend. The last trend runs on.',
  tags: ['interval', 'ignores-units', 'ignores-row-order'],
  parameters: {
    process: { ...POSITIVE, summary: 'The variance that a typical step adds to both level and trend.' },
    noise: { ...POSITIVE, summary: 'The variance of one measurement.' },
  },
  fit(sample, { process, noise }, context) {
    const raw = toSeries(sample, 2);
    const step = typicalStep(raw.x);
    const inSteps = (place: number): number => (place - raw.x[0]) / step;
    const series = { ...raw, x: raw.x.map(inSteps) };
    const { x } = series;
    const { converged, ...variances } = estimate(series, sample.points.count, process, noise);
    const filtered: Belief[] = [];
    filter(series, variances, filtered);
    const smoothed = [...filtered];
    for (let i = x.length - 2; i >= 0; i--)
      smoothed[i] = revise(filtered[i], smoothed[i + 1], x[i + 1] - x[i], variances);

    const beliefAt = (time: number): Belief => {
      const i = bisectRight(x, time) - 1;
      if (i < 0) return advance(smoothed[0], time, variances);
      const belief = advance(filtered[i], time - x[i], variances);
      return i + 1 < x.length ? revise(belief, smoothed[i + 1], x[i + 1] - time, variances) : belief;
    };
    const [level, trend, measured] = [variances.level, variances.trend, variances.noise].map((v) =>
      formatNumber(v),
    );
    const degrees = process && noise ? Infinity : sample.points.count - 2;
    return {
      notes: [
        `Variances for a step of ${lengthText(context, step)}: level ${level}, trend ${trend}, noise ${measured}.`,
        ...(converged ? [] : ['The search for the likeliest variances stopped before it converged.']),
        ...series.notes,
      ],
      predict({ values }, share) {
        const beliefs = Array.from(values, (place) => beliefAt(inSteps(place)));
        const error = Float64Array.from(beliefs, (b) =>
          Math.sqrt(Math.max(b.levelVariance, 0) + variances.noise),
        );
        return withBand(
          Float64Array.from(beliefs, (belief) => belief.level),
          error,
          share,
          degrees,
        );
      },
    };
  },
});
