import { createPoints, pointAt, selectPoints, type Points } from '../points.js';
import { kernels } from '../simd/generated/matrix.js';
import {
  carried,
  findConstraints,
  limits,
  type Constraint,
  type Constraints,
  type Noise,
} from './constraints.js';
import { evenWidth, LinearMap } from './linear-map.js';
import { scaler, unscale, type Scaling } from './scaling.js';
import { NUMERICALLY_ZERO, ROUNDING_DEVIATIONS } from './tolerances.js';

/** The known rows' affine hull, in scaled space. */
export interface Flat {
  readonly scaling: Scaling;
  readonly noise: Noise;
  readonly rank: number;
  readonly origin: Float64Array;
  /** Orthonormal directions along it. Absent when it fills the space, whose own axes then serve. */
  readonly basis?: Points;
  /** A point is on the flat when it obeys these, and is within `thickness` or its noise of it. */
  readonly constraints: readonly Constraint[];
  readonly thickness: number;
}

/** Finds the flat of `rows`, of which `sample` is a random part. */
export type FlatFinder = (
  points: Points,
  rows: Int32Array,
  sample: Int32Array,
  scaling: Scaling,
  noise: Noise,
) => Flat;

export const affineFlat: FlatFinder = (points, rows, sample, scaling, noise) => {
  // More rows only break rules, so the sample settles the usual case, in which just constants have any.
  const few = sample.subarray(0, 2 * points.dims + 200);
  let found = findConstraints(points, few, scaling, noise);
  if (few.length < rows.length && found.constraints.some(({ dims }) => !scaling.constant[dims[0]])) {
    found = findConstraints(points, rows, scaling, noise);
  }
  const { mean, free, constraints } = found;
  const basis = constraints.length > 0 ? basisOf(found) : undefined;
  const origin = basis ? mean : new Float64Array(points.dims);
  const flat = { scaling, noise, rank: free.length, origin, basis, constraints, thickness: 0 };
  const exact = constraints.every(({ low, high }) => high - low < NUMERICALLY_ZERO);
  return exact ? flat : { ...flat, thickness: thicknessOf(flat, points, rows) };
};

/** How far the farthest of some rows is from a flat. */
export function thicknessOf(flat: Flat, { dims, values }: Points, rows: Int32Array): number {
  const view = new FlatView(flat);
  return rows.reduce<number>((most, row) => {
    view.place(values, row * dims);
    return Math.max(most, view.height());
  }, 0);
}

/** A direction for each free dimension, along which the others follow as the constraints demand. */
function basisOf({ mean, free, constraints }: Constraints): Points {
  const dims = mean.length;
  const width = evenWidth(dims);
  const {
    rows,
    parts,
    kernels: run,
  } = kernels({
    rows: [Float64Array, free.length * width],
    parts: [Float64Array, free.length],
  });
  const rowOf = new Map(free.toSorted((a, b) => a - b).map((dim, row) => [dim, row]));
  for (const [dim, row] of rowOf) rows[row * width + dim] = 1;
  for (const {
    dims: [dependent, ...others],
    weights,
  } of constraints) {
    others.forEach((dim, k) => (rows[(rowOf.get(dim) ?? NaN) * width + dependent] = -weights[k + 1]));
  }
  const basis = createPoints(free.length, dims);
  for (let i = 0; i < basis.count; i++) {
    const row = rows.subarray(i * width, i * width + dims);
    // One pass of Gram-Schmidt can leave a little of the earlier rows behind; a second cannot.
    run.orthogonalize(parts.byteOffset, rows.byteOffset, row.byteOffset, i, width);
    const length = run.orthogonalize(parts.byteOffset, rows.byteOffset, row.byteOffset, i, width);
    for (let j = 0; j < dims; j++) row[j] /= length;
    pointAt(basis, i).set(row);
  }
  return basis;
}

/** Places points relative to a flat. What it tells is about the last point that it placed. */
export class FlatView {
  /** The point's foot on the flat, in the flat's own coordinates. */
  readonly coordinates: Float64Array;
  /** The scaled point, less the flat's origin. */
  readonly relative: Float64Array;
  private readonly scale: LinearMap;
  private readonly project?: LinearMap;
  private readonly allowances: readonly { zero: number; cap: number; rounding: number; declared: number }[];

  constructor(readonly flat: Flat) {
    const { scaling, noise, basis, constraints } = flat;
    this.project = basis && new LinearMap(basis, flat.origin);
    this.scale = scaler(scaling);
    this.relative = this.project?.input ?? this.scale.output;
    this.coordinates = this.project?.output ?? this.relative;
    this.allowances = constraints.map((rule) => ({
      ...limits(rule, scaling),
      rounding: carried(rule, scaling, noise.rounding),
      declared: carried(rule, scaling, noise.tolerance),
    }));
  }

  /** Places the point that starts at `values[start]`. */
  place(values: Float64Array, start: number): void {
    const scaled = this.scale.map(values, start);
    this.project?.map(scaled);
  }

  /** The coordinates of many points, in shared memory. */
  placeAll(points: Points): Points {
    const scaled = createPoints(points.count, points.dims);
    this.scale.mapAll(points, scaled.values);
    if (!this.project) return scaled;
    const placed = createPoints(points.count, this.flat.rank);
    this.project.mapAll(scaled, placed.values);
    return placed;
  }

  /** The scaled vector from the foot to the point. */
  offset(): Float64Array {
    const foot = this.direction(this.coordinates);
    return this.relative.map((value, j) => value - foot[j]);
  }

  /** The length of the offset, in ranges. */
  height(): number {
    if (!this.project) return 0;
    const foot = this.project.mix(this.coordinates);
    let squares = 0;
    for (let j = 0; j < this.relative.length; j++) squares += (this.relative[j] - foot[j]) ** 2;
    return Math.sqrt(squares);
  }

  sum({ dims, weights }: Constraint): number {
    let sum = 0;
    for (let k = 0; k < dims.length; k++) sum += weights[k] * this.relative[dims[k]];
    return sum;
  }

  /** Whether the point, whose own rounding starts at `rounding[start]`, breaks constraint `index`. */
  breaks(index: number, rounding: Float64Array, start: number): boolean {
    const rule = this.flat.constraints[index];
    const { zero, cap, declared, rounding: known } = this.allowances[index];
    const miss = Math.abs(this.sum(rule));
    if (miss <= zero) return false;
    // An error in the flat's tilt grows with distance along it.
    let reach = 1;
    for (let k = 1; k < rule.dims.length; k++)
      reach = Math.max(reach, 2 * Math.abs(this.relative[rule.dims[k]]));
    const explained = Math.min(carried(rule, this.flat.scaling, rounding, start) + known * reach, cap);
    return miss > zero * reach + declared + Math.max(explained, -rule.low, rule.high);
  }

  isOff(height: number, rounding: Float64Array, start: number): boolean {
    for (let index = 0; index < this.allowances.length; index++) {
      if (this.breaks(index, rounding, start)) return true;
    }
    return height > this.flat.thickness + NUMERICALLY_ZERO && height > this.noiseHeight(rounding, start);
  }

  /** How high noise can lift the point. Each constraint allows for the worst, but not all can meet it at once. */
  private noiseHeight(rounding: Float64Array, start: number): number {
    const { scaling, noise, rank } = this.flat;
    const reach = this.relative.reduce((most, value) => Math.max(most, 2 * Math.abs(value)), 1);
    // In a long row, the few cells that look coarser than the rest have only lost trailing zeros.
    const coarseness = noise.rounding
      .map((known, j) => rounding[start + j] / known)
      .filter(Number.isFinite)
      .sort();
    const usual = Math.max(coarseness[Math.floor((3 / 4) * coarseness.length)] ?? 1, 1);
    let [deviation, declared] = [0, 0];
    scaling.unit.forEach((unit, j) => {
      const own = Math.min(rounding[start + j], usual * noise.rounding[j] || Infinity);
      const written = Math.hypot(own, reach * noise.rounding[j]) / (unit * Math.sqrt(3));
      deviation = Math.max(deviation, written + reach * (NUMERICALLY_ZERO + scaling.blur[j]));
      declared = Math.hypot(declared, noise.tolerance[j] / unit);
    });
    const directions = scaling.unit.length - rank;
    return (
      (Math.sqrt(directions) + ROUNDING_DEVIATIONS) * deviation + (declared && declared + this.flat.thickness)
    );
  }

  /** A vector along the flat, in scaled space. */
  direction(along: Float64Array): Float64Array {
    return (this.project?.mix(along) ?? along).slice(0, this.relative.length);
  }

  /** The point of the flat at `coordinates`, in the user's units. */
  pointAt(coordinates: Float64Array): Float64Array {
    const { scaling, origin } = this.flat;
    return unscale(
      scaling,
      this.direction(coordinates).map((value, j) => value + origin[j]),
    );
  }
}

/** The coordinates on a flat of some rows, which are in order. */
export function placeOn(flat: Flat, points: Points, rows: Int32Array): Points {
  return new FlatView(flat).placeAll(rows.length < points.count ? selectPoints(points, rows) : points);
}
