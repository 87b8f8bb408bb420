import { greatest, leastIndex, range } from 'd3-array';
import { combine, norm } from '../linalg/vector.js';
import { pointAt, type Points } from '../points.js';
import { angleBetween, perpendicular, withNorm } from './vector.js';

/** A path's point at each t from 0 to 1. With `unstretched`, the plain mix of rows before its norm is restored. */
export type Curve = (t: number, unstretched?: boolean) => Float64Array;

/** Radians from parallel or opposite within which rounding, not the vectors, would choose their plane. */
const COLLINEAR = 1e-7;
/** How many rows are tried for a direction to turn in. */
const TURN_ROWS = 64;

/** The plane through the origin and two vectors. */
export interface Plane {
  /** Orthonormal, and the first points at the first vector. In one dimension the second is zero. */
  readonly axes: readonly [Float64Array, Float64Array];
  readonly angle: number;
  /** Opposite vectors lie in many planes, and this is only one of them. */
  readonly opposite: boolean;
}

/** The plane of two nonzero vectors. If they are collinear it leans towards `rows`, to stay among them. */
export function planeOf(a: Float64Array, b: Float64Array, rows: Points): Plane {
  const first = withNorm(a, 1);
  const angle = angleBetween(a, b);
  const across = (vector: Float64Array): Float64Array => perpendicular(withNorm(vector, 1), [first]);
  let second = across(b);
  if (norm(second) < COLLINEAR) {
    const turns = range(Math.min(rows.count, TURN_ROWS)).map((row) => across(pointAt(rows, row)));
    second = greatest(turns, norm) ?? second;
  }
  if (norm(second) < COLLINEAR) {
    const weakest = leastIndex(first, Math.abs);
    second = across(first.map((_, dim) => Number(dim === weakest)));
  }
  return { axes: [first, withNorm(second, 1)], angle, opposite: angle > Math.PI - COLLINEAR };
}

export function lerp(a: Float64Array, b: Float64Array): Curve {
  return (t) => (t === 1 ? b : a.map((start, dim) => start + t * (b[dim] - start)));
}

/** Turns at a constant rate, while the norm goes linearly from one end's to the other's. */
export function slerp(a: Float64Array, b: Float64Array, plane: Plane): Curve {
  return arc(a, b, plane, (t) => t * plane.angle);
}

/** Slerp's arc, at the pace of a lerp between the two directions: slow at the ends, fast in the middle. */
export function nlerp(a: Float64Array, b: Float64Array, plane: Plane): Curve {
  // That lerp would pass through the origin, which has no direction.
  if (plane.opposite) return slerp(a, b, plane);
  const [sin, cos] = [Math.sin(plane.angle), Math.cos(plane.angle)];
  return arc(a, b, plane, (t) => Math.atan2(t * sin, 1 - t + t * cos));
}

function arc(a: Float64Array, b: Float64Array, plane: Plane, turn: (t: number) => number): Curve {
  if (plane.angle < COLLINEAR) return lerp(a, b);
  const [start, end] = [norm(a), norm(b)];
  return (t, unstretched) => {
    if (unstretched || t === 0 || t === 1) return lerp(a, b)(t);
    const length = start + t * (end - start);
    return combine(length * Math.cos(turn(t)), plane.axes[0], length * Math.sin(turn(t)), plane.axes[1]);
  };
}
