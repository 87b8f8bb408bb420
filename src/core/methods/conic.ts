import { formatNumber } from '../format.js';
import { singularVectors } from '../linalg/decompose.js';
import { indices, pick } from '../linalg/vector.js';
import { Refusal } from '../refusal.js';
import { defineMethod } from './method.js';
import { curveModel, polyline, toSeries } from './shared/series.js';

/** With the five points scaled to a unit square and the conic to unit length, less than this is zero. */
const NEGLIGIBLE = 1e-9;

/** The coefficients of a u² + b uv + c v² + d u + e v + f = 0. */
type Conic = readonly number[];

/** The v at `u` on one branch: that on which the left side grows with v if `branch` is 1, or falls if -1. */
function heightAt([a, b, c, d, e, f]: Conic, u: number, branch: number): number {
  const [linear, constant] = [b * u + e, (a * u + d) * u + f];
  if (c === 0) return -constant / linear;
  const discriminant = linear ** 2 - 4 * c * constant;
  // At the turn itself, rounding may leave it just below zero.
  const root = branch * Math.sqrt(discriminant > -1e-14 ? Math.max(discriminant, 0) : NaN);
  // Of the two forms of the root, this picks the one that subtracts no nearly equal numbers.
  return linear * root > 0 ? (-2 * constant) / (linear + root) : (root - linear) / (2 * c);
}

/** The values of u at which the curve is vertical, and doubles back. */
function turns([a, b, c, d, e, f]: Conic): number[] {
  const [square, linear, constant] = [b * b - 4 * a * c, 2 * b * e - 4 * c * d, e * e - 4 * c * f];
  const half = -(linear + (linear < 0 ? -1 : 1) * Math.sqrt(linear ** 2 - 4 * square * constant)) / 2;
  return [half / square, constant / half].filter(Number.isFinite);
}

function kindOf([a, b, c, d, e, f]: Conic): string {
  if (Math.abs(4 * a * c * f + b * d * e - a * e * e - c * d * d - f * b * b) < NEGLIGIBLE)
    return 'pair of lines';
  const discriminant = b * b - 4 * a * c;
  if (Math.abs(discriminant) < NEGLIGIBLE) return 'parabola';
  return discriminant < 0 ? 'ellipse' : 'hyperbola';
}

export const conic = defineMethod({
  name: 'conic',
  summary: 'The conic section through five points near the end. An ellipse has no value past its turn.',
  tags: ['ignores-units', 'ignores-row-order'],
  parameters: {
    stride: {
      type: 'integer',
      summary: 'Take every nth point, counting back from the last.',
      min: 1,
      max: 100_000,
      default: 1,
      fan: [1, 2, 3, 4],
    },
  },
  fit(sample, { stride }, { names, formatX = formatNumber }) {
    const series = toSeries(sample, 4 * stride + 1);
    const rows = indices(5).map((i) => series.x.length - 1 - (4 - i) * stride);
    const [x, y] = [pick(series.x, rows), pick(series.y, rows)];
    const [width, height] = [x[4] - x[0], Math.max(...y) - Math.min(...y) || 1];
    const scaled = Array.from(x, (_, i) => [(x[i] - x[2]) / width, (y[i] - y[2]) / height]);
    const { values, vectors } = singularVectors(scaled.map(([u, v]) => [u * u, u * v, v * v, u, v, 1]));
    if (values[3] < NEGLIGIBLE) {
      const line = polyline([x[0], x[4]], [y[0], y[4]]);
      return curveModel(line, ['The five points lie on a straight line.', ...series.notes]);
    }
    if (values[4] < NEGLIGIBLE)
      throw new Refusal('Four of its five points lie on a line, so many conics pass through them.');

    const curve = vectors[5].map((coefficient) => (Math.abs(coefficient) < NEGLIGIBLE ? 0 : coefficient));
    const [, b, c, , e] = curve;
    const sides = scaled.map(([u, v]) => b * u + 2 * c * v + e).filter((side) => Math.abs(side) > NEGLIGIBLE);
    const branch = Math.sign(sides.at(-1) ?? 1);
    const kind = kindOf(curve);
    const notes = [`The five points lie on ${kind === 'ellipse' ? 'an' : 'a'} ${kind}.`, ...series.notes];
    if (c !== 0 && sides.some((side) => side * branch < 0))
      notes.push("They are on two branches, and it follows the last point's.");
    const turnBefore = (at: number): string => {
      const places = turns(curve).map((u) => x[2] + u * width);
      const between = places.filter((place) => (place - at) * (x[2] - at) > 0);
      const [turn = x[2]] = between.sort((p, q) => Math.abs(p - at) - Math.abs(q - at));
      return `The ${kind} turns back at ${names[0]} = ${formatX(turn)}, and has no value here.`;
    };
    return {
      notes,
      predict({ values: places }) {
        const value = places.map((at) => y[2] + height * heightAt(curve, (at - x[2]) / width, branch));
        const missing = Array.from(places.keys()).filter((i) => Number.isNaN(value[i]));
        return { value, remarks: new Map(missing.map((i) => [i, turnBefore(places[i])])) };
      },
    };
  },
});
