// The methods of any number of features, against closed forms and independent solutions.
import { cross, mean, range } from 'd3-array';
import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { solveProcess, solveSparseProcess } from '../../../src/core/methods/gp/process.js';
import { growForest } from '../../../src/core/methods/trees/ensemble.js';
import { expectNear, fit, linspace, noise, rmse, toPoints } from './samples.js';

function cloud(count, dims, seed = 1) {
  const normal = noise(seed);
  return range(count).map(() => range(dims).map(() => normal()));
}

function heldShare({ lower, upper }, truths) {
  return mean(truths, (truth, i) => Number(lower[i] <= truth && truth <= upper[i]));
}

describe('polynomial', () => {
  test('is stable at degree 12 on timestamps', () => {
    const curve = (time) => ((time - 1.7e9) / 500 - 1) ** 12;
    const ahead = [1.7e9 + 1100];
    expectNear(
      fit('polynomial:degree=12', linspace(1.7e9, 1.7e9 + 1000, 101), curve).at(ahead),
      ahead.map(curve),
    );
  });

  test('finds the degree and every cross term, beside a one-hot category', () => {
    const code = (rows) => rows.map(([a, b, c]) => [a, b, Number(c > 0), Number(c <= 0)]);
    const curve = ([a, b, level]) => 1 + a * a * b - 2 * b ** 3 + 3 * level * a;
    const { at, notes } = fit('polynomial', code(cloud(200, 3)), curve);
    const far = code(cloud(5, 3, 2).map((row) => row.map((x) => 5 * x)));
    expectNear(at(far), far.map(curve));
    expect(notes).toMatch(/degree 3,/);
  });

  test("has the textbook's prediction interval", () => {
    // The line is 0.6 + 0.8 x, the residual variance 3.6 / 3, and Student's t 2.353363.
    const { value, upper } = fit('polynomial:degree=1', [1, 2, 3, 4, 5], [1, 3, 2, 5, 4]).band([7]);
    expectNear([value[0], upper[0]], [6.2, 6.2 + 2.353363 * Math.sqrt(1.2 * (1 + 1 / 5 + 16 / 10))], 1e-6);
  });

  test('refuses a degree that the rows cannot settle', () => {
    expect(() => fit('polynomial:degree=3', [1, 2, 3, 3], [1, 2, 3, 4])).toThrow(/4 different values.*has 3/);
    expect(() => fit('polynomial:degree=3', cloud(12, 3), range(12))).toThrow(/more known rows/);
    expect(() => fit('polynomial:degree=2', cloud(100, 60), range(100))).toThrow(/Lower the degree/);
  });
});

describe('nearest', () => {
  test('tells small values apart in a column that spans many powers of ten', () => {
    const powers = range(11).map((power) => 10 ** power);
    expect(fit('nearest', powers, Math.log10).at([1, 12, 90, 1100])).toEqual([0, 1, 2, 3]);
  });

  test('averages replicates and neighbours, in standard units', () => {
    const rows = [
      [0, 0],
      [0, 0],
      [1, 400],
      [0, 1000],
    ];
    expect(
      fit('nearest', rows, [1, 3, 10, 20]).at([
        [0.9, 0],
        [0, 300],
      ]),
    ).toEqual([10, 2]);
    expect(fit('nearest:k=2', range(1000), (x) => x).at([1e9, 3.4])).toEqual([998.5, 3.5]);
  });
});

describe('gp', () => {
  const distance = (a, b) => Math.hypot(...a.map((x, dim) => x - b[dim])) / 1.5;
  const COVARIANCES = {
    rbf: (a, b) => Math.exp(-(distance(a, b) ** 2) / 2),
    matern: (a, b, r = Math.sqrt(5) * distance(a, b)) => (1 + r + (r * r) / 3) * Math.exp(-r),
    linear: (a, b) => a.reduce((sum, x, dim) => sum + x * b[dim], 0) / 1.5 ** 2,
  };

  test.each(Object.keys(COVARIANCES))('has the posterior that inverting the %s matrix gives', (shape) => {
    const [rows, queries] = [cloud(71, 3), cloud(37, 3, 2)];
    const sample = { points: toPoints(rows), targets: Float64Array.from(rows, ([a, b]) => Math.sin(a) + b) };
    const kernel = { terms: [{ shape, length: 1.5, weight: 1 }], noise: 0.1, variance: 2 };
    const between = (from) => new Matrix(from.map((a) => rows.map((b) => COVARIANCES[shape](a, b))));
    const gain = between(queries).mmul(inverse(between(rows).add(Matrix.eye(71).mul(0.1))));
    const values = gain.mmul(Matrix.columnVector([...sample.targets])).to1DArray();
    const explained = gain.mmul(between(queries).transpose()).diag();
    const errors = queries.map((query, i) =>
      Math.sqrt(2 * (COVARIANCES[shape](query, query) - explained[i] + 0.1)),
    );
    // With every row as an inducing point, the sparse process is the exact one.
    for (const process of [solveProcess(sample, kernel), solveSparseProcess(sample, sample.points, kernel)]) {
      const { value, error } = process.predict(toPoints(queries));
      expectNear(
        [...value, ...error, ...process.mean(toPoints(queries))],
        [...values, ...errors, ...values],
        1e-6,
      );
    }
  });

  test.each([300, 3000])('finds the noise in %i rows, and its band holds 90%%', (count) => {
    const normal = noise(5);
    const measure = ([a, b]) => Math.sin(2 * a) + b + 0.2 * normal();
    const { band, notes } = fit('gp', cloud(count, 2), measure);
    const queries = cloud(1000, 2, 2);
    expect(heldShare(band(queries), queries.map(measure))).toBeCloseTo(0.9, 1);
    expect(Number(/Noise ±([\d.]+)\./.exec(notes)[1])).toBeCloseTo(0.2, 1);
    expect(notes.includes('Approximate')).toBe(count > 2500);
  });

  test('is not misled by rows that were entered twice', () => {
    const normal = noise();
    const x = linspace(0, 10, 60);
    const y = x.map((at) => Math.sin(at) + 0.3 * normal());
    const between = linspace(0.1, 9.9, 37);
    expect(rmse(fit('gp', [...x, ...x], [...y, ...y]).at(between), between.map(Math.sin))).toBeLessThan(0.2);
  });

  test('returns to the mean far away, unless its kernel is linear', () => {
    expectNear(fit('gp:length=1', range(10), (x) => 2 * x).at([1000]), [9]);
    expectNear(fit('gp:kernel=linear', range(10), (x) => 2 * x).at([1000]), [2000], 1e-6);
  });
});

describe('trees', () => {
  /** CART from its definition. */
  function reference(rows, targets, query, depth, leaf) {
    const squares = (part, centre = mean(part)) => part.reduce((sum, y) => sum + (y - centre) ** 2, 0);
    const splits = cross(range(query.length), rows).flatMap(([dim, row]) => {
      const next = Math.min(...rows.map((other) => other[dim]).filter((x) => x > row[dim]));
      const isLeft = (point) => point[dim] <= (row[dim] + next) / 2;
      const sides = [true, false].map((left) => targets.filter((_, i) => isLeft(rows[i]) === left));
      return sides.every(({ length }) => length >= leaf)
        ? [{ isLeft, cost: squares(sides[0]) + squares(sides[1]) }]
        : [];
    });
    if (depth === 0 || splits.length === 0) return mean(targets);
    const [{ isLeft }] = splits.sort((a, b) => a.cost - b.cost);
    const beside = (_, i) => isLeft(rows[i]) === isLeft(query);
    return reference(rows.filter(beside), targets.filter(beside), query, depth - 1, leaf);
  }

  test.each([
    [2, 1],
    [5, 6],
  ])('a tree of depth %i with leaves of %i is the one that CART defines', (depth, leaf) => {
    const rows = cloud(80, 3).map(([a, b, c]) => [a, Math.round(b), c]);
    const targets = rows.map(([a, b, c]) => a * b + c);
    const queries = rows.slice(0, 20);
    const expected = queries.map((query) => reference(rows, targets, query, depth, leaf));
    expectNear(fit(`tree:depth=${depth},leaf=${leaf}`, rows, targets).at(queries), expected);
  });

  test('a tree splits halfway between rows, and is flat beyond them', () => {
    expect(fit('tree', [0, 1, 3], [5, 6, 7]).at([-9, 1.99, 2.01, 99])).toEqual([5, 6, 7, 7]);
  });

  test.each(['forest', 'forest:extra=true', 'forest:share=0.5'])(
    '%s beats a tree, and its band holds 90%%',
    (spec) => {
      const normal = noise(5);
      const measure = ([a, b]) => a + Math.abs(b) + 0.5 * normal();
      const [rows, queries] = [cloud(600, 4), cloud(1000, 4, 2)];
      const [targets, truths] = [rows.map(measure), queries.map(measure)];
      const prediction = fit(spec, rows, targets).band(queries);
      expect(rmse(prediction.value, truths)).toBeLessThan(
        0.8 * rmse(fit('tree', rows, targets).at(queries), truths),
      );
      expect(heldShare(prediction, truths)).toBeCloseTo(0.9, 1);
    },
  );

  test('a tree that draws a few rows has a leaf for each, and the rest are out of its bag', () => {
    const { trees, outOfBag } = growForest(toPoints(range(50)), Float64Array.from(range(50)), {
      trees: 1,
      draws: 10,
    });
    const drawn = outOfBag.filter(Number.isNaN).length;
    expect(drawn).toBeGreaterThan(5);
    expect(drawn).toBeLessThanOrEqual(10);
    expect(trees[0].values).toHaveLength(2 * drawn - 1);
  });
});

describe('mlp', () => {
  test.each(['mlp', 'mlp:activation=tanh', 'mlp:width=21,layers=3,batch=7'])(
    '%s learns a product',
    (spec) => {
      const product = ([a, b]) => 100 + a * b;
      const queries = cloud(100, 2, 2).filter((row) => Math.hypot(...row) < 2);
      expect(rmse(fit(spec, cloud(400, 2), product).at(queries), queries.map(product))).toBeLessThan(0.06);
    },
  );

  test('far away, ReLU runs straight and tanh levels off', () => {
    const far = (spec) => fit(spec, linspace(-1, 1, 40), (x) => x * x).at([1e4, 2e4, 3e4]);
    const [relu, tanh] = [far('mlp'), far('mlp:activation=tanh')];
    expect(relu[1]).toBeGreaterThan(1000);
    expectNear([relu[1]], [(relu[0] + relu[2]) / 2], 1e-3);
    expectNear([tanh[0]], [tanh[2]], 1e-2);
  });
});
