import { formatNumber } from '../format.js';
import { Refusal } from '../refusal.js';
import { defineMethod } from './method.js';
import { curveModel, toSeries } from './shared/series.js';
import { alongDates } from './shared/units.js';

export const proRata = defineMethod({
  name: 'pro-rata',
  summary: 'The line from the origin through the last point: the target in proportion to the feature.',
  tags: ['ignores-row-order'],
  parameters: {},
  fit(sample, _, context) {
    if (alongDates(context)) throw new Refusal('Dates have no zero, so nothing is in proportion to them.');
    const { x, y, notes } = toSeries(sample);
    const last = x.findLastIndex((place) => place !== 0);
    if (last < 0) throw new Refusal('It needs a known row at which the feature is not 0.');
    const rate = y[last] / x[last];
    return curveModel((at) => rate * at, [`The rate is ${formatNumber(rate, 4)}.`, ...notes]);
  },
});
