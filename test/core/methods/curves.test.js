// The methods of one feature, against closed forms.
import { cross, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { leastSquares } from '../../../src/core/linalg/least-squares.js';
import { expectNear, fit, linspace, noise, rmse } from './samples.js';

const UNEVEN = [0, 0.4, 1, 1.1, 2.5, 3, 4.2, 5];
const AROUND = [-2, 0.2, 2, 4.9, 8];
const cubic = (x) => 2 - x + 0.5 * x ** 2 - 0.25 * x ** 3;

describe('straight lines', () => {
  test('linear sorts, averages repeated x, and runs on from each end', () => {
    const { at, notes } = fit('linear', [2, 0, 1, 1], [8, 0, 1, 3]);
    expect(at([-1, 0.5, 1, 3])).toEqual([-2, 1, 2, 14]);
    expect(notes).toMatch(/4 rows gave 3 points/);
  });

  test('pro-rata passes over a last point at zero, and refuses when there is no other', () => {
    expect(fit('pro-rata', [-2, 0], [-6, 1]).at([5])).toEqual([15]);
    expect(() => fit('pro-rata', [0], [1])).toThrow(/not 0/);
  });

  test("drift has the random walk's forecast and variance", () => {
    // Steps of 1, 3, 1 and 3 have mean 2 and variance 4/3. Student's t at 0.95 with 3 degrees is 2.353363.
    const { value, upper } = fit('drift', range(5), [0, 1, 4, 5, 8]).band([6, -1]);
    expect([...value]).toEqual([12, -2]);
    expect(upper[0] - 12).toBeCloseTo(2.353363 * Math.sqrt((4 / 3) * 2 * (1 + 2 / 4)), 5);
  });
});

describe('spline', () => {
  test('not-a-knot reproduces a cubic, a parabola from three points and a line from two', () => {
    expectNear(fit('spline', UNEVEN, cubic).at(AROUND), AROUND.map(cubic));
    expectNear(fit('spline', [0, 1, 3], (x) => x * x).at([2, 5]), [4, 25]);
    expectNear(fit('spline', [0, 1], [1, 3]).at([5]), [11]);
  });

  test('natural has no curvature at its ends, and runs on straight', () => {
    // Through (0, 0), (1, 1) and (2, 0) it starts as 1.5 x - 0.5 x³.
    expectNear(fit('spline:kind=natural', [0, 1, 2], [0, 1, 0]).at([-2, 0.5, 3]), [-3, 0.6875, -1.5]);
  });

  test('monotone never turns back on rising data, where the others do', () => {
    const rises = (kind) =>
      fit(`spline:kind=${kind}`, UNEVEN, [0, 0, 0.1, 5, 5.1, 5.1, 9, 9.01])
        .at(linspace(-1, 6, 500))
        .every((value, i, all) => i === 0 || value >= all[i - 1] - 1e-12);
    expect(['monotone', 'natural', 'not-a-knot'].map(rises)).toEqual([true, false, false]);
  });
});

describe('lagrange', () => {
  test('continues an exact polynomial from many points', () => {
    expect(fit('lagrange', range(60), (x) => x ** 3 - 2 * x).at([100])).toEqual([999_800]);
  });

  test("has Runge's overshoot", () => {
    const runge = (x) => 1 / (1 + 25 * x * x);
    expect(fit('lagrange', linspace(-1, 1, 11), runge).at([0.95])[0]).toBeCloseTo(1.9236, 4);
  });

  test('uses only the last points when told to, and says when it thins many out', () => {
    expectNear(fit('lagrange:points=3', range(6), [9, -9, 9, 9, 16, 25]).at([7]), [49]);
    expect(fit('lagrange', range(500), Math.sqrt).notes).toMatch(/^Approximate/);
  });
});

describe('conic', () => {
  const x = [1, 1.5, 2, 2.5, 3];

  test('follows an ellipse to its turn, and says why it stops there', () => {
    const { band, notes } = fit('conic', x, (at) => 2 * Math.sqrt(1 - (at / 5) ** 2));
    const { value, remarks } = band([4, 6, -7]);
    expectNear([value[0]], [1.2]);
    expect([value[1], value[2]]).toEqual([NaN, NaN]);
    expect(remarks.get(1)).toMatch(/ellipse turns back at x = 5,/);
    expect(remarks.get(2)).toMatch(/x = -5,/);
    expect(notes).toMatch(/an ellipse/);
  });

  test.each([
    ['parabola', (at) => at * at - 3],
    ['parabola', (at) => -Math.sqrt(at)],
    ['hyperbola', (at) => 1 / at],
    ['hyperbola', (at) => Math.sqrt(1 + at * at)],
    ['straight line', (at) => 2 * at + 1],
  ])('continues a %s', (kind, curve) => {
    const { at, notes } = fit('conic', [0.1, ...x], [99, ...x.map(curve)]);
    expectNear(at([0.5, 9]), [0.5, 9].map(curve), 1e-7);
    expect(notes).toContain(kind);
  });

  test('refuses points that many conics pass through', () => {
    expect(() => fit('conic', x, [1, 1, 1, 1, 2])).toThrow(/Four of its five/);
  });
});

describe('piecewise', () => {
  test('recovers breakpoints that lie between the points, and their number', () => {
    const bent = (x) => x + 2 * Math.max(0, x - 2.37) - 5 * Math.max(0, x - 6.81);
    const { at, notes } = fit('piecewise', linspace(0, 10, 41), bent);
    expect(notes).toBe('Breakpoints at x = 2.37 and 6.81.');
    expectNear(at([-5, 2.37, 20]), [-5, 2.37, 20].map(bent), 1e-6);
  });

  test('finds no breakpoint in a noisy line', () => {
    const normal = noise();
    expect(fit('piecewise', range(100), (x) => x + normal()).notes).toMatch(/no breakpoint/);
  });

  test.each([1, 2, 3, 4, 5])('fits as well as an exhaustive search (seed %i)', (seed) => {
    const normal = noise(seed);
    const x = Float64Array.from(range(30));
    let level = 0;
    const y = x.map(() => (level += normal()));
    const hinge = (knot) => x.map((at) => Math.max(0, at - knot));
    const grid = range(1, 28.1, 0.25);
    const squares = cross(grid, grid)
      .filter(([a, b]) => b >= a + 2)
      .map((knots) => leastSquares([x.map(() => 1), x, ...knots.map(hinge)], y).squares);
    const error = rmse(fit('piecewise:segments=3', [...x], y).at([...x]), [...y]);
    expect(30 * error ** 2).toBeLessThan(Math.min(...squares) * (1 + 1e-6));
  });
});

describe('taylor', () => {
  test('estimates derivatives from exact data', () => {
    const { at } = fit('taylor:at=0,terms=4', linspace(-1, 1, 201), Math.exp);
    expectNear(at([1, -2]), [8 / 3, -1 / 3], 1e-5);
  });

  test('takes a wide window through noise', () => {
    const normal = noise();
    const { at } = fit('taylor', linspace(0, 10, 300), (x) => x * x + normal());
    expect(Math.abs(at([15])[0] - 225)).toBeLessThan(3);
  });

  test('reads a formula that names a constant column, and refuses one with no series', () => {
    const rows = range(3).map((x) => [3, x]);
    expectNear(fit('taylor:at=0', rows, [0, 0, 0], { truth: 'x1 * exp(x2)' }).at([[3, 2]]), [15]);
    expect(() => fit('taylor:at=0', [0, 1], [0, 1], { truth: 'sqrt(x)' })).toThrow(/no Taylor series/);
  });
});

describe('fourier', () => {
  const waves = (period) => (x) =>
    0.4 * Math.sin((2 * Math.PI * x) / period) + Math.cos((4 * Math.PI * x) / period);

  test.each([4.7, 12, 31.4])('finds a period of %f behind a stronger overtone and a trend', (period) => {
    const curve = (x) => waves(period)(x) + 0.05 * x;
    const ahead = linspace(120, 200, 50);
    expectNear(fit('fourier:trend=true', range(120), curve).at(ahead), ahead.map(curve), 1e-5);
    expect(fit('fourier', range(120), curve).notes).toMatch(new RegExp(`period ${period},.*and a trend`));
  });

  test('finds a period in uneven, noisy rows', () => {
    const normal = noise();
    const x = range(150).map(() => 30 * normal());
    const { at } = fit('fourier', x, (place) => waves(9.1)(place) + 0.1 * normal());
    const ahead = linspace(90, 120, 50);
    expect(rmse(at(ahead), ahead.map(waves(9.1)))).toBeLessThan(0.1);
  });

  test('keeps to its cycle when told that there is no trend', () => {
    const [near, far] = fit('fourier:period=12,trend=false', range(48), (x) => x).at([50, 1250]);
    expectNear([near], [far]);
  });

  test('has a band that allows for the error of an estimated period', () => {
    const normal = noise();
    const measure = (x) => Math.sin(x) + 0.2 * normal();
    const held = range(150).filter(() => {
      const { lower, upper } = fit('fourier:harmonics=1', linspace(0, 20, 40), measure).band([44]);
      const truth = measure(44);
      return lower[0] < truth && truth < upper[0];
    });
    expect(held.length / 150).toBeCloseTo(0.9, 1);
  });

  test('stays bounded between rows that meet a harmonic only at its zeros', () => {
    const normal = noise();
    const values = fit('fourier:period=4,harmonics=3', range(40), () => normal()).at(linspace(0, 4, 33));
    expect(Math.max(...values.map(Math.abs))).toBeLessThan(2);
  });

  test('refuses a period that puts every row at one phase', () => {
    expect(() => fit('fourier:period=1', range(20), Math.sqrt)).toThrow(/same point of the cycle/);
  });
});

describe('kalman', () => {
  test('continues a line over uneven spacing, both ways', () => {
    expectNear(
      fit('kalman', UNEVEN, (x) => 3 - 2 * x).at(AROUND),
      AROUND.map((x) => 3 - 2 * x),
    );
  });

  test('without process noise is the least-squares line, band included', () => {
    const y = [0.3, 0.1, 1.2, 0.9, 2.9, 2.8, 4.4, 4.7];
    const line = leastSquares(
      [Float64Array.from(UNEVEN, () => 1), Float64Array.from(UNEVEN)],
      Float64Array.from(y),
    );
    const { value, upper } = fit('kalman:process=1e-14,noise=0.04', UNEVEN, y).band(AROUND);
    expectNear(
      [...value],
      AROUND.map((x) => line.coefficients[0] + line.coefficients[1] * x),
      1e-5,
    );
    const reach = AROUND.map((x) => 1.644854 * 0.2 * Math.sqrt(1 + line.leverage([1, x])));
    expectNear(
      [...upper].map((top, i) => top - value[i]),
      reach,
      1e-4,
    );
  });

  test('has a band that holds about 90% of its own kind of process, across gaps', () => {
    const normal = noise();
    const held = range(200).map(() => {
      let [level, trend] = [0, 0];
      const y = range(130).map(() => {
        level += trend + 0.3 * normal();
        trend += 0.1 * normal();
        return level + 0.5 * normal();
      });
      const x = range(120).filter((i) => i % 7 !== 3 && i % 11 > 1);
      const { lower, upper } = fit('kalman', x, (i) => y[i]).band([125]);
      return lower[0] < y[125] && y[125] < upper[0];
    });
    expect(held.filter(Boolean).length / held.length).toBeCloseTo(0.88, 1);
  });
});
