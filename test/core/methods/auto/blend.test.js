import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { blend } from '../../../../src/core/methods/auto/blend.js';
import { audit } from '../../../../src/core/methods/auto/audit.js';
import { smooth } from '../../../../src/core/methods/auto/series/smoother.js';
import { trimmedMean } from '../../../../src/core/methods/auto/trimmed-mean.js';
import { cubicSpline } from '../../../../src/core/methods/shared/cubic-spline.js';
import { expectNear, noise } from '../samples.js';

const BELIEFS = { priors: [1, 1], growth: 0.5, sharpness: 0.05 };

/** Trials whose truth is 0, at distances 1, 2, 4 and so on up to 32. */
const trialsOf = (valuesAt) =>
  range(3000).map((i) => {
    const [distance, fold] = [2 ** (i % 6), Math.floor(i / 1000)];
    return {
      distance,
      values: Float64Array.from(valuesAt(distance, fold)),
      unit: 1,
      truth: 0,
      weight: 1,
      fold,
    };
  });

test('weight goes to the member that is better at the distance', () => {
  const jitter = noise();
  const { weights } = blend(
    trialsOf((distance) => [distance * jitter(), 6 * jitter()]),
    BELIEFS,
  );
  expect(weights(1)[0]).toBeGreaterThan(0.95);
  expect(weights(32)[1]).toBeGreaterThan(0.95);
});

test('the interval recovers normal errors that grow as the root of the distance', () => {
  const jitter = noise();
  const { estimate, reach } = blend(
    trialsOf((distance) => Array(2).fill(Math.sqrt(distance) * jitter())),
    BELIEFS,
  );
  for (const distance of [1, 9, 100]) {
    const { scale } = estimate({ distance, values: new Float64Array(2), unit: 1 });
    expect((reach(0.9) * scale) / (1.645 * Math.sqrt(distance))).toBeCloseTo(1, 0.6);
  }
});

test('an audit shows the shortfall when some backtests are unlike the others', () => {
  const jitter = noise();
  const coverage = (last) =>
    audit(
      trialsOf((_, fold) => Array(2).fill((fold === 2 ? last : 1) * jitter())),
      BELIEFS,
    ).coverage(0.9);
  expect(coverage(1)).toBeCloseTo(0.9, 1.5);
  expect(coverage(10)).toBeLessThan(0.75);
});

test('a lightly weighted member cannot move the value by exploding', () => {
  const weights = Float64Array.of(0.05, 0.45, 0.45, 0.05, 0.5);
  expect(trimmedMean(Float64Array.of(-1e300, 1, 3, 1e9, NaN), weights).value).toBeCloseTo(2, 9);
});

test('the smoother runs from the natural spline to the least-squares line', () => {
  const x = Float64Array.of(0, 1, 1.5, 4, 5);
  const history = { x, y: Float64Array.of(0, 2, 1, 3, 4), step: 1 };
  const at = [0.3, 1.2, 3, 4.9];
  const smoothed = (width) =>
    at.map(
      smooth(
        history,
        x.map(() => 1),
        'slope',
        width,
      ),
    );
  expectNear(smoothed(0.1), at.map(cubicSpline(x, history.y, 'natural')), 1e-2);
  expectNear(
    smoothed(1e3),
    at.map((t) => 2 + (12.5 / 17.8) * (t - 2.3)),
    1e-5,
  );
});
