import { solveLower } from '../linalg/cholesky.js';
import { createPoints, type Points } from '../points.js';
import { ellipsoidOf, Scatter, type Ellipsoid } from './ellipsoid.js';
import { LinearMap } from './linear-map.js';

/** The change of coordinates that makes the known rows round, so that distances respect correlation. */
export interface Whitening {
  /** Of each coordinate. The ellipsoid is measured in these. */
  readonly deviations: Float64Array;
  readonly ellipsoid: Ellipsoid;
  /** A point well inside the hull. */
  readonly centre: Float64Array;
  /** whitened = forward · (point - centre) */
  readonly forward: Points;
  /** point = centre + the sum of its rows, each times a whitened coordinate */
  readonly axes: Points;
}

export function findWhitening(points: Points, sample: Int32Array): Whitening {
  const { dims } = points;
  // These come from every row, as a sample can miss a column's few unusual values.
  const deviations = deviationsOf(points);
  const ellipsoid = ellipsoidOf(new Scatter(points, deviations, sample.length).of(sample));
  const [forward, axes] = [createPoints(dims, dims), createPoints(dims, dims)];
  for (let j = 0; j < dims; j++) {
    const column = solveLower(
      ellipsoid.factor,
      deviations.map((deviation, k) => (k === j ? 1 / deviation : 0)),
    );
    for (let i = 0; i < dims; i++) {
      forward.values[i * dims + j] = column[i];
      axes.values[i * dims + j] = ellipsoid.factor[j * dims + i] * deviations[j];
    }
  }
  return {
    deviations,
    ellipsoid,
    centre: ellipsoid.centre.map((value, j) => value * deviations[j]),
    forward,
    axes,
  };
}

function deviationsOf({ count, dims, values }: Points): Float64Array {
  const [sums, squares] = [new Float64Array(dims), new Float64Array(dims)];
  for (let i = 0, at = 0; i < count; i++) {
    for (let j = 0; j < dims; j++, at++) {
      const value = values[at] - values[j];
      sums[j] += value;
      squares[j] += value * value;
    }
  }
  return sums.map((sum, j) => Math.sqrt(squares[j] / count - (sum / count) ** 2) || 1);
}

export class Whitener {
  private readonly map: LinearMap;
  private readonly centre: Float64Array;

  constructor({ forward, centre }: Whitening) {
    this.map = new LinearMap(forward);
    this.centre = centre;
  }

  /** Whitens the point at `values[start]`. The result holds until the next call. */
  whiten(values: Float64Array, start = 0): Float64Array {
    const { map, centre } = this;
    for (let j = 0; j < centre.length; j++) map.input[j] = values[start + j] - centre[j];
    return map.apply();
  }

  /** The given rows, or all. */
  whitenAll({ count, dims, values }: Points, rows?: Int32Array): Points {
    const all = {
      count: rows?.length ?? count,
      dims,
      values: new Float64Array((rows?.length ?? count) * dims),
    };
    for (let i = 0; i < all.count; i++) {
      const whitened = this.whiten(values, (rows ? rows[i] : i) * dims);
      for (let j = 0; j < dims; j++) all.values[i * dims + j] = whitened[j];
    }
    return all;
  }
}
