import { forecastModel } from './auto/series/single.js';
import { recurrence, RECURRENCE_POINTS } from './auto/series/recurrence.js';
import { defineMethod } from './method.js';

export const autoregression = defineMethod({
  name: 'autoregression',
  summary: 'Each value as a mix of those before it; it carries on cycles that drift.',
  tags: ['interval', 'passes-through-data', 'ignores-row-order', 'obeys-period'],
  parameters: {},
  fit: (sample, _, context) =>
    forecastModel(sample, recurrence, context, {
      seasonal: context.period !== undefined,
      points: RECURRENCE_POINTS,
    }),
});
