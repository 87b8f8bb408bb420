import { cumsum, mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/core/stats/random.js';
import { expectNear, fit, linspace, noise, rmse } from '../samples.js';
import { held, wave, widths } from './measure.js';

/** The error against `truth` at `queries`, after a fit to `truth` plus noise at `x`. */
function trial(x, truth, deviation, queries, context) {
  const jitter = noise();
  const model = fit('auto', x, (at) => truth(at) + deviation * jitter(), context);
  return { ...model, error: rmse(model.at(queries), queries.map(truth)) };
}

const walk = (count, seed) => [...cumsum(range(count).map(noise(seed)))];

describe('laws', () => {
  test.each([
    ['a line', (x) => 3 - 2 * x],
    ['a parabola', (x) => x * x - 9 * x],
    ['growth by a factor', (x) => 5 * 1.3 ** x],
    ['a power law', (x) => 2 * x ** 1.5],
    ['a logarithm', Math.log],
    ['cooling', (x) => 20 + 60 * Math.exp(-x / 6)],
    ['saturation', (x) => x / (4 + x)],
  ])('carries on %s past both ends', (_, truth) => {
    const queries = [1.5, 7.77, 14, 18];
    expectNear(fit('auto', linspace(2, 12, 30), truth).at(queries), queries.map(truth), 1e-3);
  });

  test('finds the plateau of a noisy logistic curve', () => {
    const truth = (x) => 10 / (1 + Math.exp(-x));
    expect(trial(linspace(-6, 2, 50), truth, 0.03, [4, 8]).error).toBeLessThan(0.3);
  });

  test('follows a ringing that dies away', () => {
    const truth = (x) => Math.exp(-x / 30) * wave(x, 4.2);
    expect(trial(linspace(0, 30, 120), truth, 0.002, linspace(30, 40, 30)).error).toBeLessThan(0.03);
  });

  test('reports the doubling time', () => {
    expect(trial(range(40), (x) => 2 ** (x / 5), 0, [41]).notes).toMatch(/doubled about every 5 units of x/);
  });
});

describe('cycles', () => {
  test('carries on a period that is no whole number of steps', () => {
    const { error, notes } = trial(range(100), (x) => wave(x, 13.7) + x / 50, 0.05, range(100, 150));
    expect(error).toBeLessThan(0.1);
    expect(notes).toMatch(/a period of 13.7 units of x/);
  });

  test('finds a period in unsorted, unevenly spaced rows, and carries it backwards too', () => {
    const random = seededRandom();
    const x = range(120).map(() => 50 * random());
    expect(trial(x, (at) => wave(at, 6.1), 0.1, [-9, -4.4, 55, 61]).error).toBeLessThan(0.12);
  });

  test('separates two periods', () => {
    const truth = (x) => wave(x, 19.3) + 0.6 * wave(x, 7.4);
    expect(trial(range(200), truth, 0.05, range(200, 240)).error).toBeLessThan(0.08);
  });

  test('lets a season on monthly dates grow with its trend, and fills a gap with it', () => {
    const days = range(108).map((month) => Date.UTC(2010, month) / 86_400_000);
    const shape = [0.8, 0.8, 0.9, 1, 1, 1.2, 1.5, 1.4, 1.1, 0.9, 0.7, 1.3];
    const values = days.map((_, month) => 100 * 1.01 ** month * shape[month % 12]);
    const [jitter, asked] = [noise(), [...range(40, 50), ...range(84, 108)]];
    const known = range(84).filter((month) => !asked.includes(month));
    const { at, notes } = fit(
      'auto',
      known.map((m) => days[m]),
      known.map((m) => values[m] * (1 + 0.01 * jitter())),
      { dates: ['x'] },
    );
    expectNear(
      at(asked.map((m) => days[m])),
      asked.map((m) => values[m]),
      0.05,
    );
    expect(notes).toMatch(/a period of 1 year/);
  });

  test('obeys a stated period that the rows show only once', () => {
    const { error } = trial(range(22), (x) => wave(x, 20), 0.01, range(22, 40), { period: 20 });
    expect(error).toBeLessThan(0.1);
  });

  test('seldom claims a cycle in noise or in a random walk', () => {
    const histories = range(8).flatMap((seed) => [walk(80, seed), range(80).map(noise(seed + 50))]);
    const claims = histories.filter((y) => /target repeats/.test(fit('auto', range(80), y).notes));
    expect(claims.length).toBeLessThanOrEqual(1);
  });
});

describe('intervals', () => {
  test('hold about the stated share of random walks, and widen with distance', () => {
    const runs = range(150).map((seed) => {
      const y = walk(25, seed);
      const band = fit('auto', range(20), y.slice(0, 20)).band(range(20, 25));
      return { share: held(band, y.slice(20)), widening: widths(band)[4] / widths(band)[0] };
    });
    const shares = runs.map(({ share }) => share);
    expect(mean(runs, ({ widening }) => widening) / Math.sqrt(5)).toBeCloseTo(1, 0);
    expect(mean(shares)).toBeGreaterThan(0.85);
    expect(mean(shares)).toBeLessThan(0.97);
  });

  test('follow the level and the local noise between the rows', () => {
    const [random, jitter] = [seededRandom(), noise(2)];
    const x = range(1600).map(() => 10 * random());
    const y = x.map((at) => Math.sqrt(at) + (at < 5 ? 0.05 : 0.5) * jitter());
    const { band } = fit('auto', x.slice(0, 600), y.slice(0, 600));
    for (const level of [0.5, 0.9])
      expect(held(band(x.slice(600), level), y.slice(600))).toBeCloseTo(level, 1);
    const [quiet, loud] = widths(band([2, 8]));
    expect(loud).toBeGreaterThan(3 * quiet);
  });

  test('are for a new row, not for the mean of repeated ones', () => {
    const x = range(200).map((i) => i % 5);
    const { band, error } = trial(x, (at) => at * at, 1, [0, 2, 4]);
    expect(error).toBeLessThan(0.35);
    expect(widths(band([2]))[0] / (2 * 1.645)).toBeCloseTo(1, 0);
  });

  test('widen in a gap', () => {
    const y = walk(200, 3);
    const known = range(200).filter((i) => i < 90 || i > 120);
    const [near, deep] = widths(fit('auto', known, (i) => y[i]).band([80.5, 105]));
    expect(deep).toBeGreaterThan(2 * near);
  });

  test('say where no backtest reached', () => {
    const { remarks } = fit('auto', range(40), walk(40, 1)).band([-100, -3, 20, 43, 140]);
    expect([...remarks.keys()]).toEqual([0, 4]);
    expect(remarks.get(4)).toMatch(/untested/);
  });

  test.each([1, 2, 3])('are left out, with the reason, for %i rows', (count) => {
    const { value, lower, remarks } = fit('auto', range(count), (x) => 4 + x).band([count + 1]);
    expect(value[0]).toBeGreaterThanOrEqual(3 + count);
    expect(lower?.[0] ?? NaN).toBeNaN();
    expect(remarks.get(0)).toMatch(/Too few known rows/);
  });
});

test('the curve has no step at the last row', () => {
  const [inside, outside] = fit('auto', range(50), range(50).map(noise())).at([49, 49.000001]);
  expect(outside).toBeCloseTo(inside, 4);
});

test('close neighbours do not make the curve swing in a wide gap', () => {
  const [value] = fit('auto', [-1e7, 1, 2, 3], [0, 0, 9, 0]).at([-5e6]);
  expect(Math.abs(value)).toBeLessThan(14);
});

test('a change of units changes only the units of the answer', () => {
  const y = walk(60, 5);
  const plain = fit('auto', range(60), y).band([30.5, 70]);
  const move = (x) => 1e9 + 1000 * x;
  const moved = fit(
    'auto',
    range(60).map(move),
    y.map((value) => value * 1e-9),
  ).band([30.5, 70].map(move));
  for (const part of ['value', 'upper'])
    expectNear(
      moved[part].map((value) => value * 1e9),
      plain[part],
      0.02,
    );
});

describe('members as methods', () => {
  const line = (x) => 10 + 2 * x;

  test('theta takes half the slope of a line, and seasonal drift all of it', () => {
    expectNear(fit('theta', range(30), line).at([39, -10]), [line(29) + 10, line(0) - 10]);
    const seasonal = (x) => line(x) + [3, -1, 0, -2][x % 4];
    expectNear(
      fit('seasonal-drift', range(30), seasonal).at(range(30, 38)),
      range(30, 38).map(seasonal),
      1e-6,
    );
  });

  test('a damped trend levels off at the sum of its geometric series', () => {
    const fading = (x) => 100 * (1 - 0.9 ** x);
    expect(fit('damped:damping=0.9', range(30), fading).at([1000])[0]).toBeCloseTo(100, 0);
    expectNear(fit('damped:damping=1', range(30), line).at([50]), [line(50)]);
  });

  test('autoregression continues a recurrence', () => {
    const truth = (x) => 5 + 0.98 ** x * wave(x, 9.3);
    expectNear(fit('autoregression', range(60), truth).at(range(60, 80)), range(60, 80).map(truth), 1e-6);
  });
});
