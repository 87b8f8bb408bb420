import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combine, distance, norm } from '../../../src/core/linalg/vector.js';
import { nlerp, planeOf, slerp } from '../../../src/core/paths/curves.js';
import { angleBetween, withNorm } from '../../../src/core/paths/vector.js';
import { pointsFrom } from '../../../src/core/points.js';

const vector = fc
  .array(fc.integer({ min: -1000, max: 1000 }), { minLength: 5, maxLength: 5 })
  .filter((values) => values.some(Boolean))
  .map((values) => Float64Array.from(values, (value) => value / 7));
const share = fc.integer({ min: 0, max: 100 }).map((hundredths) => hundredths / 100);
const between = (curve, a, b) => curve(a, b, planeOf(a, b, pointsFrom([a, b])));

test('slerp turns at a steady rate, on the shorter arc, and blends the norms', () => {
  fc.assert(
    fc.property(vector, vector, share, (a, b, t) => {
      const point = between(slerp, a, b)(t);
      expect(angleBetween(a, point)).toBeCloseTo(t * angleBetween(a, b), 8);
      expect(angleBetween(point, b)).toBeCloseTo((1 - t) * angleBetween(a, b), 8);
      expect(norm(point)).toBeCloseTo((1 - t) * norm(a) + t * norm(b), 8);
    }),
  );
});

test('between unit vectors, nlerp is lerp made unit again', () => {
  const direction = vector.map((values) => withNorm(values, 1));
  fc.assert(
    fc.property(direction, direction, share, (a, b, t) => {
      fc.pre(angleBetween(a, b) < 3.14);
      expect(distance(between(nlerp, a, b)(t), withNorm(combine(1 - t, a, t, b), 1))).toBeLessThan(1e-9);
    }),
  );
});

test('equal, parallel and opposite vectors, exactly or nearly, keep their norm and arrive', () => {
  const nudge = fc.constantFrom(0, 1e-16, 1e-12, 1e-8, 1e-6);
  const factor = fc.constantFrom(1, 3, -1, -0.5);
  fc.assert(
    fc.property(vector, vector, factor, nudge, share, (a, other, times, size, t) => {
      const b = combine(times, a, size, other);
      for (const curve of [slerp, nlerp].map((kind) => between(kind, a, b))) {
        expect(norm(curve(t)) / ((1 - t) * norm(a) + t * norm(b))).toBeCloseTo(1, 9);
        expect(distance(curve(1 - 1e-9), b) / norm(b)).toBeLessThan(1e-6);
      }
    }),
  );
});

test('between opposite vectors, slerp turns towards the other rows', () => {
  const [a, b, other] = [
    [1, 0, 0],
    [-1, 0, 0],
    [0.6, 0, 0.8],
  ].map((row) => Float64Array.from(row));
  const middle = slerp(a, b, planeOf(a, b, pointsFrom([a, b, other])))(0.5);
  expect(distance(middle, Float64Array.of(0, 0, 1))).toBeLessThan(1e-12);
});
