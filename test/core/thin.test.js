import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom, standardNormal } from '../../src/core/stats/random.ts';
import { thin } from '../../src/core/thin.ts';

const coordinates = fc.array(fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.integer({ min: 0, max: 3 })), {
  maxLength: 400,
  size: 'max',
});

test('it keeps at most the limit, in order, with the extremes of both axes', () => {
  fc.assert(
    fc.property(coordinates, (points) => {
      const axes = [0, 1].map((axis) => Float64Array.from(points, (point) => point[axis]));
      const kept = thin(...axes, 50);
      expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b));
      if (points.length <= 50) expect(kept).toHaveLength(points.length);
      else expect(kept.length).toBeLessThanOrEqual(50);
      for (const values of axes) {
        const left = kept.map((index) => values[index]);
        expect([Math.min(...left), Math.max(...left)]).toEqual([Math.min(...values), Math.max(...values)]);
      }
    }),
  );
});

test('a lone point in the middle of a ring survives', () => {
  const angles = Float64Array.from({ length: 50_000 }, (_, index) => index);
  const [xs, ys] = [Math.cos, Math.sin].map((wave) => angles.map(wave).with(777, 0));
  expect(thin(xs, ys)).toContain(777);
});

test('a dense middle still looks dense', () => {
  const normal = standardNormal(seededRandom());
  const [xs, ys] = [0, 1].map(() => Float64Array.from({ length: 50_000 }, normal));
  const kept = thin(xs, ys);
  // The unit disc holds 39% of the points, and 6% of the area that they cover.
  expect(kept.filter((index) => Math.hypot(xs[index], ys[index]) < 1).length / kept.length).toBeGreaterThan(
    0.25,
  );
});
