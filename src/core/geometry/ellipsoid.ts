import { cholesky, solveLower, solveLowerTransposed } from '../linalg/cholesky.js';
import { dot, norm } from '../linalg/vector.js';
import type { Points } from '../points.js';
import { kernels, type Kernels } from '../simd/generated/matrix.js';
import { evenWidth } from './linear-map.js';
import { RIDGE } from './tolerances.js';

/** The mean and covariance of some points, with each dimension measured in a unit of its own. */
export interface Moments {
  readonly centre: Float64Array;
  readonly covariance: Points;
}

/** Works out the moments of one set of up to `capacity` points after another. */
export class Scatter {
  private readonly columns: Float64Array;
  private readonly products: Float64Array;
  private readonly kernels: Kernels;

  constructor(
    private readonly points: Points,
    private readonly units: Float64Array,
    capacity: number,
  ) {
    const arena = kernels({
      columns: [Float64Array, points.dims * evenWidth(capacity)],
      products: [Float64Array, points.dims],
    });
    ({ columns: this.columns, products: this.products, kernels: this.kernels } = arena);
  }

  of(rows: Int32Array): Moments {
    const { columns, products, units } = this;
    const { dims, values } = this.points;
    const count = rows.length;
    const width = evenWidth(count);
    const centre = new Float64Array(dims);
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < dims; j++)
        centre[j] += columns[j * width + i] = values[rows[i] * dims + j] / units[j];
    }
    const covariance = new Float64Array(dims * dims);
    for (let j = 0; j < dims; j++) {
      centre[j] /= count;
      for (let i = 0; i < width; i++)
        columns[j * width + i] = i < count ? columns[j * width + i] - centre[j] : 0;
      const first = columns.byteOffset;
      this.kernels.multiply(products.byteOffset, first, first + 8 * j * width, j + 1, width);
      for (let k = 0; k <= j; k++) covariance[j * dims + k] = covariance[k * dims + j] = products[k] / count;
    }
    return { centre, covariance: { count: dims, dims, values: covariance } };
  }
}

/** The shape of a cloud of points, never thinner than the ridge. */
export interface Ellipsoid {
  readonly centre: Float64Array;
  /** The Cholesky factor of its covariance. */
  readonly factor: Float64Array;
  /** Its deviation along the directions that hold most of its variance. */
  readonly spread: number;
}

export function ellipsoidOf({ centre, covariance: { dims, values } }: Moments, ridge = RIDGE): Ellipsoid {
  let trace = 0;
  for (let j = 0; j < dims; j++) trace += values[j * dims + j];
  const ridged = values.slice();
  for (let j = 0; j < dims; j++) ridged[j * dims + j] += (ridge * trace) / dims || 1;
  const factor = cholesky(ridged, dims);
  if (!factor) throw new Error('A covariance with a ridge must be positive definite.');
  return { centre, factor, spread: Math.sqrt(dot(values, values) / trace) };
}

/** How a vector from an ellipsoid's centre stands out of it. */
export interface Departure {
  readonly from: Ellipsoid;
  /** The unit direction in which it stands out most. */
  readonly normal: Float64Array;
  /** How far it reaches in that direction, in the ellipsoid's deviations there. */
  readonly deviations: number;
  /** That deviation, as a share of the ellipsoid's spread. */
  readonly thinness: number;
  /** The share of the vector's length that lies in that direction. */
  readonly steepness: number;
}

export function departure(from: Ellipsoid, vector: Float64Array): Departure {
  const { factor, spread } = from;
  const whitened = solveLower(factor, vector);
  const normal = solveLowerTransposed(factor, whitened);
  const deviations = norm(whitened);
  const length = norm(normal);
  for (let j = 0; j < normal.length; j++) normal[j] /= length;
  const deviation = deviations / length;
  return {
    from,
    normal,
    deviations,
    thinness: deviation / spread,
    steepness: (deviations * deviation) / norm(vector),
  };
}

/** The thinnest direction near a departure's normal, which the ridge has tilted toward the vector itself. */
export function thinnestNear(found: Departure): Departure {
  for (let round = 0; round < 10; round++) found = departure(found.from, found.normal);
  return found;
}
