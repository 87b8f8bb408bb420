import { range, sort } from 'd3-array';
import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { NearestRows } from '../../../src/core/geometry/nearest.js';
import { pointsFrom } from '../../../src/core/points.js';

const random = randomLcg(0.3);
const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);

const SHAPES = [
  [1, 1],
  [17, 1],
  [500, 2],
  [1000, 5],
  [700, 40],
];

test.each(SHAPES)('finds the nearest of %d rows in %d dimensions, as sorting them does', (count, dims) => {
  const draw = () => range(dims).map(() => 1e9 + 1e3 * random() ** 3);
  const rows = range(count).map(draw);
  const index = new NearestRows(pointsFrom(rows));
  for (const wanted of [1, 1, 1, 7, 60]) {
    const point = draw();
    const distance = (row) => Math.hypot(...rows[row].map((value, j) => value - point[j]));
    const expected = sort(range(count), distance);
    const { rows: found, distances } = index.find(point, wanted);
    expect([...found]).toEqual(expected.slice(0, wanted));
    distances.forEach((value, rank) => expect(value).toBeCloseTo(distance(expected[rank]), 2));
    expect([...index.find(point, wanted, expected[0]).rows]).toEqual(expected.slice(1, wanted + 1));
  }
});

test.each(SHAPES)('finds all of %d rows in %d dimensions that lie beyond a plane', (count, dims) => {
  const draw = () => range(dims).map(() => random() - 0.5);
  const rows = range(count).map(draw);
  const direction = Float64Array.from(draw());
  const expected = sort(range(count), (row) => -dot(rows[row], direction)).slice(0, 9);
  const index = new NearestRows(pointsFrom(rows));
  const found = index.searchBeyond(direction, dot(rows[expected.at(-1)], direction), 50);
  expect([...index.found.subarray(0, found)]).toEqual(expected);
});
