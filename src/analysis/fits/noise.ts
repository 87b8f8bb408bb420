import type { Sample } from '../../core/methods/method.js';
import { capSample } from '../../core/methods/shared/sample.js';
import { toSeries } from '../../core/methods/shared/series.js';
import { selectDims, varyingDims } from '../../core/points.js';
import { crossValidate } from './backtest.js';
import type { FitData } from './fit-data.js';
import { roundingOf } from './outcomes.js';

/** With several features, the better cross-validated error of these stands for the noise. */
const YARDSTICKS = ['polynomial', 'forest:trees=30,extra=true'];
const YARDSTICK_ROWS = 3000;

/** Pools how far replicates lie from their mean, and each point from the line through its two neighbours. */
function seriesNoise(sample: Sample): number {
  const { x, y, weights, scatter } = toSeries(sample);
  let squares = scatter;
  for (let i = 1; i + 1 < x.length; i++) {
    const t = (x[i] - x[i - 1]) / (x[i + 1] - x[i - 1]);
    const gap = y[i] - (1 - t) * y[i - 1] - t * y[i + 1];
    squares += gap ** 2 / (1 / weights[i] + (1 - t) ** 2 / weights[i - 1] + t ** 2 / weights[i + 1]);
  }
  return Math.sqrt(squares / (sample.points.count - Math.min(2, x.length)));
}

/** The standard deviation of the target's noise, whatever the methods on show. Null with too few rows. */
export function estimateNoise(data: FitData): number | null {
  const { points, targets } = data.sample;
  const dims = varyingDims(points);
  const sample = capSample(data.sample, YARDSTICK_ROWS);
  const noise =
    dims.length === 1
      ? seriesNoise({ points: selectDims(points, dims), targets })
      : Math.min(...YARDSTICKS.map((spec) => crossValidate(spec, { ...data, sample }) ?? Infinity));
  // Even exact data leaves methods apart by rounding error.
  return Number.isFinite(noise) ? Math.max(noise, roundingOf(targets)) : null;
}
