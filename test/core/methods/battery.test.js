// One battery for every registered method. A method's tags choose the checks that apply to it.
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { METHODS } from '../../../src/core/methods/registry.js';
import { formatSpec, parseSpec } from '../../../src/core/methods/spec.js';
import { Refusal } from '../../../src/core/refusal.js';
import { expectNear, fit, noise, rmse, toPoints } from './samples.js';

const normal = noise(7);
const X = range(24).map((i) => 1 + 0.4 * i + 0.08 * normal());
const Y = X.map((x) => 3 + Math.sin(x) + 0.2 * x + 0.05 * normal());
const QUERIES = [0.5, 2.345, 6.789, 9.87, 10.5, 11];
const TABLE = range(40).map(() => [normal(), 10 * normal(), normal()]);
const TABLE_TARGETS = TABLE.map(([a, b, c]) => 2 * a + 0.1 * b + c * c + 0.05 * normal());

/** Gives the values, or undefined after a refusal. Either way, nothing may be left unexplained. */
function valuesOrReason(name, rows, targets, queries) {
  let prediction;
  try {
    prediction = fit(name, rows, targets).band(queries);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.message).toMatch(/\w+ \w+.*\.$/);
    return undefined;
  }
  expect(prediction.value).toHaveLength(queries.length);
  prediction.value.forEach((value, i) => {
    if (!Number.isFinite(value)) expect(prediction.remarks.get(i)).toBeTruthy();
    expect(prediction.lower?.[i] > value || prediction.upper?.[i] < value).toBe(false);
  });
  return [...prediction.value];
}

describe.each(METHODS)('$name', ({ name, tags, parameters, slow }) => {
  const claims = (tag) => test.runIf(tags.includes(tag));
  let fitted;
  const base = () => (fitted ??= fit(name, X, Y));

  test('repeats exactly, and leaves its inputs alone', () => {
    const again = fit(name, X, Y);
    const queries = toPoints(QUERIES);
    expect(again.band(QUERIES)).toEqual(base().band(QUERIES));
    expect([[...again.sample.points.values], [...again.sample.targets], [...queries.values]]).toEqual([
      X,
      Y,
      QUERIES,
    ]);
  });

  test('predicts a row alone as it does in a batch', () => {
    const { value, upper } = base().band(QUERIES);
    const alone = QUERIES.map((query) => base().band([query]));
    expectNear(
      alone.map((one) => one.value[0]),
      [...value],
      1e-12,
    );
    expectNear(
      alone.map((one) => one.upper?.[0] ?? NaN),
      QUERIES.map((_, i) => upper?.[i] ?? NaN),
      1e-12,
    );
    expect(base().at([])).toEqual([]);
  });

  test('refuses no rows, NaN and infinity', () => {
    expect(() => fit(name, [], [])).toThrow(Refusal);
    expect(() => fit(name, X.with(3, NaN), Y)).toThrow(/finite/);
    expect(() => fit(name, X, Y.with(3, Infinity))).toThrow(/finite/);
  });

  test('explains a query that is not a number, and still answers the others', () => {
    const { value, remarks } = base().band([NaN, 9.87, Infinity]);
    expect([...value]).toEqual([NaN, base().at([9.87])[0], NaN]);
    expect(remarks.get(0)).toMatch(/missing/);
  });

  test.each([
    ['one row', [2], [5]],
    ['two rows', [1, 2], [3, 5]],
    ['three rows', [1, 2, 4], [3, 5, 4]],
    ['one x', [2, 2, 2, 2, 2, 2], [1, 2, 3, 4, 5, 6]],
    ['two values of x', [1, 2, 1, 2, 1, 2], [1, 2, 3, 4, 5, 6]],
    ['duplicate rows', [...X, ...X], [...Y, ...Y]],
    ['huge numbers', X.map((x) => x * 1e100), Y.map((y) => y * 1e100)],
    ['tiny numbers', X.map((x) => x * 1e-100), Y.map((y) => y * 1e-100)],
  ])('gives a result or a reason for %s', (_, rows, targets) => {
    valuesOrReason(name, rows, targets, [rows.at(-1), 1.5 * rows[0], 3 * rows.at(-1), 1e300]);
  });

  test('gives a result or a reason for rows in a flat', () => {
    const rows = TABLE.map(([a, b]) => [a, b, a + b]);
    const values = valuesOrReason(
      name,
      rows,
      rows.map(([a]) => a),
      rows,
    );
    if (values)
      expect(
        rmse(
          values,
          rows.map(([a]) => a),
        ),
      ).toBeLessThan(0.3);
  });

  test('finds a constant target at the last row', () => {
    const values = valuesOrReason(
      name,
      X,
      X.map(() => 4.2),
      [X.at(-1)],
    );
    if (values) expectNear(values, [4.2], 1e-9);
  });

  test('ignores a constant column', () => {
    const widen = (x) => [7, x];
    expect(fit(name, X.map(widen), Y).at(QUERIES.map(widen))).toEqual(base().at(QUERIES));
  });

  test('obeys bounds', () => {
    const {
      value,
      lower = value,
      upper = value,
    } = fit(name, X, Y, { bounds: [3.5, 4.5] }).band([...QUERIES, 30]);
    expect([...value, ...lower, ...upper].filter((y) => y < 3.5 || y > 4.5)).toEqual([]);
  });

  test.skipIf(slow)('takes every choice and fan value that it declares', () => {
    for (const [key, { type, choices, fan = [] }] of Object.entries(parameters)) {
      for (const value of type === 'boolean' ? [true, false] : (choices ?? fan)) {
        const spec = `${name}:${key}=${value}`;
        expect(formatSpec(parseSpec(spec))).toBe(spec);
        valuesOrReason(spec, X, Y, QUERIES);
      }
    }
  });

  test(tags.includes('multivariate') ? 'learns from several features' : 'refuses several features', () => {
    const error = () => rmse(fit(name, TABLE, TABLE_TARGETS).at(TABLE), TABLE_TARGETS);
    if (tags.includes('multivariate')) expect(error()).toBeLessThan(1);
    else expect(error).toThrow(/one numeric feature/);
  });

  claims('passes-through-data')('passes through the data', () => {
    expectNear(base().at(X), Y, 1e-9);
  });

  claims('ignores-units')('ignores units and offsets', () => {
    const toTimestamp = (x) => 1.7e9 + 86_400 * x;
    const values = fit(
      name,
      X.map(toTimestamp),
      Y.map((y) => 1000 * y),
    ).at(QUERIES.map(toTimestamp));
    expectNear(
      values.map((value) => value / 1000),
      base().at(QUERIES),
      1e-4,
    );
  });

  claims('ignores-row-order')('ignores row order', () => {
    const scramble = (values) => values.map((_, i) => values[(7 * i + 3) % values.length]);
    expectNear(fit(name, scramble(X), scramble(Y)).at(QUERIES), base().at(QUERIES), 1e-6);
  });

  claims('interval')('has an interval that widens with the level', () => {
    const [narrow, wide] = [0.5, 0.9].map((level) => base().band([10.5], level));
    expect(wide.lower[0]).toBeLessThan(narrow.lower[0]);
    expect(narrow.lower[0]).toBeLessThan(narrow.upper[0]);
    expect(narrow.upper[0]).toBeLessThan(wide.upper[0]);
  });

  claims('obeys-period')('carries a stated period on past the data', () => {
    const cycle = (x) => 10 + Math.sin((2 * Math.PI * x) / 7) + 0.5 * Math.cos((4 * Math.PI * x) / 7);
    const jitter = noise(3);
    const { at } = fit(name, range(42), (x) => cycle(x) + 0.02 * jitter(), { period: 7 });
    expect(rmse(at(range(42, 56)), range(42, 56).map(cycle))).toBeLessThan(0.15);
  });
});
