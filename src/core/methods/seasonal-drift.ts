import { forecastModel } from './auto/series/single.js';
import { wholeSlope } from './auto/series/trends.js';
import { defineMethod } from './method.js';

export const seasonalDrift = defineMethod({
  name: 'seasonal-drift',
  summary: 'The smoothed latest level, the slope from first point to last, and any season.',
  tags: ['interval', 'passes-through-data', 'ignores-row-order', 'obeys-period'],
  parameters: {},
  fit: (sample, _, context) => forecastModel(sample, wholeSlope, context),
});
