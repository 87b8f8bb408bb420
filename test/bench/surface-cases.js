// Surfaces to lift from a slice, and slices that hold no clue. Shared by the benchmark and the tests.
import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';

const { PI, abs, cos, exp, hypot, log, sin, sqrt, tanh } = Math;

/** `box` has a range for each column. `held` puts columns on the slice: at a value, or on a line in the first. */
const surface = (name, height, box, held) => ({ name, height, box, held });

// prettier-ignore
export const SURFACES = [
  surface('sombrero', (x, y) => sin(hypot(x, y)) / hypot(x, y), [[-15, 15], [-8, 8]], { 1: 2.7 }),
  surface('wide ripple', (x, y) => 3.1 * sin(0.8 * hypot(x, y)), [[-20, 20], [-12, 12]], { 1: 4.6 }),
  surface('line charge', (x, y) => log(x * x + y * y), [[-6, 6], [1, 4]], { 1: 1.9 }),
  surface('point charge', (x, y) => 4.7 / hypot(x, y), [[-6, 6], [1, 4]], { 1: 2.2 }),
  surface('dipole', (x, y) => x / (x * x + y * y), [[-6, 6], [1, 4]], { 1: 1.6 }),
  surface('Lorentzian', (x, y) => y / (x * x + y * y), [[-6, 6], [0.7, 3]], { 1: 1.4 }),
  surface('pulse', (t, tau) => t * exp(-t / tau), [[0, 14], [1, 5]], { 1: 2.7 }),
  surface('bell', (x, s) => exp(-(x * x) / (2 * s * s)), [[-5, 5], [0.6, 2.5]], { 1: 1.3 }),
  surface('normal density', (x, s) => exp(-(x * x) / (2 * s * s)) / (s * sqrt(2 * PI)), [[-5, 5], [0.6, 2.5]], { 1: 1.7 }),
  surface('moving bump', (x, m) => 2.2 * exp(-((x - m) ** 2)), [[-3, 5], [0, 3]], { 1: 1.4 }),
  surface('logistic', (x, k) => 1 / (1 + exp(-k * x)), [[-4, 4], [0.5, 3]], { 1: 1.7 }),
  surface('moving logistic', (x, m) => 1 / (1 + exp(m - x)), [[-4, 8], [0, 4]], { 1: 2.3 }),
  surface('damped wave', (t, tau) => exp(-t / tau) * cos(3 * t), [[0, 12], [2, 8]], { 1: 4.3 }),
  surface('ringing', (t, k, w) => exp(-k * t) * sin(w * t), [[0, 12], [0.1, 0.5], [1, 3]], { 1: 0.23, 2: 2.1 }),
  surface('power law', (x, p) => x ** p, [[0.2, 4], [0.5, 2.5]], { 1: 1.7 }),
  surface('growth', (t, r) => 3.3 * (1 + r) ** t, [[0, 10], [0.05, 0.3]], { 1: 0.17 }),
  surface('charging', (t, tau) => 6.3 * (1 - exp(-t / tau)), [[0, 10], [1, 5]], { 1: 2.1 }),
  surface('Arrhenius', (t, e) => 7.4 * exp(-e / t), [[0.5, 9], [1, 6]], { 1: 3.3 }),
  surface('Lorentz factor', (v, c) => 1 / sqrt(1 - (v / c) ** 2), [[0, 4.5], [5, 9]], { 1: 5.4 }),
  surface('gap', (x, y) => abs(x - y), [[-4, 4], [-3, 3]], { 1: 1.3 }),
  surface('valley', (x, y) => (x - y) ** 2, [[-4, 4], [-3, 3]], { 1: -1.6 }),
  surface('front', (x, w) => tanh(x / w), [[-6, 6], [0.8, 4]], { 1: 1.9 }),
  surface('monkey saddle', (x, y) => x ** 3 - 3 * x * y * y, [[-3, 3], [-2, 2]], { 1: 1.2 }),
  surface('Hill', (x, k) => (x * x) / (x * x + k * k), [[0, 9], [1, 5]], { 1: 2.3 }),
  surface('parallel resistors', (a, b) => (a * b) / (a + b), [[0.5, 12], [1, 8]], { 1: 4.7 }),
  surface('travelling wave', (x, t) => 1.8 * sin(x - t), [[0, 12], [0, 6]], { 1: 4.1 }),
  surface('egg box', (x, y) => sin(x) * cos(y), [[-5, 5], [-3, 3]], { 1: 0.9 }),
  surface('kinetic energy', (v, m) => (m * v * v) / 2, [[0, 9], [1, 8]], { 1: 3.7 }),
  surface('geometric mean', (x, y) => sqrt(x * y), [[0.5, 9], [1, 8]], { 1: 3.1 }),
  surface('log ratio', (x, y) => 2.4 * log(x / y), [[0.5, 20], [1, 8]], { 1: 4.4 }),
  surface('gravity', (r, m, n) => (m * n) / (r * r), [[1, 5], [1, 5], [1, 5]], { 1: 2.3, 2: 3.7 }),
  surface('cylinder', (r, h, d) => PI * r * r * h * d, [[1, 4], [1, 5], [1, 5]], { 2: 2.7 }),
  surface('slanted bowl', (x, y) => x * x + y * y, [[-3, 3], [-4, 4]], { 1: (x) => 0.7 * x - 1.3 }),
  surface('slanted cone', (x, y) => hypot(x, y), [[-6, 6], [-6, 6]], { 1: (x) => 2.3 - 0.6 * x }),
  surface('slanted ratio', (x, y) => x / y, [[0, 6], [1, 9]], { 1: (x) => 1.3 * x + 1.1 }),
  surface('slanted weave', (x, y) => sin(x * y), [[-2, 2], [-2, 3]], { 1: (x) => 1.2 * x + 0.7 }),
];

const CURVES = [
  (a, b, x) => a * log(x) + b,
  (a, b, x) => a * exp(-x / b),
  (a, b, x) => a * sin((b * x) / 3),
  (a, b, x) => a * x + b,
  (a, b, x) => (a * x) / (x + b),
  (a, b, x) => a * sqrt(x) - b,
  (a, b, x) => a * x * x - b * x,
  (a, b, x) => sqrt(a * x * x + 9 * b),
];

/** A curve with two arbitrary constants, beside a held column that has nothing to do with them. */
export function clueless(index) {
  const random = randomLcg((0.618 * (index + 1)) % 1);
  const [a, b, y] = range(3).map(() => Number((0.6 + 8 * random()).toFixed(1 + (index % 3 === 0))));
  const curve = CURVES[index % CURVES.length];
  // prettier-ignore
  return surface(`no clue ${index}`, (x) => curve(a, b, x), [[0.5, 10], [1, 9]], { 1: y });
}

export const deviation = (values) => {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Math.hypot(...values.map((value) => value - mean)) / sqrt(values.length);
};

/** Known records on the slice, `off` more anywhere in the box, and queries with their truths. */
export function draw({ height, box, held }, { rows = 160, off = 0, noise = 0, seed = 1 } = {}) {
  const random = randomLcg((0.7548 * seed) % 1);
  const normal = randomNormal.source(random)();
  const anywhere = () => box.map(([low, high]) => Number((low + (high - low) * random()).toPrecision(9)));
  const ontoSlice = (point) =>
    point.map((value, dim) => (typeof held[dim] === 'function' ? held[dim](point[0]) : (held[dim] ?? value)));
  const queries = range(200).map(anywhere);
  const points = [...range(rows).map(anywhere).map(ontoSlice), ...range(off).map(anywhere)];
  const heights = points.map((point) => height(...point));
  const spread = noise * deviation(heights.slice(0, rows));
  const record = (point) => Object.fromEntries(point.map((value, dim) => ['xyw'[dim], value]));
  return {
    known: points.map((point, i) => ({ ...record(point), z: heights[i] + spread * normal() })),
    queries: queries.map(record),
    truths: queries.map((point) => height(...point)),
  };
}

/** The root mean square error, as a share of the truths' own spread. */
export function relativeError(values, truths) {
  return (
    hypot(...truths.map((truth, i) => (values[i] ?? NaN) - truth)) / sqrt(truths.length) / deviation(truths)
  );
}
