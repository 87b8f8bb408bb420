import { formatNumber } from '../format.js';
import { defineMethod } from './method.js';
import { withBand } from './shared/band.js';
import { polyline, segmentAt, toSeries } from './shared/series.js';
import { alongDates } from './shared/units.js';

export const drift = defineMethod({
  name: 'drift',
  summary: 'A random walk with drift: each end runs on at the slope from the first point to the last.',
  tags: ['interval', 'passes-through-data', 'ignores-units', 'ignores-row-order'],
  parameters: {},
  fit(sample, _, context) {
    const { x, y, scatter, notes } = toSeries(sample, 2);
    const last = x.length - 1;
    const span = x[last] - x[0];
    const slope = (y[last] - y[0]) / span;
    const between = polyline(x, y);
    const surprise = (i: number): number =>
      (y[i + 1] - y[i] - slope * (x[i + 1] - x[i])) ** 2 / (x[i + 1] - x[i]);
    const variancePerUnit = x.subarray(1).reduce((sum, _, i) => sum + surprise(i), 0) / (last - 1);
    const replicateVariance = scatter / Math.max(sample.points.count - x.length, 1);

    /** Between points the walk is tied at both ends. Past them, the slope's own error adds to it. */
    const freedom = (at: number, nearest: number): number => {
      const i = segmentAt(x, at);
      const past = Math.abs(at - nearest);
      return past > 0 ? past * (1 + past / span) : ((at - x[i]) * (x[i + 1] - at)) / (x[i + 1] - x[i]);
    };
    return {
      notes: [`The slope is ${formatNumber(slope, 4)}${alongDates(context) ? ' a day' : ''}.`, ...notes],
      predict({ values }, level) {
        const inside = values.map((at) => Math.min(Math.max(at, x[0]), x[last]));
        const value = values.map((at, i) => between(inside[i]) + slope * (at - inside[i]));
        const error = values.map((at, i) =>
          Math.sqrt(variancePerUnit * freedom(at, inside[i]) + replicateVariance),
        );
        return withBand(value, error, level, last - 1);
      },
    };
  },
});
