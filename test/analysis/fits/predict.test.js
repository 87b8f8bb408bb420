import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { predict, valuesAt } from '../../../src/analysis/fits/predict.js';
import { noise, toPoints } from '../../core/methods/samples.js';
import { classified, curve, job, places } from './helpers.js';

const predicted = async (known, queries, options) =>
  predict(...(await classified(known, queries, options)), options, job);
const LINE = curve(range(6), (x) => 2 * x + 1);

test('each query gets its regime and value, in order, and no interval is null', async () => {
  expect((await predicted(LINE, places(9, 2, 0.5), { method: 'Linear' })).queries).toEqual([
    { row: 1, regime: 'extrapolation', value: 19, lower: null, upper: null },
    { row: 2, regime: 'autopolation', value: 5, lower: null, upper: null },
    { row: 3, regime: 'interpolation', value: 2, lower: null, upper: null },
  ]);
});

test('only the chosen queries are predicted', async () => {
  const { queries } = await predicted(LINE, places(9, 2, 0.5), { method: 'linear', queries: [2, 0] });
  expect(queries).toMatchObject([
    { row: 3, value: 2 },
    { row: 1, value: 19 },
  ]);
});

test('a hyperpolation gets the value on the subspace, a remark and no interval', async () => {
  const normal = noise();
  const known = range(20).map((x) => ({ x, z: 3, y: x + 0.01 * normal() }));
  const [on, off] = (
    await predicted(
      known,
      [3, 8].map((z) => ({ x: 4.5, z })),
      { method: 'drift' },
    )
  ).queries;
  expect(on.lower).toBeLessThan(on.upper);
  expect(off).toMatchObject({
    regime: 'hyperpolation',
    value: expect.closeTo(on.value, 9),
    lower: null,
    upper: null,
  });
  expect(off.remark).toMatch(/cannot bound the error/);
});

test('a query with a missing feature says so, and its interval still holds most truths', async () => {
  const normal = noise();
  const draw = (x = normal(), z = normal()) => ({ x, z, y: x + 3 * z + 0.1 * normal() });
  const [known, hidden] = [300, 200].map((count) => range(count).map(() => draw()));
  const asked = [{ x: 0, z: 0 }, ...hidden.map(({ x }) => ({ x }))];
  const [whole, ...queries] = (await predicted(known, asked, { method: 'polynomial' })).queries;
  expect(whole.upper - whole.lower).toBeLessThan(0.4);
  expect(queries[0].remark).toMatch(/nearest known row/);
  const held = queries.filter(({ lower, upper }, i) => lower < hidden[i].y && hidden[i].y < upper);
  expect(held.length / hidden.length).toBeCloseTo(0.87, 1);
});

test('the stated bounds and period are obeyed, or the method says that it cannot use them', async () => {
  const bounded = await predicted(LINE, places(-9), { method: 'linear', bounds: [0, null], period: 4 });
  expect(bounded.queries[0]).toMatchObject({ value: 0, remark: expect.stringContaining('-17') });
  expect(bounded.notes).toEqual(['It has no use for the stated period.']);
  const wave = (x) => Math.cos(x / 3);
  const cyclic = await predicted(curve(range(6), wave), places(50), {
    method: 'fourier',
    period: 6 * Math.PI,
  });
  expect(cyclic.queries[0].value).toBeCloseTo(wave(50), 9);
});

test('bounds that the known rows break get a note', async () => {
  const { notes } = await predicted(LINE, places(9), { method: 'linear', bounds: [2, 9] });
  expect(notes).toEqual(['The stated bounds are broken by 2 known rows.']);
});

test('along dates, lengths and slopes are in days, and nothing is in proportion', async () => {
  const known = range(1, 29).map((day) => ({ day: `2024-02-${String(day).padStart(2, '0')}`, y: day % 7 }));
  const by = (method) => predicted(known, [{ day: '2024-03-05' }], { method });
  expect((await by('drift')).notes[0]).toBe('The slope is -0.03704 a day.');
  expect((await by('fourier')).notes[0]).toMatch(/period 7 days,/);
  expect((await by('kalman')).notes[0]).toMatch(/step of 1 day:/);
  expect((await by('gp')).notes[0]).toMatch(/days\)/);
  await expect(by('pro-rata')).rejects.toThrow(/no zero/);
});

test('notes give places as dates', async () => {
  const known = range(1, 29).map((day) => ({
    day: `2024-02-${String(day).padStart(2, '0')}`,
    y: Math.abs(day - 10),
  }));
  const { notes } = await predicted(known, [{ day: '2024-03-05' }], { method: 'piecewise' });
  expect(notes).toEqual(['Breakpoint at day = 2024-02-10.']);
});

test.each([
  [curve(range(60), (x) => (x % 2 ? 'odd' : 'even')), {}, /needs numbers/],
  [LINE, { target: null }, /Choose the target/],
  [LINE, { level: 90 }, /between 0 and 1/],
  [LINE, { method: 'polynomial:degree=9' }, /^polynomial:degree=9 cannot apply\. Degree 9 needs/],
])('a job that cannot be done is refused with the reason (%#)', async (known, options, reason) => {
  await expect(predicted(known, [{ x: 7, y: known[0].y }], options)).rejects.toThrow(reason);
});

test('a fit is reused until a known row changes', async () => {
  const fits = async (known, queries) => {
    let fitted = false;
    await predict(
      ...(await classified(known, queries)),
      { method: 'forest' },
      { ...job, onProgress: () => (fitted = true) },
    );
    return fitted;
  };
  expect(await fits(LINE, places(7))).toBe(true);
  expect(await fits(LINE, places(8, 9))).toBe(false);
  expect(await fits(LINE.with(0, { x: 0, y: 4 }), places(8, 9))).toBe(true);
});

test('a method can be fitted on some of the known rows', async () => {
  const [study] = await classified(
    curve(range(6), (x) => x * x),
    places(7),
  );
  const { value } = await valuesAt(study, 'linear', toPoints([5]), job, { rows: [0, 1, 2, 2] });
  expect([...value]).toEqual([13]);
});
