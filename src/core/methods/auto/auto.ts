import { defineMethod } from '../method.js';
import { autoSeries } from './series/auto-series.js';

export const auto = defineMethod({
  name: 'auto',
  summary: 'A blend of methods, weighted by backtests that resemble the query, which also set its interval.',
  tags: ['multivariate', 'interval'],
  parameters: {},
  fit: (sample, _, context) => autoSeries(sample, context),
});
