import { defineMethod } from './method.js';
import { curveModel, polyline, toSeries } from './shared/series.js';

export const linear = defineMethod({
  name: 'linear',
  summary: 'Straight between neighbouring points; each end runs on from its last two.',
  tags: ['passes-through-data', 'ignores-units', 'ignores-row-order'],
  parameters: {},
  fit(sample) {
    const { x, y, notes } = toSeries(sample, 2);
    return curveModel(polyline(x, y), notes);
  },
});
