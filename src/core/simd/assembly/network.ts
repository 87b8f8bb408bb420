// The steps of a dense neural network, in float32. Strides and lengths are in bytes.

/**
 * out = a b, for a multiple of 4 `rows` and of 8 columns. `a` moves by `rowStep` from one row to the next and
 * by `depthStep` along a row, so that swapping the two transposes it.
 */
export function multiply(
  out: usize,
  outStride: usize,
  a: usize,
  rowStep: usize,
  depthStep: usize,
  b: usize,
  bStride: usize,
  rows: usize,
  width: usize,
  depth: usize,
): void {
  for (let row: usize = 0; row < rows; row += 4) {
    for (let column: usize = 0; column < width; column += 32) {
      const corner = out + row * outStride + column;
      tile(corner, outStride, a + row * rowStep, rowStep, depthStep, b + column, bStride, depth);
    }
  }
}

function tile(
  out: usize,
  outStride: usize,
  a: usize,
  rowStep: usize,
  depthStep: usize,
  b: usize,
  bStride: usize,
  depth: usize,
): void {
  let s00 = f32x4.splat(0);
  let s01 = s00;
  let s10 = s00;
  let s11 = s00;
  let s20 = s00;
  let s21 = s00;
  let s30 = s00;
  let s31 = s00;
  const twice = 2 * rowStep;
  const thrice = 3 * rowStep;
  for (const end = b + depth * bStride; b < end; a += depthStep, b += bStride) {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let factor = v128.load32_splat(a);
    s00 = f32x4.add(s00, f32x4.mul(factor, left));
    s01 = f32x4.add(s01, f32x4.mul(factor, right));
    factor = v128.load32_splat(a + rowStep);
    s10 = f32x4.add(s10, f32x4.mul(factor, left));
    s11 = f32x4.add(s11, f32x4.mul(factor, right));
    factor = v128.load32_splat(a + twice);
    s20 = f32x4.add(s20, f32x4.mul(factor, left));
    s21 = f32x4.add(s21, f32x4.mul(factor, right));
    factor = v128.load32_splat(a + thrice);
    s30 = f32x4.add(s30, f32x4.mul(factor, left));
    s31 = f32x4.add(s31, f32x4.mul(factor, right));
  }
  storePair(out, s00, s01);
  storePair(out + outStride, s10, s11);
  storePair(out + 2 * outStride, s20, s21);
  storePair(out + 3 * outStride, s30, s31);
}

function storePair(at: usize, left: v128, right: v128): void {
  v128.store(at, left);
  v128.store(at, right, 16);
}

export function transpose(out: usize, source: usize, rows: usize, columns: usize): void {
  for (let i: usize = 0; i < rows; i++) {
    for (let j: usize = 0; j < columns; j++) {
      store<f32>(out + (j * rows + i) * 4, load<f32>(source + (i * columns + j) * 4));
    }
  }
}

function step(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** Lambert's continued fraction, cut after seven terms: within 1e-4, and it reaches 1 at the limit. */
function tanh(input: v128): v128 {
  const x = f32x4.pmax(f32x4.pmin(input, f32x4.splat(4.97)), f32x4.splat(-4.97));
  const x2 = f32x4.mul(x, x);
  const above = step(step(step(f32x4.splat(1), x2, 378), x2, 17325), x2, 135135);
  const below = step(step(step(f32x4.splat(28), x2, 3150), x2, 62370), x2, 135135);
  return f32x4.div(f32x4.mul(x, above), below);
}

/** Applies tanh if `smooth`, and otherwise ReLU, to the first `width` bytes of each row. */
export function activate(units: usize, stride: usize, rows: usize, width: usize, smooth: bool): void {
  for (const last = units + rows * stride; units < last; units += stride) {
    for (let at = units; at < units + width; at += 16) {
      const sum = v128.load(at);
      v128.store(at, smooth ? tanh(sum) : f32x4.pmax(sum, f32x4.splat(0)));
    }
  }
}

/** Multiplies errors, whose rows are `width` long, by the activation's slope at each unit. */
export function applySlope(
  errors: usize,
  units: usize,
  stride: usize,
  rows: usize,
  width: usize,
  smooth: bool,
): void {
  for (const last = units + rows * stride; units < last; units += stride) {
    for (let at = units; at < units + width; at += 16, errors += 16) {
      const unit = v128.load(at);
      const slope = smooth
        ? f32x4.sub(f32x4.splat(1), f32x4.mul(unit, unit))
        : v128.and(f32x4.splat(1), f32x4.gt(unit, f32x4.splat(0)));
      v128.store(errors, f32x4.mul(v128.load(errors), slope));
    }
  }
}

/** One step of Adam. The weights are followed by their gradients and the two running means, each as long. */
export function adam(weights: usize, length: usize, rate: f32, shrink: f32): void {
  for (let at = weights; at < weights + length; at += 16) {
    const gradient = v128.load(at + length);
    const kept = f32x4.mul(v128.load(at + 2 * length), f32x4.splat(0.9));
    const mean = f32x4.add(kept, f32x4.mul(gradient, f32x4.splat(0.1)));
    // The small constant here and the cut below keep a dead unit's means from turning subnormal, which is slow.
    const fresh = step(f32x4.mul(gradient, gradient), f32x4.splat(0.001), 1e-19);
    const square = f32x4.add(f32x4.mul(v128.load(at + 3 * length), f32x4.splat(0.999)), fresh);
    v128.store(at + 2 * length, v128.and(mean, f32x4.gt(f32x4.abs(mean), f32x4.splat(1e-20))));
    v128.store(at + 3 * length, square);
    const move = f32x4.div(f32x4.mul(mean, f32x4.splat(rate)), f32x4.sqrt(square));
    v128.store(at, f32x4.sub(f32x4.mul(v128.load(at), f32x4.splat(shrink)), move));
  }
}
