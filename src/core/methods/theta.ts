import { forecastModel } from './auto/series/single.js';
import { halfSlope } from './auto/series/trends.js';
import { defineMethod } from './method.js';

export const theta = defineMethod({
  name: 'theta',
  summary: 'The smoothed latest level, half the long-run slope, and any season.',
  tags: ['interval', 'passes-through-data', 'ignores-row-order', 'obeys-period'],
  parameters: {},
  fit: (sample, _, context) => forecastModel(sample, halfSlope, context),
});
