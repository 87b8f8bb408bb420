import { expect, test } from 'vitest';
import { check, gaussian } from './helpers.js';

const CLUSTERS = gaussian(200, 2).map(([x, y], row) => [x + 30 * (row % 2), y]);

test.each(['lerp', 'geodesic'])('a stray row hides neither a void nor neighbours from %s', async (kind) => {
  const clean = await check(CLUSTERS, { kind });
  const strayed = await check([[1e12, 0], ...CLUSTERS], { kind, from: 2, to: 3 });
  const nearest = ({ steps }, first) => steps[0].nearest.map(({ row }) => row - first);
  expect(nearest(strayed, 2)).toEqual(nearest(clean, 1));
  expect(strayed.verdict.voids).toHaveLength(1);
  expect(strayed.verdict.crossing.width).toBeCloseTo(clean.verdict.crossing.width, 9);
});

test('rows that repeat but for rounding error still have a route', async () => {
  const places = gaussian(20, 2);
  const rows = gaussian(400, 2).map((jitter, row) =>
    places[row % 20].map((x, dim) => x + 1e-14 * jitter[dim]),
  );
  const { steps } = await check(rows, { kind: 'geodesic' });
  expect(steps.flatMap(({ point, density }) => [...point, density]).every(Number.isFinite)).toBe(true);
});
