import type { FitContext, Model, Sample } from '../../method.js';
import { STRAIGHT } from './between.js';
import { findCycles } from './cycles.js';
import type { Trend } from './forecasters.js';
import { RECENT } from './trends.js';
import { slice } from './history.js';
import { seriesModel } from './model.js';
import { toRows } from './rows.js';

/**
 * One trend as a method of its own: it forecasts past either end from the nearest points, with any season
 * taken out and put back. It is straight between the points, and has `auto`'s backtested interval.
 */
export function forecastModel(
  sample: Sample,
  fit: Trend['fit'],
  context: FitContext,
  { seasonal = true, points = RECENT } = {},
): Model {
  const rows = toRows(sample, 2);
  const pattern = { logarithmic: false, cycles: seasonal ? findCycles(rows, context.period) : [] };
  const trends = [{ name: '', prior: 1, fit: (history) => fit(slice(history, -points)) }] satisfies Trend[];
  const families = [{ ...pattern, season: 'change' as const, trends }];
  return seriesModel(rows, { families, fillers: [STRAIGHT], patterns: [pattern] }, context);
}
