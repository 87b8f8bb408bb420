/** The dot product of `length` entries of each array, from the given offsets. */
export function dot(a: Float64Array, b: Float64Array, length = a.length, aStart = 0, bStart = 0): number {
  // Two running sums let the processor overlap the additions.
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < length; i += 2) {
    even += a[aStart + i] * b[bStart + i];
    odd += a[aStart + i + 1] * b[bStart + i + 1];
  }
  return even + odd + (i < length ? a[aStart + i] * b[bStart + i] : 0);
}

export function norm(vector: Float64Array): number {
  return Math.sqrt(dot(vector, vector));
}

export function distance(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return Math.sqrt(sum);
}

/** `weightA * a + weightB * b`, as a new vector. */
export function combine(weightA: number, a: Float64Array, weightB: number, b: Float64Array): Float64Array {
  const sum = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) sum[i] = weightA * a[i] + weightB * b[i];
  return sum;
}

/** `target += factor * source`, in place. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

/** The entries at `indices`. */
export function pick(values: ArrayLike<number>, indices: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) picked[i] = values[indices[i]];
  return picked;
}

/** 0, 1, ..., count - 1. */
export function indices(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}

/** The indices that put `values` in ascending order. Equal values keep their order. */
export function ascendingOrder(values: ArrayLike<number>): Int32Array {
  return indices(values.length).sort((a, b) => values[a] - values[b] || a - b);
}

/** The mean and the population standard deviation. Equal values give exactly that value and 0. */
export function moments(values: Float64Array): { mean: number; deviation: number } {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] - values[0];
  const mean = values[0] + sum / values.length;
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - mean) ** 2;
  return { mean, deviation: Math.sqrt(squares / values.length) };
}

/** How closely two columns follow each other, from 0 to 1: the size of their correlation, or 0 if one is constant. */
export function correlationSize(a: Float64Array, b: Float64Array): number {
  const [ofA, ofB] = [moments(a), moments(b)];
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - ofA.mean) * (b[i] - ofB.mean);
  return Math.abs(sum / a.length / ofA.deviation / ofB.deviation) || 0;
}
