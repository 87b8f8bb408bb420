import { expect, test } from 'vitest';
import { agreementLimit, divergence } from '../../../src/core/stats/divergence.js';
import { minimize, minimizeBetween } from '../../../src/core/stats/minimize.js';
import { normalQuantile, studentQuantile } from '../../../src/core/stats/quantiles.js';
import { sampleIndices } from '../../../src/core/stats/random.js';

test.each([
  [0.975, 1, 12.706205],
  [0.95, 2, 2.919986],
  [0.025, 5, -2.570582],
  [0.995, 30, 2.749996],
  [0.975, 1000, 1.962339],
  [0.95, Infinity, 1.644854],
])("Student's quantile %f with %f degrees is the tabulated %f", (probability, degrees, tabulated) => {
  expect(studentQuantile(probability, degrees)).toBeCloseTo(tabulated, 5);
});

test('the normal quantile holds in the tails', () => {
  expect(normalQuantile(1e-6)).toBeCloseTo(-4.753424, 5);
});

test("the simplex finds the floor of Rosenbrock's valley, and says when it ran out of moves", () => {
  const valley = ([x, y]) => (1 - x) ** 2 + 100 * (y - x * x) ** 2;
  const { at, converged } = minimize(valley, [-1.2, 1], { tolerance: 1e-12 });
  expect([converged, ...at]).toEqual([true, expect.closeTo(1, 4), expect.closeTo(1, 4)]);
  expect(minimize(valley, [-1.2, 1], { moves: 5 }).converged).toBe(false);
});

test('golden sections find a minimum', () => {
  expect(minimizeBetween(Math.cos, 1, 5)).toBeCloseTo(Math.PI, 4);
});

test('a sample of indices has no repeats', () => {
  expect(new Set(sampleIndices(100, 90)).size).toBe(90);
});

test('divergence is the standard deviation of the values that exist', () => {
  expect([divergence([1, null, 5, NaN]), divergence([1, null])]).toEqual([expect.closeTo(2, 12), null]);
});

test('agreement ends where divergence first crosses the noise', () => {
  const limits = [0.5, 2, 9].map((noise) => agreementLimit([10, 11, 12], [1, 3, 1], noise));
  expect(limits).toEqual([10, 10.5, undefined]);
});
