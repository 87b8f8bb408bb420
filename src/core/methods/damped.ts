import { forecastModel } from './auto/series/single.js';
import { fadingTrend } from './auto/series/trends.js';
import { defineMethod } from './method.js';

export const damped = defineMethod({
  name: 'damped',
  summary: 'Exponential smoothing with a trend that fades, and any season.',
  tags: ['interval', 'passes-through-data', 'ignores-row-order', 'obeys-period'],
  parameters: {
    damping: {
      type: 'number',
      summary: 'The share of the trend that outlasts a step. Estimated: 0.8 to 0.98.',
      min: 0.1,
      max: 1,
      fan: [0.5, 0.8, 0.9, 0.98, 1],
    },
  },
  fit: (sample, { damping }, context) =>
    forecastModel(
      sample,
      (history) => fadingTrend(history, damping === undefined ? undefined : [damping]),
      context,
    ),
});
