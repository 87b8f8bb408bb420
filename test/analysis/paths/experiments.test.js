// Five published experiments on linear interpolation, each with a figure that follows from geometry.
import { least } from 'd3-array';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkPath } from '../../../src/analysis/paths/check.js';
import { check, gaussian, job, read, survey, unit } from './helpers.js';

test('lerp takes equal steps', async () => {
  const { steps } = await check(
    [
      [-1.5, -1],
      [2, 1.5],
    ],
    { steps: 11 },
  );
  expect(steps.slice(1).map(({ stepLength }) => stepLength.toFixed(4))).toEqual(Array(10).fill('0.4301'));
});

test.each([
  [45, 0.9239],
  [90, 0.7071],
  [135, 0.3827],
])('at %i° the midpoint of two unit vectors has norm %f', async (degrees, norm) => {
  const angle = (degrees * Math.PI) / 180;
  const path = await check(
    [
      [1, 0],
      [Math.cos(angle), Math.sin(angle)],
    ],
    { steps: 3 },
  );
  expect(path.angle).toBeCloseTo(degrees, 8);
  expect(path.steps[1].norm).toBeCloseTo(norm, 4);
});

test.each([2, 10, 200])('random directions in %i dimensions are 90° apart on average', async (dims) => {
  const { angle, pairs } = await survey(gaussian(500, dims).map(unit));
  expect(Math.abs(angle.mean - 90)).toBeLessThan((3 * angle.deviation) / Math.sqrt(pairs));
});

test('lerp between two clusters crosses a void, though its midpoint looks fine', async () => {
  const vectors = read('two-clusters.csv', readFileSync('media/examples/two-clusters.csv', 'utf8'));
  const { steps, verdict } = await checkPath(vectors, { from: 13, to: 326, steps: 101 }, job);
  expect(Math.abs(least(steps, ({ density }) => density).t - 0.26)).toBeLessThan(0.03);
  expect(verdict.voids).toHaveLength(1);
  expect(verdict.text).toMatch(/^lerp crosses a void from t = 0\.1\d to 0\.[34]\d\./);
  expect(steps[26]).toMatchObject({ regime: 'interpolation', flags: expect.arrayContaining(['far']) });
  expect(steps[50].density).toBeGreaterThan(0.2);
  expect(steps[50].flags).not.toContain('far');
});

test('at 512 dimensions, midpoints have norm 0.707 ± 0.016', async () => {
  const { midpointNorm, cosHalfAngle, text } = await survey(gaussian(400, 512).map(unit));
  expect(Math.abs(midpointNorm.mean - 0.707)).toBeLessThan(0.002);
  expect(midpointNorm.deviation).toBeCloseTo(0.016, 3);
  expect(cosHalfAngle.mean).toBeCloseTo(midpointNorm.mean, 10);
  expect(text).toMatch(/^lerp is unsafe in this space.*Use slerp/);
});
