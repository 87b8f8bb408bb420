import { sum } from 'd3-array';
import { LinearMap } from '../geometry/linear-map.js';
import { orthonormalize } from '../linalg/least-squares.js';
import { addScaled, combine, dot } from '../linalg/vector.js';
import { createPoints, pointAt, pointsFrom, type Points } from '../points.js';
import { sampleIndices, seededRandom, standardNormal } from '../stats/random.js';

const SAMPLE_ROWS = 1000;
const MAX_AXES = 8;
const ITERATIONS = 6;

/** The directions in which rows vary most, widest first. */
export interface PrincipalAxes {
  readonly axes: readonly Float64Array[];
  /** Each axis's share of the variance. */
  readonly shares: readonly number[];
  /** How many axes are wider than noise alone would make them. */
  readonly prominent: number;
}

/** Subspace iteration on a sample: a full decomposition would take seconds at hundreds of dimensions. */
export function principalAxes(points: Points): PrincipalAxes {
  const { dims } = points;
  const sample = Array.from(sampleIndices(points.count, SAMPLE_ROWS, seededRandom(1)), (row) =>
    pointAt(points, row),
  );
  const centre = new Float64Array(dims);
  for (const row of sample) addScaled(centre, 1 / sample.length, row);
  const rows = sample.map((row) => combine(1, row, -1, centre));

  const normal = standardNormal(seededRandom());
  let axes: Float64Array[] = Array.from({ length: Math.min(MAX_AXES, dims) }, () => centre.map(normal));
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const stretched = axes.map(() => new Float64Array(dims));
    for (const row of rows) axes.forEach((axis, k) => addScaled(stretched[k], dot(row, axis), row));
    axes = [];
    for (const axis of stretched) if (orthonormalize(axis, axes)) axes.push(axis);
  }

  const total = sum(rows, (row) => dot(row, row));
  const ranked = axes
    .map((axis) => ({ axis, share: sum(rows, (row) => dot(row, axis) ** 2) / total }))
    .sort((a, b) => b.share - a.share);
  const shares = ranked.map(({ share }) => share);
  // The widest direction of pure noise, by the Marchenko-Pastur law.
  const noise =
    ((1 - sum(shares)) / Math.max(1, dims - axes.length)) * (1 + Math.sqrt(dims / rows.length)) ** 2;
  return {
    axes: ranked.map(({ axis }) => axis),
    shares,
    prominent: shares.filter((share) => share > 2 * noise).length,
  };
}

export function project(point: Float64Array, axes: readonly Float64Array[]): Float64Array {
  return Float64Array.from(axes, (axis) => dot(point, axis));
}

export function projectAll(points: Points, axes: readonly Float64Array[]): Points {
  const projected = createPoints(points.count, axes.length);
  new LinearMap(pointsFrom(axes)).mapAll(points, projected.values);
  return projected;
}
