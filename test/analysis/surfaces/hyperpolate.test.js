import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { hyperpolate } from '../../../src/analysis/surfaces/hyperpolate.js';
import { surface } from '../../../src/analysis/surfaces/views.js';
import { seededRandom } from '../../../src/core/stats/random.js';
import { studyOf } from '../../../src/library/data.js';
import { SURFACES, draw, relativeError } from '../../bench/surface-cases.js';

const SLOW = { timeout: 60_000 };
const job = { engine: inlineEngine };
const study = (known, queries, options) => studyOf(known, queries, { target: 'z', ...options });
const valuesOf = ({ queries }) => queries.map(({ value }) => value);
const close = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

const XS = range(-10, 10.5, 0.5);
const sliceOf = (height, y) => XS.map((x) => ({ x, y, z: height(x, y) }));
const CONE = study(sliceOf(Math.hypot, 3.5), [
  { x: 6, y: 8 },
  { x: 0, y: -1 },
]);

describe('the lift', SLOW, () => {
  test.each(['sombrero', 'ringing', 'slanted cone'])('recovers the %s through noise', async (name) => {
    const { known, queries, truths } = draw(
      SURFACES.find((each) => each.name === name),
      { noise: 0.01 },
    );
    const result = await hyperpolate(study(known, queries), {}, job);
    expect([result.evidence, result.answer]).toEqual([true, 'conjecture']);
    expect(relativeError(valuesOf(result), truths)).toBeLessThan(0.02);
  });

  test('calls a surface a conjecture, and names a measurement that sets it apart', async () => {
    const { summary, candidates, next, queries } = await hyperpolate(CONE, {}, job);
    expect(summary).toMatch(/^Conjecture: z = sqrt\(x\^2 \+ y\^2\)/);
    expect(candidates.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 12);
    expect(candidates.filter(({ lifted }) => !lifted)).toHaveLength(1);
    expect(next.expected[0]).toBeCloseTo(Math.hypot(...next.at.map(({ value }) => value)), 6);
    expect(Math.abs(next.expected[0] - next.expected[1])).toBeGreaterThan(1);
    expect(queries[0]).toMatchObject({ row: 1, value: expect.closeTo(10, 6) });
  });

  test('a wider level takes in the rival candidates', async () => {
    const [{ lower }] = (await hyperpolate(CONE, { level: 0.999999 }, job)).queries;
    expect(lower).toBeLessThanOrEqual(Math.hypot(6, 3.5));
  });

  test('mirror images tie along a new dimension, unless the slice is placed on it', async () => {
    const curve = study(
      XS.map((x) => ({ x, z: Math.hypot(x, 3.5) })),
      [{ x: 0, y: 1 }],
    );
    const { evidence, candidates, queries } = await hyperpolate(curve, { newDimension: { name: 'y' } }, job);
    expect(evidence).toBe(true);
    expect(candidates[0].weight).toBe(candidates[1].weight);
    expect([queries[0].lower, queries[0].upper]).toEqual(close([2.5, 4.5]));
    const placed = await hyperpolate(curve, { newDimension: { name: 'y', at: 3.5 } }, job);
    expect(valuesOf(placed)).toEqual(close([1]));
    await expect(hyperpolate(curve, { newDimension: { name: 'X' } }, job)).rejects.toThrow(
      /already a column/,
    );
  });

  test('rows off the slice reveal a surface that the slice hides', async () => {
    const height = (x, y) => 1.37 * y * Math.sin(x / 2);
    const [known, queries] = [sliceOf(height, 2.9), [{ x: 3, y: 7 }]];
    expect((await hyperpolate(study(known, queries), {}, job)).evidence).toBe(false);
    const off = [
      [2, 4],
      [-5, 1.5],
    ].map(([x, y]) => ({ x, y, z: height(x, y) }));
    const result = await hyperpolate(study([...known, ...off], queries), {}, job);
    expect([result.evidence, result.slice, ...valuesOf(result)]).toEqual([
      true,
      'y = 2.9',
      ...close([height(3, 7)]),
    ]);
  });

  test('one row off the slice can refute a conjecture', async () => {
    const known = [...sliceOf(Math.hypot, 3.5), { x: 1, y: 9, z: Math.hypot(1, 3.5) }];
    expect((await hyperpolate(study(known, [{ x: 0, y: 1 }]), {}, job)).evidence).toBe(false);
  });
});

describe('without evidence', SLOW, () => {
  const parabola = study(
    sliceOf((x) => 0.37 * x * x + 1.9, 6.1),
    [
      { x: 2.1, y: 1 },
      { x: null, y: 1 },
    ],
  );
  const curve = (x) => 0.37 * x * x + 1.9;

  test('the answer is an extrusion, labelled so, with no interval', async () => {
    const { evidence, summary, queries } = await hyperpolate(parabola, {}, job);
    expect(evidence).toBe(false);
    expect(summary).toMatch(/^No evidence.*extrusion/);
    expect(queries).toEqual([
      { row: 1, value: expect.closeTo(curve(2.1), 6), lower: null, upper: null },
      { row: 2, value: null, lower: null, upper: null, remark: 'A feature is missing.' },
    ]);
  });

  test.each([
    ['nearest', curve(2)],
    ['additive', curve(2.1) + curve(1) - curve(6.1)],
  ])('the %s baseline can be chosen', async (baseline, expected) => {
    expect(valuesOf(await hyperpolate(parabola, { baseline }, job))[0]).toBeCloseTo(expected, 6);
  });

  test('rows that follow no formula have no candidates', async () => {
    const random = seededRandom();
    const known = range(16).map((x) => ({ x, y: 28, z: 50 + 10 * random() }));
    const result = await hyperpolate(
      study(known, [
        { x: 3.5, y: 90 },
        { x: 3.5, y: 28 },
      ]),
      {},
      job,
    );
    expect([result.evidence, result.candidates, result.next]).toEqual([false, [], null]);
    expect(valuesOf(result)[0]).toBe(valuesOf(result)[1]);
    expect(Math.abs(valuesOf(result)[0] - 55)).toBeLessThan(6);
  });
});

test('a stopped search keeps what it found, and says so', SLOW, async () => {
  const stop = new AbortController();
  const onProgress = (share) => share > 0 && stop.abort();
  const fresh = study(sliceOf(Math.hypot, 3.5), [{ x: 0, y: 1 }]);
  const result = await hyperpolate(fresh, {}, { ...job, signal: stop.signal, onProgress });
  expect([result.complete, result.candidates[0].formula]).toEqual([false, 'sqrt(x^2 + 12.25)']);
  expect(result.notes[0]).toMatch(/stopped/);
});

test('the view is plain JSON, filled in as candidates are found', SLOW, async () => {
  const fresh = study(sliceOf(Math.hypot, 3.5), [{ x: 6, y: 8 }]);
  const partials = [];
  const view = await surface({ study: () => fresh, job, publish: (partial) => partials.push(partial) }, {});
  expect(JSON.parse(JSON.stringify(view))).toEqual(view);
  expect(partials.length).toBeGreaterThan(1);
  expect([...partials, view].map(({ complete }) => complete)).toEqual([...partials.map(() => false), true]);
  const { x, y, grids, baselines } = view;
  expect(grids[0]).toEqual(
    close(
      y.values.flatMap((up) => x.values.map((across) => Math.hypot(across, up))),
      3,
    ),
  );
  expect(baselines.map(({ name }) => name)).toEqual(['curve', 'nearest', 'additive']);
  expect(view.asked).toEqual([{ row: 1, x: 6, y: 8, value: expect.closeTo(10, 6) }]);
});
