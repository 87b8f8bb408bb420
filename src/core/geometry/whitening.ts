import { solveLower } from '../linalg/cholesky.js';
import { createPoints, medianPoint, type Points } from '../points.js';
import { ellipsoidOf, Scatter, type Moments } from './ellipsoid.js';
import { LinearMap } from './linear-map.js';
import { NUMERICALLY_ZERO } from './tolerances.js';

export const MEDIAN_ROWS = 101;

/** The change of coordinates that makes the known rows round, so that distances respect correlation. */
export interface Whitening {
  /** Of each coordinate. The moments are measured in these. */
  readonly deviations: Float64Array;
  readonly moments: Moments;
  /** A point well inside the hull. */
  readonly centre: Float64Array;
  /** whitened = forward · (point - centre) */
  readonly forward: Points;
  /** point = centre + the sum of its rows, each times a whitened coordinate */
  readonly axes: Points;
}

export function findWhitening(points: Points, sample: Int32Array): Whitening {
  const { dims } = points;
  const deviations = deviationsOf(points, sample);
  const moments = new Scatter(points, deviations, sample.length).of(sample);
  const ellipsoid = ellipsoidOf(moments);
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
    moments,
    centre: ellipsoid.centre.map((value, j) => value * deviations[j]),
    forward,
    axes,
  };
}

/**
 * How far each coordinate is from its median, where it differs at all. By the standard deviation, any value
 * of a column that is nearly always 0 would be enormous. A sample can miss such values, so all rows count.
 */
function deviationsOf({ count, dims, values }: Points, sample: Int32Array): Float64Array {
  const medians = medianPoint({ count, dims, values }, sample.subarray(0, MEDIAN_ROWS));
  const [differing, squares] = [new Int32Array(dims), new Float64Array(dims)];
  for (let i = 0, at = 0; i < count; i++) {
    for (let j = 0; j < dims; j++, at++) {
      const square = (values[at] - medians[j]) ** 2;
      squares[j] += square;
      differing[j] += Number(square > NUMERICALLY_ZERO ** 2);
    }
  }
  return squares.map((sum, j) => (differing[j] > 0 ? Math.sqrt(sum / differing[j]) : 1));
}

export function whitener({ forward, centre }: Whitening): LinearMap {
  return new LinearMap(forward, centre);
}

export function whitenAll(whitening: Whitening, points: Points): Points {
  const values = new Float64Array(points.count * points.dims);
  whitener(whitening).mapAll(points, values);
  return { ...points, values };
}
