import { defineMethod } from '../method.js';
import { autoSeries } from './series/auto-series.js';
import { autoTable } from './table/model.js';

export const auto = defineMethod({
  name: 'auto',
  summary: 'A blend of methods, weighted by backtests that resemble the query, which also set its interval.',
  tags: ['multivariate', 'interval', 'obeys-period'],
  parameters: {},
  fit: (sample, _, context) => (sample.points.dims === 1 ? autoSeries : autoTable)(sample, context),
});
