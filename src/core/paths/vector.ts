import { combine, dot, norm } from '../linalg/vector.js';

/** The vector scaled to `length`. Zero stays zero. */
export function withNorm(vector: Float64Array, length: number): Float64Array {
  const factor = length / (norm(vector) || 1);
  return vector.map((value) => value * factor);
}

/** The part of `vector` at right angles to each of the orthonormal `axes`. */
export function perpendicular(vector: Float64Array, axes: readonly Float64Array[]): Float64Array {
  // The second pass removes what rounding left of the first, when the vector nearly lies along an axis.
  return [...axes, ...axes].reduce((rest, axis) => combine(1, rest, -dot(rest, axis), axis), vector);
}

/** In radians, between two nonzero vectors. Unlike an arc cosine, it stays accurate near 0 and π. */
export function angleBetween(a: Float64Array, b: Float64Array): number {
  const [scaleA, scaleB] = [1 / norm(a), 1 / norm(b)];
  let apart = 0;
  let together = 0;
  for (let i = 0; i < a.length; i++) {
    apart += (a[i] * scaleA - b[i] * scaleB) ** 2;
    together += (a[i] * scaleA + b[i] * scaleB) ** 2;
  }
  return 2 * Math.atan2(Math.sqrt(apart), Math.sqrt(together));
}
