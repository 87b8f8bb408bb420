import { polygonArea, polygonHull } from 'd3-polygon';
import { describe, expect, test } from 'vitest';
import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { predict } from '../../../src/analysis/fits/predict.js';
import { findStudy } from '../../../src/analysis/study/find.js';
import { Classifier } from '../../../src/analysis/verdicts/classifier.js';
import { answerView } from '../../../src/analysis/views/answer.js';
import { recordAnswers } from '../../../src/analysis/views/record.js';
import { studyContext } from '../../../src/analysis/views/study-context.js';
import { Refusal } from '../../../src/core/refusal.js';
import { sourceFrom } from '../../../src/data/read.js';
import { csvText, gaussianRows } from '../../bench/harness.js';

function contextOf(names, rows, options = {}) {
  const study = findStudy(sourceFrom('data.csv', csvText(names, rows)), undefined, options);
  return studyContext(study, new Classifier(inlineEngine), { engine: inlineEngine });
}

/** Asks as the panel does, and checks that the answer loses nothing as JSON. */
async function ask(context, view, params = {}) {
  const result = await answerView(view, params, context);
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  return result;
}

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** t = x² at 0 to 10, with queries at 2.5 (row 12) and 13 (row 13). */
const parabola = () => contextOf(['x', 't'], [...upTo(11).map((x) => [x, x * x]), [2.5, null], [13, null]]);

/** t = a + 2b on the triangle a + b ≤ 10, in rows 1 to 66. The queries follow. */
function triangle(...queries) {
  const known = upTo(11).flatMap((a) => upTo(11 - a).map((b) => [a, b, a + 2 * b]));
  return contextOf(['a', 'b', 't'], [...known, ...queries.map((query) => [...query, null])]);
}

test('an unknown view is an error, whatever its name', async () => {
  await expect(answerView('constructor', {}, parabola())).rejects.toThrow('no view named');
});

describe('overview', () => {
  test('offers only methods that can work with the features', async () => {
    const names = async (context) => (await ask(context, 'overview')).methods.map(({ name }) => name);
    expect(await names(parabola())).toContain('spline');
    expect(await names(triangle([1, 1]))).not.toContain('spline');
  });

  test("leads with the study's own method", async () => {
    const context = contextOf(
      ['x', 't'],
      [
        [1, 1],
        [2, 4],
        [3, null],
      ],
      { method: 'polynomial:degree=1' },
    );
    const { offers } = await ask(context, 'overview');
    expect(offers.filter(({ name }) => name === 'polynomial')).toEqual([offers[0]]);
    expect(offers[0].options).toEqual({ degree: 1 });
  });

  test('gives the reason when there is no study, and does not hide a fault', async () => {
    const failing = (error) => ({
      study() {
        throw error;
      },
    });
    expect(await ask(failing(new Refusal('No rows.')), 'overview')).toEqual({ problem: 'No rows.' });
    await expect(ask(failing(new TypeError('A fault.')), 'overview')).rejects.toThrow('A fault.');
  });
});

describe('slice', () => {
  test('of one feature holds the data as its hull, and shows every query', async () => {
    const { hull, range, queries, through } = await ask(parabola(), 'slice');
    expect(hull).toEqual([[0, 10]]);
    expect(range[1]).toBeGreaterThan(13);
    expect(queries).toMatchObject({ rows: [12, 13], x: [2.5, 13] });
    expect(through).toBeUndefined();
  });

  test('is inside the hull only where the line is, not over the whole range of the feature', async () => {
    const { hull, through } = await ask(triangle([9, 3.5]), 'slice', { feature: 'a', queryRow: 67 });
    expect(through).toEqual({ side: 'query', row: 67, x: 9 });
    expect(hull[0][0]).toBe(0);
    expect(hull[0][1]).toBeLessThanOrEqual(6.5);
    expect(hull[0][1]).toBeGreaterThan(6.47);
  });

  test('opens on the query that strays most, along the feature to blame', async () => {
    const slice = await ask(triangle([1, 1], [25, 1], [1, 11]), 'slice');
    expect(slice).toMatchObject({ feature: 'a', through: { row: 68 } });
  });

  test('passes over a selection that is no query, or that cannot be read', async () => {
    const context = triangle([1, 1], ['1..', 2]);
    for (const queryRow of [3, 68]) expect((await ask(context, 'slice', { queryRow })).through.row).toBe(67);
  });

  test('says when a feature cannot move alone', async () => {
    const mixtures = upTo(11).flatMap((a) => upTo(11 - a).map((b) => [a, b, 10 - a - b, a * b]));
    const context = contextOf(['a', 'b', 'c', 't'], [...mixtures, [3, 3, 4, null]]);
    expect((await ask(context, 'slice', { feature: 'a' })).offSubspace).toBe(true);
  });

  test('along a category shades the levels that support the query', async () => {
    const rows = upTo(10).flatMap((x) => [
      ['high', x + 100, 1],
      ['low', x, 2],
    ]);
    const context = contextOf(['kind', 'x', 't'], [...rows, ['low', 4.5, null]]);
    expect((await ask(context, 'slice', { feature: 'kind' })).hull).toEqual([[0.5, 1.5]]);
  });

  test('is not flattened by one wild query', async () => {
    const context = contextOf(['x', 't'], [...upTo(11).map((x) => [x, x]), [1e9, null]]);
    expect((await ask(context, 'slice')).range[1]).toBeLessThan(20);
  });

  test('thins many rows but keeps a spike, and shows more within a zoom', async () => {
    const rows = upTo(9000).map((x) => [x, x === 4321 ? 99 : Math.sin(x)]);
    const context = contextOf(['x', 't'], [...rows, [9001, null]]);
    const whole = await ask(context, 'slice');
    expect(whole.known.rows.length).toBeLessThanOrEqual(2000);
    expect(whole.known.rows).toContain(4322);
    expect((await ask(context, 'slice', { within: [100, 599] })).known.rows).toHaveLength(500);
  });
});

describe('curve', () => {
  const place = { feature: 'x', range: [-1, 14] };

  test('follows the closed form, and answers each query', async () => {
    const { x, value, queries } = await ask(parabola(), 'curve', { spec: 'polynomial:degree=2', ...place });
    x.forEach((at, index) => expect(value[index]).toBeCloseTo(at * at, 8));
    expect(queries.value).toEqual([expect.closeTo(6.25, 8), expect.closeTo(169, 8)]);
  });

  test('holds the other features at the query', async () => {
    const params = { spec: 'polynomial:degree=1', feature: 'a', queryRow: 67, range: [0, 12] };
    const { x, value } = await ask(triangle([9, 3.5]), 'curve', params);
    x.forEach((a, index) => expect(value[index]).toBeCloseTo(a + 7, 8));
  });

  test('gives a query with a missing feature the interval that predict does', async () => {
    const [context, method] = [triangle([3, null]), 'polynomial:degree=1'];
    const { queries } = await ask(context, 'curve', {
      spec: method,
      feature: 'a',
      queryRow: 67,
      range: [0, 12],
    });
    const [{ lower, upper }] = (
      await predict(context.study(), await context.verdicts(), { method }, context.job)
    ).queries;
    expect(upper - lower).toBeGreaterThan(1);
    expect([queries.lower, queries.upper]).toEqual([[expect.closeTo(lower, 9)], [expect.closeTo(upper, 9)]]);
  });

  test('knows nothing past the cut-off, and is scored there', async () => {
    const { queries, hidden, extent } = await ask(parabola(), 'curve', {
      spec: 'linear',
      ...place,
      cutoff: 8.5,
    });
    // The line through (7, 49) and (8, 64) misses 81 by 2, and 100 by 6.
    expect(queries.value[1]).toBeCloseTo(64 + 5 * 15);
    expect(hidden).toEqual({ rows: 2, error: expect.closeTo(Math.sqrt(20)) });
    expect(extent).toEqual([0, 8]);
  });

  test('is refused with the reason when the method cannot apply', async () => {
    await expect(ask(parabola(), 'curve', { spec: 'polynomial:degree=20', ...place })).rejects.toThrow(
      Refusal,
    );
  });

  test('fans over a parameter, and names the value that could not be fitted', async () => {
    const { x, members, problem } = await ask(parabola(), 'fan', {
      spec: 'polynomial',
      ...place,
      parameter: 'degree',
      cutoff: 6,
    });
    expect(members.map(({ label }) => label)).toEqual(['degree 1', 'degree 2', 'degree 3', 'degree 5']);
    expect(members[1].value.at(-1)).toBeCloseTo(x.at(-1) ** 2);
    expect(problem).toMatch('degree 9');
  });

  test('fans over resamples that differ, and that repeat', async () => {
    const params = { spec: 'polynomial:degree=1', ...place };
    const fan = await ask(parabola(), 'fan', params);
    expect(new Set(fan.members.map(({ value }) => value.at(-1))).size).toBeGreaterThan(8);
    expect(await ask(parabola(), 'fan', params)).toEqual(fan);
  });
});

describe('map', () => {
  test("the outline is all the known rows' hull, although few are drawn", async () => {
    const rows = gaussianRows(6000, 2).map(([a, b]) =>
      [a, b].map((value) => Math.round((1e6 * value) / Math.hypot(a, b))),
    );
    const context = contextOf(['a', 'b', 't'], [...rows.map((row) => [...row, 1]), [0, 0, null]]);
    const { outline, known } = await ask(context, 'projection', { x: 'a', y: 'b' });
    expect(known.rows.length).toBeLessThanOrEqual(2000);
    expect(polygonArea(outline)).toBe(polygonArea(polygonHull(rows)));
  });

  test('counts the extrapolations that a projection hides', async () => {
    const corners = [
      [0, 0, 0],
      [9, 0, 0],
      [0, 9, 0],
      [0, 0, 9],
    ];
    const queries = [
      [1, 1, 1],
      [3, 3, 8],
      [0, 3, 8],
      [8, 8, 1],
    ];
    const context = contextOf(
      ['a', 'b', 'c', 't'],
      [...corners.map((row) => [...row, 1]), ...queries.map((row) => [...row, null])],
    );
    expect((await ask(context, 'projection', { x: 'a', y: 'b' })).hidden).toBe(2);
  });

  test('past the limit, the list keeps the farthest queries', async () => {
    const queries = upTo(20_010).map((index) => [index < 20_000 ? 0.5 : 100 + index, null]);
    const { queries: listed, count } = await ask(
      contextOf(['x', 't'], [[0, 0], [1, 1], [2, 4], ...queries]),
      'queries',
    );
    expect([listed.length, count]).toEqual([20_000, 20_010]);
    expect(listed.filter(({ regime }) => regime === 'extrapolation')).toHaveLength(10);
  });

  test('a query is explained with its cells as written, and another row is not', async () => {
    const context = triangle([25, 0]);
    const { cells, flags } = await ask(context, 'queryDetail', { queryRow: 67 });
    expect(cells[0]).toEqual({ name: 'a', text: '25', blamed: true });
    expect(flags.map(({ flag }) => flag)).toContain('out-of-range');
    expect(await ask(context, 'queryDetail', { queryRow: 1 })).toBeNull();
  });
});

test('a recording holds the chosen methods on each slice, and a refusal in place of a curve', async () => {
  const answers = await recordAnswers(triangle([9, 3.5]), ['polynomial:degree=1', 'spline']);
  const curves = answers.filter(({ view }) => view === 'curve');
  expect(curves.map(({ params, failure }) => [params.spec, params.feature, Boolean(failure)]).sort()).toEqual(
    [
      ['polynomial:degree=1', 'a', false],
      ['polynomial:degree=1', 'b', false],
      ['spline', 'a', true],
      ['spline', 'b', true],
    ],
  );
});
