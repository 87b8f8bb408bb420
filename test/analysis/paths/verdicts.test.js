import { cross, deviation, least, max, mean, min, pairs, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkPath } from '../../../src/analysis/paths/check.js';
import { PATH_KINDS } from '../../../src/core/paths/kinds.js';
import { seededRandom } from '../../../src/core/stats/random.js';
import { check, gap, gaussian, job, survey, unit, vectorsOf } from './helpers.js';

/** Rows on an arc of a circle in the first two dimensions, with noise in all. The first two are at `ends`. */
function arc({ count, dims = 2, noise = 0.02, span = 2 * Math.PI, ends }) {
  const random = seededRandom(3);
  return gaussian(count, dims).map((row, index) => {
    const angle = ends[index] ?? span * random();
    const centre = [Math.cos(angle), Math.sin(angle)];
    return row.map((value, dim) => noise * value + (centre[dim] ?? 0));
  });
}

/** Even and odd rows form two clusters, `apart` standard deviations from each other. */
const clusters = (count, dims, apart) =>
  gaussian(count, dims).map((row, index) =>
    row.map((value) => value + ((index % 2) * apart) / Math.sqrt(dims)),
  );

describe('norm', () => {
  const axes = range(2).map((axis) => range(64).map((dim) => Number(dim === axis)));
  const sphere = [...axes, ...gaussian(200, 64).map(unit)];

  test('on a sphere, lerp is faulted and slerp recommended', async () => {
    const { verdict, steps } = await check(sphere);
    expect(verdict.text).toBe('lerp loses 29% of its norm at t = 0.5, below every known row; use slerp.');
    expect(verdict.recommendation).toBe('slerp');
    expect(steps[5]).toMatchObject({ normPercentile: 0, density: expect.closeTo(0.707, 2) });
    expect((await check(sphere, { kind: 'slerp' })).verdict.supported).toBe(true);
  });

  test('the geodesic stays on that sphere too', async () => {
    const { steps } = await check(sphere, { kind: 'geodesic' });
    for (const { norm } of steps) expect(norm).toBeCloseTo(1, 9);
  });

  test('passing the origin is no fault where rows surround it', async () => {
    const blob = [[-1, 0], [1, 0], ...gaussian(300, 2)];
    expect((await check(blob)).verdict).toMatchObject({ supported: true, recommendation: 'lerp' });
    expect((await survey(blob)).lerpKeepsNorm).toBe(true);
  });

  test('columns are not rescaled', async () => {
    const { angle, steps } = await check([
      [1000, 0],
      [1000, 1],
      [0, 0.5],
    ]);
    expect(angle).toBeCloseTo((Math.atan(0.001) * 180) / Math.PI, 10);
    expect(steps[0].norm).toBe(1000);
  });
});

describe('voids', () => {
  test.each([2, 20, 300])('one lies between two clusters in %i dimensions, and none within', async (dims) => {
    const rows = clusters(400, dims, 10);
    const across = await check(rows);
    expect(across.verdict.voids).toHaveLength(1);
    expect(Math.abs(across.verdict.voids[0].worst - 0.5)).toBeLessThan(0.15);
    expect((await check(rows, { to: 3 })).verdict.voids).toEqual([]);
  });

  test('slerp within a noisy cluster of unit vectors meets none', async () => {
    const centres = gaussian(3, 256, 9);
    const rows = gaussian(600, 256).map((noise, row) =>
      unit(noise.map((value, dim) => value + 0.5 * centres[row % 3][dim])),
    );
    const vectors = vectorsOf(rows);
    for (const from of range(1, 13)) {
      const { verdict } = await checkPath(vectors, { from, to: from + 30, kind: 'slerp', hull: false }, job);
      expect(verdict.voids).toEqual([]);
    }
  });

  test('a narrow one is found between the steps', async () => {
    const line = range(2000)
      .filter((x) => x < 610 || x > 630)
      .map((x) => [x, 0]);
    const { steps, verdict } = await check(line, { from: 1, to: line.length, steps: 3 });
    expect(min(steps, ({ density }) => density)).toBeGreaterThan(0.1);
    expect(verdict.voids).toHaveLength(1);
    expect(verdict.voids[0].worst).toBeCloseTo(0.31, 2);
  });

  test('repeated rows and a change of unit leave density as it was', async () => {
    const rows = clusters(200, 3, 10);
    const densities = async (table) => (await check(table)).steps.map(({ density }) => Math.log(density));
    const expected = (await densities(rows)).map((value) => expect.closeTo(value, 3));
    expect(await densities(range(12).flatMap(() => rows))).toEqual(expected);
    expect(await densities(rows.map((row) => row.map((value) => value * 1e-20)))).toEqual(expected);
  });

  test('the nearest rows are those that a plain search finds', async () => {
    const rows = gaussian(300, 30);
    for (const { point, nearest } of (await check(rows, { kind: 'slerp', steps: 4 })).steps) {
      const ranked = rows.map((row, index) => ({ row: index + 1, distance: gap(row, point) }));
      const expected = ranked.sort((a, b) => a.distance - b.distance).slice(0, 5);
      expect(nearest.map(({ row }) => row)).toEqual(expected.map(({ row }) => row));
      expect(nearest[0].distance).toBeCloseTo(expected[0].distance, 10);
    }
  });
});

describe('the geodesic', () => {
  test('goes the long way round a broken ring, smoothly and at a steady pace', async () => {
    const rows = arc({ count: 600, span: 5.4, ends: [0.2, 5.2] });
    const { steps, verdict } = await check(rows, { kind: 'geodesic', steps: 61 });
    expect(verdict.supported).toBe(true);
    expect([steps[0].point, steps[60].point]).toEqual(rows.slice(0, 2));
    expect(max(steps, ({ norm }) => Math.abs(norm - 1))).toBeLessThan(0.06);
    const lengths = steps.slice(1).map(({ stepLength }) => stepLength);
    expect(60 * mean(lengths)).toBeCloseTo(5, 0);
    expect(deviation(lengths) / mean(lengths)).toBeLessThan(0.02);
    const headings = pairs(steps, (a, b) => unit(b.point.map((value, dim) => value - a.point[dim])));
    expect(max(pairs(headings, gap))).toBeLessThan(0.5);
    expect((await check(rows, { kind: 'slerp' })).verdict.text).toMatch(
      /crosses a void.*; use the geodesic\.$/,
    );
  });

  test('follows a noisy ring in a table too large for exact neighbours', async () => {
    const rows = arc({ count: 5000, dims: 24, noise: 0.05, ends: [0, 3] });
    const { steps, verdict, notes } = await check(rows, { kind: 'geodesic' });
    expect(verdict.supported).toBe(true);
    expect(min(steps, ({ point: [x, y] }) => Math.hypot(x, y))).toBeGreaterThan(0.85);
    expect(notes[0]).toMatch(/approximately/);
  });

  test.each([300, 5000])('names the narrowest crossing between clusters of %i rows', async (count) => {
    const rows = clusters(count, 2, 14);
    const { verdict } = await check(rows, { kind: 'geodesic' });
    const side = (parity) => range(parity, count, 2).filter((row) => gap(rows[row], [5, 5]) < 5.5);
    const [from, to] = least(cross(side(0), side(1)), ([a, b]) => gap(rows[a], rows[b]));
    expect(verdict.text).toMatch(/No supported path exists: the ends lie in separate clusters/);
    expect(verdict.recommendation).toBeNull();
    expect(verdict.crossing).toMatchObject({
      from: { row: from + 1 },
      to: { row: to + 1 },
      width: expect.closeTo(gap(rows[from], rows[to]), 10),
    });
  });

  test('says so when an end is an outlier', async () => {
    const { verdict } = await check([[0, 0], [9, 9], ...gaussian(300, 2)], { kind: 'geodesic' });
    expect(verdict.text).toMatch(/No supported path exists: row 2 is isolated/);
  });
});

describe('awkward vectors', () => {
  test('opposite ones get one of many arcs, and a note', async () => {
    const { notes, steps } = await check(
      [
        [0, 2, 0],
        [0, -2, 0],
      ],
      { kind: 'slerp' },
    );
    expect(notes[0]).toMatch(/row 1 and row 2 are opposite, so there is no unique slerp/);
    for (const { norm } of steps) expect(norm).toBeCloseTo(2, 12);
  });

  test('a zero vector is named', async () => {
    const rows = [
      [1, 2],
      [0, 0],
      [3, 1],
    ];
    await expect(check(rows, { kind: 'slerp' })).rejects.toThrow(/zero vector in row 2/);
    expect((await check(rows)).notes[0]).toMatch(/zero vector in row 2/);
  });

  test('any small table gives finite numbers or a refusal', async () => {
    const table = fc.constantFrom(1, 2, 14).chain((dims) => {
      const row = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: dims, maxLength: dims });
      return fc.array(row, { minLength: 2, maxLength: 20 });
    });
    const finite = (key, value) => {
      expect(typeof value !== 'number' || Number.isFinite(value), key).toBe(true);
      return value;
    };
    await fc.assert(
      fc.asyncProperty(table, fc.constantFrom(...PATH_KINDS), async (rows, kind) => {
        const result = await check(rows, { kind, steps: 3 }).catch((error) => error);
        if (result instanceof Error) expect(result.message).toMatch(/zero vector|In one dimension/);
        else expect(JSON.stringify(result, finite)).not.toMatch(/NaN|undefined/);
      }),
    );
  });
});
