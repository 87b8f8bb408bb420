// Tries many terms against one residual. See src/core/formula/search/scanner.ts.

/** Bytes in one value for every row. */
let stride: usize;
/** Vectors over the rows: a weight for terms, the residual, and room to work in. */
let weights: usize, residual: usize, scratch: usize;

export function bind(rows: i32, weightsAt: usize, residualAt: usize, scratchAt: usize): void {
  stride = rows * 8;
  weights = weightsAt;
  residual = residualAt;
  scratch = scratchAt;
}

function total(sum: v128): f64 {
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}
function plus(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/**
 * For each weighted term, the fall in squared error if it joins the orthonormal `basis`, to which the
 * residual stands at right angles. The basis is padded with zeros to a multiple of four vectors.
 */
export function scanTerms(terms: usize, count: i32, basis: usize, rank: i32, gains: usize): void {
  const end = stride,
    zero = f64x2.splat(0),
    weighted = scratch,
    by = weights,
    against = residual;
  for (let t = 0; t < count; t++, terms += end) {
    let along = zero,
      squares = zero;
    for (let i: usize = 0; i < end; i += 16) {
      const term = f64x2.mul(v128.load(terms + i), v128.load(by + i));
      v128.store(weighted + i, term);
      along = plus(along, term, v128.load(against + i));
      squares = plus(squares, term, term);
    }
    let left = total(squares);
    for (let k = 0; k < rank; k += 4) {
      const q0 = basis + k * end,
        q1 = q0 + end,
        q2 = q1 + end,
        q3 = q2 + end;
      let a = zero,
        b = zero,
        c = zero,
        d = zero;
      for (let i: usize = 0; i < end; i += 16) {
        const term = v128.load(weighted + i);
        a = plus(a, term, v128.load(q0 + i));
        b = plus(b, term, v128.load(q1 + i));
        c = plus(c, term, v128.load(q2 + i));
        d = plus(d, term, v128.load(q3 + i));
      }
      left -= total(a) * total(a) + total(b) * total(b) + total(c) * total(c) + total(d) * total(d);
    }
    store<f64>(gains + t * 8, left > 1e-11 * total(squares) ? (total(along) * total(along)) / left : 0);
  }
}

/**
 * For k from 1 to `count`, the fall in squared error if a weighted sine and cosine of k times `angles`
 * join the weights, which have length 1 and stand at right angles to the residual.
 */
export function scanWaves(angles: usize, count: i32, gains: usize): void {
  const end = stride,
    zero = f64x2.splat(0),
    by = weights,
    against = residual;
  const stepCos = scratch,
    stepSin = stepCos + end,
    cosines = stepSin + end,
    sines = cosines + end;
  for (let i: usize = 0; i < end; i += 8) {
    store<f64>(stepCos + i, Math.cos(load<f64>(angles + i)));
    store<f64>(stepSin + i, Math.sin(load<f64>(angles + i)));
    store<f64>(cosines + i, load<f64>(by + i));
    store<f64>(sines + i, 0);
  }
  for (let k = 0; k < count; k++) {
    let cr = zero,
      sr = zero,
      cc = zero,
      cs = zero,
      cw = zero,
      sw = zero;
    for (let i: usize = 0; i < end; i += 16) {
      const c0 = v128.load(cosines + i),
        s0 = v128.load(sines + i),
        dc = v128.load(stepCos + i),
        ds = v128.load(stepSin + i);
      const c = f64x2.sub(f64x2.mul(c0, dc), f64x2.mul(s0, ds)),
        s = plus(f64x2.mul(s0, dc), c0, ds);
      v128.store(cosines + i, c);
      v128.store(sines + i, s);
      cr = plus(cr, c, v128.load(against + i));
      sr = plus(sr, s, v128.load(against + i));
      cw = plus(cw, c, v128.load(by + i));
      sw = plus(sw, s, v128.load(by + i));
      cc = plus(cc, c, c);
      cs = plus(cs, c, s);
    }
    const a = total(cc) - total(cw) * total(cw),
      b = total(cs) - total(cw) * total(sw),
      d = 1 - total(cc) - total(sw) * total(sw);
    const u = total(cr),
      v = total(sr),
      determinant = a * d - b * b;
    store<f64>(gains + k * 8, determinant > 1e-9 ? (d * u * u - 2 * b * u * v + a * v * v) / determinant : 0);
  }
}
