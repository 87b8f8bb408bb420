import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { evaluate } from '../../../src/core/formula/evaluate.js';
import { parseFormula } from '../../../src/core/formula/parse.js';
import { toText } from '../../../src/core/formula/print.js';
import { searchFormulas } from '../../../src/core/formula/search/search.js';
import { pointsFrom } from '../../../src/core/points.js';
import { seededRandom, standardNormal } from '../../../src/core/stats/random.js';

const NAMES = ['x', 'y', 'w'];
const SLOW = { timeout: 60_000 };

function scatter(count, dims, low, high) {
  const random = seededRandom(count);
  return pointsFrom(range(count).map(() => range(dims).map(() => low + (high - low) * random())));
}

test.each([
  ['3.7*exp(-x/2.9)*cos(2.2*x)', 1],
  ['x*y/(x + 1.3*y)', 2],
  ['w*sqrt(x^2 + y^2)/pi', 3],
])('recovers %s well past the rows', SLOW, (text, dims) => {
  const truth = parseFormula(text, NAMES);
  const [points, beyond] = [scatter(80, dims, 1, 6), scatter(20, dims, 6, 12)];
  const { fits, adequate } = searchFormulas({ points, targets: evaluate(truth, points) });
  expect(adequate).toBe(true);
  expect([...evaluate(fits[0].formula, beyond)]).toEqual(
    [...evaluate(truth, beyond)].map((value) => expect.closeTo(value, 7)),
  );
});

test('sees through noise, and rounds the constants that are round', SLOW, () => {
  const points = scatter(120, 1, 0, 5);
  const normal = standardNormal(seededRandom());
  const { fits, adequate } = searchFormulas({
    points,
    targets: points.values.map((x) => x ** 2 / 2 + 0.05 * normal()),
  });
  expect([toText(fits[0].formula, NAMES), adequate]).toEqual(['x^2/2', true]);
  expect(fits[0].error).toBeCloseTo(0.05, 1);
});

test('finds nothing in noise, and says so', SLOW, () => {
  const points = scatter(60, 1, 0, 5);
  const normal = standardNormal(seededRandom());
  const shares = [];
  const onProgress = (share) => shares.push(share);
  const { fits, adequate } = searchFormulas(
    { points, targets: points.values.map(() => 7 + normal()) },
    { effort: 0.1, onProgress },
  );
  expect([toText(fits[0].formula, NAMES), adequate]).toEqual(['7', false]);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.length).toBeGreaterThan(1);
});
