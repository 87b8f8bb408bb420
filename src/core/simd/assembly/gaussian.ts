// A Gaussian process's heavy steps, in float64. Matrices lie row after row, `size` entries to a row,
// and every count is a multiple of 4.

/** Rows are solved this many at a time, so that they stay in the cache while the factor streams past. */
const BLOCK: usize = 32;
/** The eight dot products of the last `tile`, as four pairs. */
const SUMS = memory.data(64, 16);

function pairUp(a: v128, b: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(a, b, 0, 2), v128.shuffle<f64>(a, b, 1, 3));
}

/** Dots four rows from `a` with two rows from `b`, over their first `length` bytes. */
function tile(a: usize, b: usize, stride: usize, length: usize): void {
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s10 = s00;
  let s11 = s00;
  let s20 = s00;
  let s21 = s00;
  let s30 = s00;
  let s31 = s00;
  const twice = 2 * stride;
  const thrice = 3 * stride;
  for (const end = a + length; a < end; a += 16, b += 16) {
    const first = v128.load(b);
    const second = v128.load(b + stride);
    let row = v128.load(a);
    s00 = f64x2.add(s00, f64x2.mul(row, first));
    s01 = f64x2.add(s01, f64x2.mul(row, second));
    row = v128.load(a + stride);
    s10 = f64x2.add(s10, f64x2.mul(row, first));
    s11 = f64x2.add(s11, f64x2.mul(row, second));
    row = v128.load(a + twice);
    s20 = f64x2.add(s20, f64x2.mul(row, first));
    s21 = f64x2.add(s21, f64x2.mul(row, second));
    row = v128.load(a + thrice);
    s30 = f64x2.add(s30, f64x2.mul(row, first));
    s31 = f64x2.add(s31, f64x2.mul(row, second));
  }
  v128.store(SUMS, pairUp(s00, s01));
  v128.store(SUMS, pairUp(s10, s11), 16);
  v128.store(SUMS, pairUp(s20, s21), 32);
  v128.store(SUMS, pairUp(s30, s31), 48);
}

/** Forward substitution on `count` rows, for the columns from `from` up to `to`. */
function substitute(rows: usize, count: usize, lower: usize, size: usize, from: usize, to: usize): void {
  const stride = size * 8;
  for (let j = from; j < to; j += 2) {
    const pivots = lower + j * stride;
    const first = 1 / load<f64>(pivots + j * 8);
    const link = load<f64>(pivots + stride + j * 8);
    const second = 1 / load<f64>(pivots + stride + j * 8, 8);
    for (let i: usize = 0; i < count; i += 4) {
      tile(rows + i * stride, pivots, stride, j * 8);
      for (let k: usize = 0; k < 4; k++) {
        const at = rows + (i + k) * stride + j * 8;
        const solved = (load<f64>(at) - load<f64>(SUMS + k * 16)) * first;
        store<f64>(at, solved);
        store<f64>(at, (load<f64>(at, 8) - load<f64>(SUMS + k * 16, 8) - solved * link) * second, 8);
      }
    }
  }
}

/** Replaces each row r with the x that solves L x = r. */
export function solveRows(rows: usize, count: usize, lower: usize, size: usize): void {
  substitute(rows, count, lower, size, 0, size);
}

/** Finishes the 4 by 4 block on the diagonal that starts at row `start`. */
function factorCorner(matrix: usize, size: usize, start: usize): bool {
  const stride = size * 8;
  const rows = matrix + start * stride;
  for (let j: usize = 0; j < 4; j++) {
    if (j % 2 === 0) tile(rows, rows + j * stride, stride, start * 8);
    const pivots = rows + j * stride + start * 8;
    for (let i = j; i < 4; i++) {
      const row = rows + i * stride + start * 8;
      let rest = load<f64>(row + j * 8) - load<f64>(SUMS + i * 16 + (j % 2) * 8);
      for (let k: usize = 0; k < j; k++) rest -= load<f64>(row + k * 8) * load<f64>(pivots + k * 8);
      if (i === j && !(rest > 0)) return false;
      store<f64>(row + j * 8, i === j ? sqrt(rest) : rest / load<f64>(pivots + j * 8));
    }
  }
  return true;
}

/** Replaces a matrix's lower triangle with its Cholesky factor. Gives 0 if it is not positive definite. */
export function factor(matrix: usize, size: usize): i32 {
  for (let block: usize = 0; block < size; block += BLOCK) {
    const end = min(block + BLOCK, size);
    substitute(matrix + block * size * 8, end - block, matrix, size, 0, block);
    for (let i = block; i < end; i += 4) {
      substitute(matrix + i * size * 8, 4, matrix, size, block, i);
      if (!factorCorner(matrix, size, i)) return 0;
    }
  }
  return 1;
}

/** Adds the dot products of `size` rows, each `length` long, to the lower triangle of `matrix`. */
export function addProducts(matrix: usize, size: usize, rows: usize, length: usize): void {
  const stride = length * 8;
  for (let i: usize = 0; i < size; i += 4) {
    for (let j: usize = 0; j < i + 4; j += 2) {
      tile(rows + i * stride, rows + j * stride, stride, stride);
      for (let k: usize = 0; k < 4; k++) {
        const at = matrix + ((i + k) * size + j) * 8;
        v128.store(at, f64x2.add(v128.load(at), v128.load(SUMS + k * 16)));
      }
    }
  }
}

function step(sum: v128, x: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, x), f64x2.splat(coefficient));
}

/** e to the power -x for x ≥ 0, to 14 digits. It stops at e⁻¹⁰⁰, since subnormal numbers are slow. */
function decay(x: v128): v128 {
  const halvings = f64x2.mul(f64x2.pmin(x, f64x2.splat(100)), f64x2.splat(-Math.LOG2E));
  const whole = f64x2.nearest(halvings);
  const r = f64x2.mul(f64x2.sub(halvings, whole), f64x2.splat(Math.LN2));
  // The even and odd halves of the series are summed apart, so that the processor can overlap them.
  const r2 = f64x2.mul(r, r);
  let even = step(step(f64x2.splat(1.0 / 3628800), r2, 1.0 / 40320), r2, 1.0 / 720);
  even = step(step(step(even, r2, 1.0 / 24), r2, 0.5), r2, 1);
  let odd = step(step(f64x2.splat(1.0 / 39916800), r2, 1.0 / 362880), r2, 1.0 / 5040);
  odd = step(step(step(odd, r2, 1.0 / 120), r2, 1.0 / 6), r2, 1);
  // Adding 2⁵² + 1023 leaves the exponent's bits at the low end of the number.
  const power = i64x2.shl(f64x2.add(whole, f64x2.splat(4503599627371519)), 52);
  return f64x2.mul(f64x2.add(even, f64x2.mul(odd, r)), power);
}

function matern(squared: v128): v128 {
  const r = f64x2.sqrt(f64x2.pmin(f64x2.mul(squared, f64x2.splat(5)), f64x2.splat(1e4)));
  return f64x2.mul(step(step(f64x2.splat(1.0 / 3), r, 1), r, 1), decay(r));
}

const RBF = 0;
const LINEAR = 2;

/**
 * Adds to `row` the weighted covariance of one point with the first `count` points of a basis, which lies
 * coordinate by coordinate. The shapes are 0 for RBF, 1 for Matérn 5/2 and 2 for linear.
 */
export function addCovariance(
  row: usize,
  count: usize,
  point: usize,
  basis: usize,
  size: usize,
  dims: usize,
  shape: i32,
  weight: f64,
): void {
  for (let at: usize = 0; at < count * 8; at += 16) {
    let sum = f64x2.splat(0);
    for (let dim: usize = 0; dim < dims; dim++) {
      const own = v128.load64_splat(point + dim * 8);
      const other = v128.load(basis + dim * size * 8 + at);
      const gap = f64x2.sub(own, other);
      sum = f64x2.add(sum, shape === LINEAR ? f64x2.mul(own, other) : f64x2.mul(gap, gap));
    }
    if (shape !== LINEAR) sum = shape === RBF ? decay(f64x2.mul(sum, f64x2.splat(0.5))) : matern(sum);
    v128.store(row + at, f64x2.add(v128.load(row + at), f64x2.mul(sum, f64x2.splat(weight))));
  }
}
