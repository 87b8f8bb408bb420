// Float64 matrices, row after row. Every `width` is even, so that a row is a whole number of vectors.

function sum(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

function sums(a: v128, b: v128): v128 {
  return f64x2.add(f64x2.shuffle(a, b, 0, 2), f64x2.shuffle(a, b, 1, 3));
}

/** out = matrix · vector */
export function multiply(out: usize, matrix: usize, vector: usize, rows: i32, width: i32): void {
  const stride: usize = 8 * width;
  for (; rows >= 4; rows -= 4, out += 32, matrix += 4 * stride) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < stride; at += 16) {
      const x = v128.load(vector + at);
      a = f64x2.add(a, f64x2.mul(x, v128.load(matrix + at)));
      b = f64x2.add(b, f64x2.mul(x, v128.load(matrix + stride + at)));
      c = f64x2.add(c, f64x2.mul(x, v128.load(matrix + 2 * stride + at)));
      d = f64x2.add(d, f64x2.mul(x, v128.load(matrix + 3 * stride + at)));
    }
    v128.store(out, sums(a, b));
    v128.store(out, sums(c, d), 16);
  }
  for (; rows > 0; rows--, out += 8, matrix += stride) store<f64>(out, dot(matrix, vector, width));
}

export function dot(a: usize, b: usize, width: i32): f64 {
  let total = f64x2.splat(0);
  for (let at: usize = 0; at < usize(8 * width); at += 16) {
    total = f64x2.add(total, f64x2.mul(v128.load(a + at), v128.load(b + at)));
  }
  return sum(total);
}

/** Multiplies, and returns the row with the highest product. */
export function highestRow(out: usize, matrix: usize, vector: usize, rows: i32, width: i32): i32 {
  multiply(out, matrix, vector, rows, width);
  let best = 0;
  let highest = load<f64>(out);
  for (let row = 1; row < rows; row++) {
    if (load<f64>(out + 8 * row) > highest) highest = load<f64>(out + 8 * (best = row));
  }
  return best;
}

/** target -= factor · source */
export function subtract(target: usize, source: usize, factor: f64, width: i32): void {
  const scale = f64x2.splat(factor);
  for (let at: usize = 0; at < usize(8 * width); at += 16) {
    v128.store(target + at, f64x2.sub(v128.load(target + at), f64x2.mul(scale, v128.load(source + at))));
  }
}

/** Takes out of `vector` its part along each orthonormal row, puts those in `parts`, and returns its new length. */
export function orthogonalize(parts: usize, matrix: usize, vector: usize, rows: i32, width: i32): f64 {
  multiply(parts, matrix, vector, rows, width);
  const stride: usize = 8 * width;
  for (; rows >= 2; rows -= 2, parts += 16, matrix += 2 * stride) {
    const a = v128.load64_splat(parts);
    const b = v128.load64_splat(parts, 8);
    for (let at: usize = 0; at < stride; at += 16) {
      const both = f64x2.add(
        f64x2.mul(a, v128.load(matrix + at)),
        f64x2.mul(b, v128.load(matrix + stride + at)),
      );
      v128.store(vector + at, f64x2.sub(v128.load(vector + at), both));
    }
  }
  if (rows > 0) subtract(vector, matrix, load<f64>(parts), width);
  return sqrt(dot(vector, vector, width));
}

/** Solves R out = right, where each row of `triangle` holds a column of the upper triangular R. */
export function backSubstitute(out: usize, triangle: usize, right: usize, size: i32, width: i32): void {
  for (let i = 0; i < size; i++) store<f64>(out + 8 * i, load<f64>(right + 8 * i));
  for (let i = size - 1; i >= 0; i--) {
    const column = triangle + 8 * i * width;
    const solved = load<f64>(out + 8 * i) / load<f64>(column + 8 * i);
    subtract(out, column, solved, i);
    store<f64>(out + 8 * i, solved);
  }
}

/** Turns two rows in their plane. */
export function rotate(a: usize, b: usize, cosine: f64, sine: f64, width: i32): void {
  const cos = f64x2.splat(cosine);
  const sin = f64x2.splat(sine);
  for (let at: usize = 0; at < usize(8 * width); at += 16) {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    v128.store(a + at, f64x2.add(f64x2.mul(cos, x), f64x2.mul(sin, y)));
    v128.store(b + at, f64x2.sub(f64x2.mul(cos, y), f64x2.mul(sin, x)));
  }
}

/**
 * For each of `count` points in turn: vector = (point - shift) / divisor, and out = matrix · vector, or the
 * vector itself if `rows` is negative. Points and results lie one after another, with no padding.
 */
export function transform(
  out: usize,
  points: usize,
  count: i32,
  dims: i32,
  shift: usize,
  divisor: usize,
  vector: usize,
  matrix: usize,
  rows: i32,
): void {
  for (; count > 0; count--, points += 8 * dims, out += 8 * select(dims, rows, rows < 0)) {
    const into = select(out, vector, rows < 0);
    for (let at: usize = 0; at < usize(8 * dims); at += 8) {
      store<f64>(into + at, (load<f64>(points + at) - load<f64>(shift + at)) / load<f64>(divisor + at));
    }
    if (rows > 0) multiply(out, matrix, vector, rows, dims + (dims & 1));
  }
}
