import { defineMethod } from './method.js';
import { cubicSpline, SPLINE_KINDS } from './shared/cubic-spline.js';
import { curveModel, toSeries } from './shared/series.js';

export const spline = defineMethod({
  name: 'spline',
  summary: 'A cubic spline through every point.',
  tags: ['passes-through-data', 'ignores-units', 'ignores-row-order'],
  parameters: {
    kind: {
      type: 'choice',
      summary: 'Not-a-knot runs on as a cubic; natural and monotone (no overshoot) run on straight.',
      choices: SPLINE_KINDS,
      default: 'not-a-knot',
    },
  },
  fit(sample, { kind }) {
    const { x, y, notes } = toSeries(sample, 2);
    return curveModel(cubicSpline(x, y, kind), notes);
  },
});
