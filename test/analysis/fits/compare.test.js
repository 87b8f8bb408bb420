import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { compare, COMPARED_BY_DEFAULT } from '../../../src/analysis/fits/compare.js';
import { noiseLevel } from '../../../src/analysis/fits/predict.js';
import { scoreMethod } from '../../../src/analysis/fits/score.js';
import { linspace, noise, rmse } from '../../core/methods/samples.js';
import { classified, curve, job, places } from './helpers.js';

const compared = async (known, queries, options) =>
  compare(...(await classified(known, queries, options)), options, job);
const scored = async (known, queries, options) =>
  scoreMethod(...(await classified(known, queries)), options, job);

function noisy(count, formula, deviation, seed) {
  const normal = noise(seed);
  return curve(linspace(0, 10, count), (x) => formula(x) + deviation * normal());
}

const RAMP = curve(range(10), (x) => x);

test('backtests hide the last 10% to 40% of the rows', async () => {
  const score = await scored(RAMP, places(12), { method: 'nearest' });
  const misses = [1, 1, 2, 1, 2, 3, 1, 2, 3, 4];
  expect(score).toMatchObject({ basis: 'backtests', inside: expect.closeTo(1, 9), coverage: null });
  expect([score.beyond, score.ratio]).toEqual(
    [0, 0].map(() => expect.closeTo(Math.hypot(...misses) / Math.sqrt(10), 9)),
  );
  expect(score.byRegime.map(({ regime, rows }) => [regime, rows])).toEqual([
    ['interpolation', 8],
    ['extrapolation', 10],
  ]);
  // The deepest cut leaves rows that span 5, and only its misses of 3 and 4 are over half of that away.
  expect(score.byDistance.at(-1)).toMatchObject({
    from: 0.5,
    to: 1,
    rows: 2,
    error: expect.closeTo(5 / Math.SQRT2, 9),
  });
});

test('backtests hide the side on which the queries lie', async () => {
  const hinge = curve(range(20), (x) => Math.max(x, 10));
  expect((await scored(hinge, places(-5), { method: 'nearest' })).beyond).toBe(0);
  expect((await scored(hinge, places(25), { method: 'nearest' })).beyond).toBeGreaterThan(1);
});

test("the queries' own targets take the place of backtests", async () => {
  const score = await scored(
    RAMP,
    [
      { x: 3, y: 3 },
      { x: 12, y: 15 },
      { x: 13, y: 17 },
    ],
    { method: 'linear' },
  );
  expect(score).toMatchObject({ basis: 'targets', beyond: expect.closeTo(5 / Math.SQRT2, 9), ratio: null });
  expect(score.onQueries).toMatchObject({ rows: 3, error: expect.closeTo(5 / Math.sqrt(3), 9) });
});

test('a formula is the truth at the queries, or along the next range if there are none', async () => {
  const options = { method: 'nearest', truth: 'x' };
  expect(await scored(RAMP, places(20), options)).toMatchObject({ basis: 'formula', beyond: 11 });
  expect((await scored(RAMP, undefined, options)).beyond).toBeCloseTo(9 / Math.sqrt(3), 0);
  await expect(scored(RAMP, undefined, { ...options, truth: 'sin(t)' })).rejects.toThrow(/\bt\b/);
});

test('a right model keeps its error and coverage beyond the data, and a forest does not', async () => {
  const known = noisy(400, (x) => x, 0.1);
  const [line, forest] = (await compared(known, undefined, { methods: ['polynomial:degree=1', 'forest'] }))
    .methods;
  expect([line.inside, line.beyond]).toEqual([expect.closeTo(0.1, 1), expect.closeTo(0.1, 1)]);
  expect([line.coverage, forest.coverageInside]).toEqual([expect.closeTo(0.9, 1), expect.closeTo(0.9, 1)]);
  expect(forest.ratio).toBeGreaterThan(10);
  expect(forest.coverage).toBeLessThan(0.2);
});

test('agreement ends where the spread of the methods reaches the noise', async () => {
  const options = { methods: ['drift', 'nearest'] };
  const known = noisy(200, (x) => x, 0.1);
  const { divergence, queries } = await compared(known, places(11, 14), options);
  // They part at drift's slope, and the standard deviation of two values is half their gap.
  const slope = (known.at(-1).y - known[0].y) / 10;
  expect(queries.map((query) => query.divergence)).toEqual(
    [1, 4].map((past) => expect.closeTo((past * slope) / 2, 9)),
  );
  expect(divergence.agreement).toMatchObject([
    { edge: 10, limit: expect.closeTo(10 + (2 * divergence.noise) / slope, 9) },
  ]);
  expect(divergence.agreement[0].statement).toBe('They agree up to x = 10.2.');
  expect(divergence.caveat).toMatch(/not proof/);
});

test.each([
  [['linear', 'spline'], 'They agree up to x = 18, where the check ends.'],
  [['linear', 'polynomial:degree=0'], 'They already disagree at the edge of the data, x = 9.'],
])('%j on a line: %s', async (methods, statement) => {
  expect((await compared(RAMP, undefined, { methods })).divergence.agreement[0].statement).toBe(statement);
});

test('the noise is found under a curve, and among several features', async () => {
  const normal = noise();
  const table = range(300)
    .map(() => ({ x: normal(), z: normal() }))
    .map((row) => ({ ...row, y: row.x * row.z + 0.3 * normal() }));
  for (const known of [noisy(300, Math.sin, 0.3), table]) {
    expect(await noiseLevel((await classified(known))[0], job)).toBeCloseTo(0.3, 1);
  }
});

test('with several features, every backtest row is outside the hull and one-feature methods say why not', async () => {
  const normal = noise();
  const known = range(100)
    .map(() => ({ x: normal(), z: normal() }))
    .map((row) => ({ ...row, y: row.x ** 2 + row.z }));
  const seen = [];
  const options = { methods: ['spline', 'tree'], onScore: ({ method }) => seen.push(method) };
  const { methods, queries } = await compared(known, [{ x: 0, z: 0 }], options);
  expect(methods[0]).toMatchObject({
    inside: null,
    beyond: null,
    problem: expect.stringContaining('one numeric'),
  });
  // Four edges lose a fifth of the rows each.
  expect(sum(methods[1].byRegime, ({ rows }) => rows)).toBe(100 + 4 * 20);
  expect(sum(methods[1].byDistance, ({ rows }) => rows)).toBeGreaterThanOrEqual(4 * 20);
  expect(queries[0]).toMatchObject({ values: { spline: null, tree: expect.any(Number) }, divergence: null });
  expect(seen.sort()).toEqual(['spline', 'tree']);
});

test('by default every quick method is scored, and divergence is among those that fit', async () => {
  const ahead = linspace(11, 20, 10);
  const { methods, divergence, queries } = await compared(noisy(40, Math.sin, 0.05), places(...ahead), {
    truth: 'sin(x)',
  });
  expect(methods.map(({ method }) => method)).toEqual(COMPARED_BY_DEFAULT);
  expect(divergence.methods).toContain('gp');
  expect(divergence.methods).not.toContain('pro-rata');
  const spline = methods.find(({ method }) => method === 'spline');
  expect(spline.beyond).toBeCloseTo(
    rmse(
      queries.map(({ values }) => values.spline),
      ahead.map(Math.sin),
    ),
    6,
  );
});

test.each([1, 2, 3])('%i known rows give scores or reasons, as plain JSON', async (count) => {
  const comparison = await compared(RAMP.slice(1, 1 + count), places(7), {});
  expect(JSON.parse(JSON.stringify(comparison))).toEqual(comparison);
  expect(comparison.queries[0].values['pro-rata']).toBe(7);
});
