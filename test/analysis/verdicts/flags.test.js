import { mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { explained, judged, regimesOf, seeded, verdictsOf } from './helpers.js';

const TRIANGLE = 'cement,water\n100,150\n500,150\n100,250\n';

test('out-of-range names the column and the excess', async () => {
  const [verdict] = await explained(TRIANGLE, 'cement,water\n100,262\n');
  expect(verdict).toMatchObject({ flags: ['out-of-range'], blamed: ['water'], supported: { water: 250 } });
  expect(verdict.why).toContain('water is 12 above its known maximum of 250.');
});

test('new-combination gives the excess over the hull of two columns', async () => {
  const [verdict] = await explained(TRIANGLE, 'cement,water\n300,212\n');
  expect(verdict.flags).toEqual(['new-combination']);
  expect(verdict.why.join(' ')).toMatch(
    /water is 12 higher than in any known mix with this much cement|cement is 48 higher than in any known mix with this much water/,
  );
});

test('boundary marks the surface alone', async () => {
  const verdicts = await verdictsOf(TRIANGLE, 'cement,water\n300,200\n100,170\n300,199\n');
  expect(verdicts.map(({ flags }) => flags)).toEqual([['boundary'], ['boundary'], []]);
});

test('a broken constraint is put in words', async () => {
  const [verdict] = await explained(
    'A,F,M\n50,40,10\n20,55,25\n15,50,35\n30,60,10\n',
    'A,F,M\n26.8,53.7,9.4\n',
  );
  expect(verdict.why[0]).toBe('A + F + M is 100 in every known row; here 89.9.');
});

test('a constraint with weights keeps them', async () => {
  const known = [
    [1, 4],
    [2, 1],
    [7, 3],
    [4, 9],
  ].map(([a, b]) => [a, b, 2.5 * a - b + 3]);
  const [verdict] = await explained(known, [[2, 2, 10]]);
  expect(verdict.why[0]).toBe('2.5 × x1 − x2 − x3 is -3 in every known row; here -7.');
});

test('autopolation lists the matching rows, and their conflict', async () => {
  const [twice, once] = await explained('x,y\n1,10\n2,20\n1,12\n1,\n2,\n');
  expect(twice.why).toEqual([
    'It has the same features as row 1 and row 3.',
    'Those 2 rows disagree: y is 10 and 12.',
  ]);
  expect(once.why[1]).toBe('There y is 20.');
});

test('an interpolation in a series is a mix of its two neighbours', async () => {
  const [{ certificate }] = await explained(
    range(50).map((x) => [x]),
    [[20.25]],
  );
  expect(certificate.rows.toSorted()).toEqual([21, 22]);
});

describe('categories', () => {
  const known = 'kind,size\na,1\na,2\na,3\nb,7\nb,8\nb,9\n';

  test('judge a query within its group', async () => {
    const [inside, between] = await explained(known, 'kind,size\na,2.5\na,5\n');
    expect(inside).toMatchObject({ regime: 'interpolation', flags: [] });
    expect(between).toMatchObject({ regime: 'extrapolation', supported: { size: 3 } });
    expect(between.why).toContain('Among known rows with kind a, size is at most 3; here 5.');
  });

  test('make hyperpolation of an unseen level', async () => {
    const [verdict] = await explained(known, 'kind,size\nc,8\n');
    expect(verdict).toMatchObject({ regime: 'hyperpolation', unusual: true, supported: { kind: 'b' } });
    expect(verdict.flags).toContain('unseen-level');
    expect(verdict.why[0]).toBe('No known row has kind "c".');
  });

  test('name a pairing of levels that never occurs', async () => {
    const rows = ['a,p', 'a,q', 'b,p'].flatMap((levels) => [`${levels},1`, `${levels},3`]);
    const [verdict] = await explained(`kind,site,size\n${rows.join('\n')}\n`, 'kind,site,size\nb,q,2\n');
    expect(verdict.why).toContain('No known row has kind b and site q together.');
  });
});

test('an incomplete query is judged on what it has, and an empty one gets a problem', async () => {
  const verdicts = await verdictsOf(TRIANGLE, 'cement,water\n450,\nNA,300\nNA,NA\n');
  expect(verdicts).toMatchObject([
    { regime: 'interpolation', flags: ['incomplete'] },
    { regime: 'extrapolation', distance: expect.closeTo(0.5), flags: ['out-of-range', 'incomplete'] },
    { regime: null, problem: expect.stringContaining('no value') },
  ]);
});

test('methods are asked at the foot of a hyperpolation, and with gaps filled in', async () => {
  const { verdicts } = await judged('a,b\n0,0\n2,2\n4,4\n', 'a,b\n1,3\n3.5,\n');
  expect([...verdicts.grounded.values]).toEqual([expect.closeTo(2), expect.closeTo(2), 3.5, 4]);
});

describe('off-manifold', () => {
  const sphere = (count, dims, noise) => {
    const { cloud, normal } = seeded(dims);
    return cloud(count, dims).map((row) => {
      const radius = (1 + noise * normal()) / Math.hypot(...row);
      return row.map((value) => value * radius);
    });
  };

  test.each([
    ['ring', 200, 2, 0],
    ['dense, noisy ring', 5000, 2, 0.04],
    ['sphere', 800, 3, 0.01],
  ])('marks the centre of a %s, and few of its own rows', async (_, count, dims, noise) => {
    const rows = sphere(count + 300, dims, noise);
    const [centre, ...own] = await verdictsOf(rows.slice(300), [
      Array(dims).fill(0.01),
      ...rows.slice(0, 300),
    ]);
    expect(centre).toMatchObject({ regime: 'interpolation', flags: ['far', 'off-manifold'], unusual: true });
    expect(mean(own, ({ flags }) => Number(flags.includes('off-manifold')))).toBeLessThan(0.03);
  });

  test('finds a noisy sum, and says it', async () => {
    const { uniform, normal } = seeded(4);
    const known = range(300).map(() => {
      const [a, b] = [40 * uniform(), 40 * uniform()];
      return [a, b, 100 - a - b + normal() / 10].map((value) => value.toFixed(2));
    });
    const [verdict] = await explained(known, [[20, 20, 50]]);
    expect(verdict.flags).toContain('off-manifold');
    expect(verdict.why.join(' ')).toMatch(
      /x1 \+ x2 \+ x3 is 99\.\d+ to 100\.\d+ in every known row; here 90\./,
    );
  });

  test('spares a gap in a solid cloud, which is only far', async () => {
    const known = seeded(6)
      .cloud(600, 2)
      .map(([x, y]) => [x, y])
      .filter(([x, y]) => Math.hypot(x, y) > 0.9);
    expect((await verdictsOf(known, [[0, 0]]))[0].flags).toEqual(['far']);
  });
});

describe('the baseline', () => {
  test('is the share of corners among the known rows', async () => {
    const grid = range(100).map((i) => [i % 10, Math.floor(i / 10)]);
    expect((await judged(grid, [[1, 1]])).verdicts.baseline).toMatchObject({
      outsideShare: 0.04,
      rank: 2,
      tooFewRows: false,
    });
  });

  test('keeps quiet on ordinary rows although all extrapolate, and speaks up on shuffled ones', async () => {
    const { cloud } = seeded(7);
    const loadings = cloud(20, 4);
    const rows = cloud(1300, 24).map((row) =>
      loadings.map((loading, j) => loading.reduce((sum, weight, k) => sum + weight * row[k], row[4 + j] / 2)),
    );
    const ordinary = rows.slice(0, 300);
    const shuffled = ordinary.map((row, i) => row.map((_, j) => ordinary[(i + 13 * j) % 300][j]));
    const verdicts = await verdictsOf(rows.slice(300), [...ordinary, ...shuffled]);
    const share = (some, wanted) => mean(some, (verdict) => Number(wanted(verdict)));
    expect(share(verdicts, ({ regime }) => regime === 'extrapolation')).toBeGreaterThan(0.95);
    expect(share(verdicts.slice(0, 300), ({ unusual }) => unusual)).toBeLessThan(0.05);
    expect(share(verdicts.slice(300), ({ unusual }) => unusual)).toBeGreaterThan(0.9);
  });

  test('takes the next step of a series as ordinary, and the tenth as unusual', async () => {
    const verdicts = await verdictsOf(
      range(40).map((x) => [x]),
      [[40], [49]],
    );
    expect(verdicts.map(({ unusual }) => unusual)).toEqual([false, true]);
  });
});

test('making the moves always takes a query into support', async () => {
  const { cloud } = seeded(8);
  const rowOf = (row) => [...row, row[0] + row[1]].map((value) => Number(value.toFixed(2)));
  const known = cloud(60, 3).map((row) => rowOf(row.map((value) => Number(value.toFixed(2)))));
  const queries = cloud(40, 4).map((row, i) => (i % 2 ? row : rowOf(row.slice(1))).map((value) => 3 * value));
  const moved = (await explained(known, queries)).map(({ supported }, i) =>
    queries[i].map((value, j) => supported[`x${j + 1}`] ?? value),
  );
  expect(await regimesOf(known, queries)).toEqual(expect.arrayContaining(['extrapolation', 'hyperpolation']));
  for (const regime of await regimesOf(known, moved)) expect(regime).toMatch(/^(auto|inter)/);
});

test('the nearest row is right in a column that spans ten orders', async () => {
  const known = range(11).map((power) => [10 ** power]);
  const verdicts = await verdictsOf(known, [[12], [90]]);
  expect(verdicts.map(({ nearestRow }) => nearestRow)).toEqual([2, 3]);
});
