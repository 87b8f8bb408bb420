import { mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/core/stats/random.js';
import { expectNear, fit, noise, rmse } from '../samples.js';
import { held, wave, widths } from './measure.js';

/** Rows with every feature between 1 and 3. */
function box(count, dims, seed = 1) {
  const random = seededRandom(seed);
  return range(count).map(() => range(dims).map(() => 1 + 2 * random()));
}

function noisy(truth, deviation, seed) {
  const jitter = noise(seed);
  return (row) => truth(row) + deviation * jitter();
}

test.each([
  ['auto', 'a linear table', ([a, b, c]) => 2 * a - 3 * b + c],
  ['auto', 'a power law', ([a, b, c]) => (a * b) / c ** 2],
  ['auto', 'a product', ([a, b, c]) => (a - 2) * (b - 2) + c],
  ['ridge-trees', 'a linear table', ([a, b, c]) => 2 * a - 3 * b + c],
])('%s is exact far outside %s', (method, _, truth) => {
  const queries = [
    [9, 2, 2],
    [0.2, 6, 5],
  ];
  expectNear(fit(method, box(60, 3), truth).at(queries), queries.map(truth), 1e-5);
});

test('follows a smooth surface, whatever an idle column does', () => {
  const truth = ([a, b]) => Math.sin(3 * a) * Math.cos(b);
  const queries = box(50, 3, 2);
  expect(rmse(fit('auto', box(150, 3), truth).at(queries), queries.map(truth))).toBeLessThan(0.01);
});

test('intervals hold the stated share inside and beyond the rows, widen, and say where they are untested', () => {
  const truth = ([a, b, c]) => 3 * Math.tanh(2 * (a - 2)) + b * c + (c > 2);
  const { band, notes } = fit('auto', box(500, 4), noisy(truth, 0.3, 1));
  const inside = box(1000, 4, 2);
  expect(held(band(inside), inside.map(noisy(truth, 0.3, 2)))).toBeCloseTo(0.9, 1);
  const beyond = inside.map((row, i) => row.with(i % 3, 3 + 0.15 * (row[i % 3] - 1)));
  expect(held(band(beyond), beyond.map(noisy(truth, 0.3, 3)))).toBeGreaterThan(0.85);

  const outward = band([2, 3.2, 5, 20].map((b) => [2, b, 2.5, 2]));
  expect(widths(outward)).toEqual(widths(outward).sort((a, b) => a - b));
  expect([...outward.remarks.keys()]).toEqual([2, 3]);
  expect(notes).toMatch(/Out of range, the answer rests on .* ends of columns .* held \d+%/);
});

test('carries a season on along the time column of a table with categories', () => {
  const rows = (days) =>
    days.flatMap((day) => range(3).map((shop) => [day, ...range(3).map((k) => +(k === shop)), 7]));
  const truth = ([day, first, second]) => day / 20 + 4 * first - 2 * second + 3 * wave(day, 7);
  const { at, notes } = fit('auto', rows(range(70)), noisy(truth, 0.2, 1));
  const queries = rows(range(70, 90));
  expect(rmse(at(queries), queries.map(truth))).toBeLessThan(0.25);
  expect(notes).toMatch(/a period of 7 units of x1/);
});

test('stays honest with more columns than rows, and says that it left some out', () => {
  const measure = noisy(([a]) => 4 * a, 1, 1);
  const { band, notes } = fit('auto', box(60, 150), measure);
  const queries = box(200, 150, 2);
  expect(held(band(queries), queries.map(measure))).toBeGreaterThan(0.8);
  expect(notes).toMatch(/Approximate: it uses the 128 of 150 features/);
});

test('gives a value but no interval from two rows', () => {
  const { value, lower, remarks } = fit(
    'auto',
    [
      [0, 0],
      [2, 4],
    ],
    [-1, 3],
  ).band([[1, 2]]);
  expect(value[0]).toBeCloseTo(1, 0);
  expect(lower[0]).toBeNaN();
  expect(remarks.get(0)).toMatch(/Too few known rows/);
});

test.each([1, 3])('reports progress that only rises, with %i features', (dims) => {
  const shares = [];
  fit(
    'auto',
    box(80, dims),
    noisy((row) => mean(row), 0.1, 1),
    { progress: (share) => shares.push(share) },
  );
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeGreaterThan(0.8);
  expect(shares.at(-1)).toBeLessThanOrEqual(1);
});
