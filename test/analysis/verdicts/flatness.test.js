import { cross, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { explained, judged, regimesOf, seeded, verdictsOf } from './helpers.js';

const [INTER, EXTRA, HYPER] = ['interpolation', 'extrapolation', 'hyperpolation'];
const written = (rows, places) => rows.map((row) => row.map((value) => value.toFixed(places)));

describe('rounding', () => {
  const shares = cross(range(14), range(14))
    .filter(([a, b]) => a + b <= 13)
    .map(([a, b]) => [a / 13, b / 13, (13 - a - b) / 13]);

  test('is not a dimension', async () => {
    const queries = 'x1,x2,x3\n0.2500,0.2500,0.5000\n0.3333,0.3333,0.3333\n0.2500,0.2500,0.4900\n';
    expect(await regimesOf(written(shares, 4), queries)).toEqual([INTER, INTER, HYPER]);
  });

  test('does not push a query over an edge of the flat', async () => {
    const [verdict] = await verdictsOf(written(shares, 4), 'x1,x2,x3\n0,0.5001,0.5000\n');
    expect(verdict).toMatchObject({ regime: INTER, flags: ['boundary'] });
  });

  test("of the query's own cells counts, up to 1% of the spread", async () => {
    const known = 'a,b\n0,100\n40,60\n100,0\n';
    expect(await regimesOf(known, 'a,b\n33.3,66.6\n33.30,66.60\n33,66\n')).toEqual([INTER, HYPER, HYPER]);
  });

  test('does not flatten a table of short decimals', async () => {
    expect(await regimesOf('a,b\n1.1,1.1\n1.3,1.2\n1.2,1.2\n', 'a,b\n1.3,1.1\n')).toEqual([EXTRA]);
  });

  test('does not explain thickness that the decimals show', async () => {
    const { normal } = seeded(1);
    const known = written(
      range(200).map((x) => [x, x + normal() / 100]),
      5,
    );
    expect(await regimesOf(known, 'x1,x2\n50.50000,51.00000\n')).toEqual([EXTRA]);
  });

  test('never blurs a constant column', async () => {
    const known = 'x,load\n1,2.5\n2,2.5\n3,2.5\n';
    expect(await regimesOf(known, 'x,load\n1.5,2.50\n1.5,2.501\n')).toEqual([INTER, HYPER]);
  });

  test('by floating point alone leaves a column constant', async () => {
    const known = [
      [1, 0.3],
      [2, 0.1 + 0.2],
      [3, 0.3],
    ];
    expect(
      await regimesOf(known, [
        [1.5, 0.3],
        [1.5, 0.31],
      ]),
    ).toEqual([INTER, HYPER]);
  });
});

test('a tolerance makes a held column of one that only jitters', async () => {
  const known = 'x,temp\n1,20.1\n2,19.9\n3,20.0\n4,20.1\n';
  const queries = 'x,temp\n2.5,20.3\n2.5,25\n';
  expect(await regimesOf(known, queries)).toEqual([EXTRA, EXTRA]);
  expect(await verdictsOf(known, queries, { tolerance: { temp: 0.25 } })).toMatchObject([
    { regime: INTER, flags: [] },
    { regime: HYPER, flags: expect.arrayContaining(['out-of-range']) },
  ]);
});

describe('wide tables', () => {
  const { normal } = seeded(3);
  const spectrum = (a, b, spike = 0) =>
    range(30).map((j) => a * Math.sin(j / 5) + b * Math.cos(j / 3) + normal() / 100 + (j === 7 ? spike : 0));
  const known = range(20).map(() => spectrum(normal(), normal()));
  const queries = [spectrum(0, 0), spectrum(6, 0), spectrum(0, 0, 2)];

  test('say that hyperpolation reflects too few rows, and warn only of what is worse than usual', async () => {
    const verdicts = await explained(known, queries);
    expect(verdicts.map(({ regime, unusual }) => [regime, unusual])).toEqual([
      [HYPER, false],
      [HYPER, true],
      [HYPER, true],
    ]);
    expect(verdicts[0].why.at(-1)).toContain('too few known rows');
    expect((await judged(known, queries)).verdicts.baseline).toMatchObject({ rank: 19, tooFewRows: true });
  });

  test('are judged on their principal components when asked', async () => {
    const verdicts = await explained(known, queries, { components: 2 });
    expect(verdicts.map(({ regime }) => regime)).toEqual([INTER, EXTRA, HYPER]);
    expect(verdicts[2].blamed[0]).toBe('x8');
  });
});
