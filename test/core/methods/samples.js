import { range } from 'd3-array';
import { expect } from 'vitest';
import { fitMethod } from '../../../src/core/methods/spec.js';
import { pointsFrom } from '../../../src/core/points.js';
import { seededRandom, standardNormal } from '../../../src/core/stats/random.js';

export const linspace = (from, to, count) => range(count).map((i) => from + ((to - from) * i) / (count - 1));

export const noise = (seed = 1) => standardNormal(seededRandom(seed));

export const rmse = (values, truths) =>
  Math.hypot(...truths.map((truth, i) => values[i] - truth)) / Math.sqrt(truths.length);

/** Rows are arrays, or plain numbers for one feature. */
export const toPoints = (rows, dims) =>
  pointsFrom(
    rows.map((row) => [row].flat()),
    dims,
  );

/** Fits a spec. `at(rows)` gives plain values, and `band(rows, level)` the whole prediction. */
export function fit(spec, rows, targets, context = {}) {
  const points = toPoints(rows, rows.length > 0 ? undefined : 1);
  const names = points.dims === 1 ? ['x'] : range(points.dims).map((dim) => `x${dim + 1}`);
  const sample = {
    points,
    targets: Float64Array.from(typeof targets === 'function' ? rows.map((row) => targets(row)) : targets),
  };
  const model = fitMethod(spec, sample, { names, ...context });
  const band = (queries, level = 0.9) => model.predict(toPoints(queries, points.dims), level);
  return { sample, band, at: (queries) => [...band(queries).value], notes: model.notes.join(' ') };
}

/** Each value is within `tolerance` of its counterpart, relative to its size if that is above 1. NaN matches NaN. */
export function expectNear(actual, expected, tolerance = 1e-9) {
  expect(Array.from(actual, Number.isFinite)).toEqual(Array.from(expected, Number.isFinite));
  const gaps = Array.from(
    expected,
    (value, i) => Math.abs(actual[i] - value) / Math.max(1, Math.abs(value)) || 0,
  );
  expect(Math.max(...gaps)).toBeLessThanOrEqual(tolerance);
}
