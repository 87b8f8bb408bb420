// The figures published for 40 noisy samples of sin(x) on [0, 10], predicted on [10, 20].
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fit, linspace, rmse } from './samples.js';

const rows = readFileSync('media/examples/sine.csv', 'utf8').trim().split('\n').slice(1);
const [x, y] = [0, 1].map((column) => rows.map((row) => Number(row.split(',')[column])));
const BEYOND = linspace(10, 20, 50);
const errorOf = (spec) => rmse(fit(spec, x, y, { truth: 'sin(x)' }).at(BEYOND), BEYOND.map(Math.sin));

test.each([
  ['pro-rata', 0.945, 3],
  ['polynomial:degree=5', 28.59, 2],
  ['spline', 53.59, 2],
  ['piecewise:segments=4', 4.83, 2],
  ['taylor:at=5,terms=6', 190.4, 1],
  ['fourier:period=6.2,harmonics=3', 0.108, 3],
  [`fourier:period=${2 * Math.PI},harmonics=3`, 0.015, 3],
  ['kalman:process=0.01,noise=0.0025', 5.08, 2],
])('%s misses by %f', (spec, published, digits) => {
  expect(errorOf(spec)).toBeCloseTo(published, digits);
});

test("gp finds scikit-learn's kernel: length 2.03, and an error of 0.596", () => {
  expect(fit('gp', x, y).notes).toMatch(/\((1\.9|2\.0)\d in x\)/);
  expect(errorOf('gp')).toBeCloseTo(0.596, 1);
});

test('an estimated period beats one that is 1% off', () => {
  expect(errorOf('fourier')).toBeLessThan(0.108);
  expect(errorOf('gp:kernel=periodic')).toBeLessThan(0.108);
});
