import { extent, max, range, shuffler, sum } from 'd3-array';
import { polygonContains, polygonHull } from 'd3-polygon';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explained, regimesOf, seeded, verdictsOf } from './helpers.js';

const dot = (a, b) => sum(a, (value, j) => value * b[j]);

/** Checks a verdict by its certificate alone. */
function verify(known, query, { regime, certificate }) {
  const { kind, rows, weights, normal } = certificate;
  const kinds = {
    autopolation: 'match',
    interpolation: 'weights',
    extrapolation: 'plane',
    hyperpolation: 'normal',
  };
  expect(kind).toBe(kinds[regime]);
  const matches = range(1, known.length + 1).filter((row) => known[row - 1].every((x, j) => x === query[j]));
  expect(matches).toEqual(kind === 'match' ? rows : []);
  if (kind === 'weights') {
    expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
    expect(sum(weights)).toBeCloseTo(1, 12);
    query.forEach((value, j) =>
      expect(sum(rows, (row, i) => weights[i] * known[row - 1][j])).toBeCloseTo(value, 5),
    );
  } else if (normal) {
    const [low, high] = extent(known, (row) => dot(row, normal));
    const margin = dot(query, normal) - high;
    expect(margin).toBeGreaterThan(0);
    if (kind === 'normal') expect(high - low).toBeLessThan(1e-6 * margin);
  }
}

/** Small whole numbers, which are exact, and give many ties, repeats and flat tables. */
const tables = fc
  .record({ dims: fc.integer({ min: 1, max: 6 }), size: fc.integer({ min: 1, max: 5 }) })
  .chain(({ dims, size }) => {
    const rowOf = (min, top) => fc.array(fc.integer({ min, max: top }), { minLength: dims, maxLength: dims });
    const doubled = (row) => row.map((value) => 2 * value);
    return fc.record({
      known: fc.array(rowOf(0, size).map(doubled), { minLength: 1, maxLength: 40, size: 'max' }),
      queries: fc.array(rowOf(-1, 2 * size + 1), { minLength: 1, maxLength: 8 }),
    });
  });

/** Adds midpoints, which are inside, and often on a face. */
const withMidpoints = ({ known, queries }) => [
  ...queries,
  ...known.slice(1, 5).map((row, i) => row.map((value, j) => (value + known[i][j]) / 2)),
];

test('every verdict on a grid has a certificate that holds', async () => {
  await fc.assert(
    fc.asyncProperty(tables, async (table) => {
      const queries = withMidpoints(table);
      (await explained(table.known, queries)).forEach((verdict, i) =>
        verify(table.known, queries[i], verdict),
      );
    }),
    { numRuns: 60 },
  );
});

test('units, offsets and the order of rows and columns never change a regime', async () => {
  const whole = (min, top) => fc.array(fc.integer({ min, max: top }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      tables,
      whole(0, 5),
      whole(-1e6, 1e6),
      fc.nat(999),
      async (table, powers, offsets, seed) => {
        const shuffle = shuffler(seeded(seed).uniform);
        const order = shuffle(range(table.known[0].length));
        const change = (row) => order.map((j) => (-7) ** powers[j] * row[j] + offsets[j]);
        const queries = withMidpoints(table);
        expect(await regimesOf(shuffle(table.known.map(change)), queries.map(change))).toEqual(
          await regimesOf(table.known, queries),
        );
      },
    ),
    { numRuns: 40 },
  );
});

const SHAPES = {
  round: (row) => row,
  skewed: (row) => row.map((value) => Math.exp(1.5 * value)),
  correlated: (row) => row.map((value) => row[0] + value / 1000),
  clustered: (row) => row.map((value) => value + 30 * Math.sign(row[0])),
  flat: (row) => [...row, row[0] - 2 * row[1]],
};

test.each(Object.keys(SHAPES).flatMap((shape) => [3, 9, 24].map((dims) => [shape, dims])))(
  'certificates hold in a %s cloud of %d dimensions',
  async (shape, dims) => {
    const { cloud } = seeded(dims);
    const known = cloud(600, dims).map(SHAPES[shape]);
    const queries = cloud(24, dims).map((row, i) =>
      SHAPES[shape](row.map((value) => (value * (i + 1)) / 10)),
    );
    const verdicts = await explained(known, queries);
    verdicts.forEach((verdict, i) => verify(known, queries[i], verdict));
    expect(verdicts.map(({ regime }) => regime)).toContain('extrapolation');
  },
);

test('in the plane, it agrees with a polygon', async () => {
  const { cloud } = seeded(5);
  const known = cloud(300, 2).map(SHAPES.skewed);
  const queries = cloud(3000, 2).map((row) => SHAPES.skewed(row).map((value) => value - 0.1));
  const polygon = polygonHull(known);
  expect(await regimesOf(known, queries)).toEqual(
    queries.map((point) => (polygonContains(polygon, point) ? 'interpolation' : 'extrapolation')),
  );
});

test('the distance to a box is how far the query sticks out of it, in ranges', async () => {
  const sides = [1, 10, 100, 1000, 5];
  const corners = range(32).map((bits) => sides.map((side, j) => ((bits >> j) & 1) * side));
  const queries = seeded(2)
    .cloud(50, 5)
    .map((row) => row.map((value, j) => value * sides[j]));
  (await verdictsOf(corners, queries)).forEach(({ distance }, i) => {
    const beyond = queries[i].map((value, j) => max([0, -value / sides[j], value / sides[j] - 1]));
    expect(distance).toBeCloseTo(Math.hypot(...beyond), 9);
  });
});

test('a hair outside a face with thousands of rows on it is still outside', async () => {
  const grid = range(4096).map((i) => [i & 15, (i >> 4) & 15, i >> 8]);
  const at = (z) => [7.3, 4.6, z];
  expect(await regimesOf(grid, [at(15.000001), at(14.999999), at(15)])).toEqual([
    'extrapolation',
    'interpolation',
    'interpolation',
  ]);
});

test('a query too far to measure has a problem, and no regime', async () => {
  const [far, tooFar] = await verdictsOf('a,b\n0,0\n1,0\n0,1\n', 'a,b\n1e90,3\n1e200,0\n');
  expect(far.regime).toBe('extrapolation');
  expect(far.distance / 1e90).toBeCloseTo(1);
  expect(tooFar).toMatchObject({ regime: null, problem: expect.stringContaining('too far') });
});
