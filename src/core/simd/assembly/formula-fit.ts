// Fits the constants of one formula by Levenberg-Marquardt, two rows at a time.
// The formula is a tape of steps, operands first. A step is four integers: operation, left operand, right
// operand, and whether it depends on a fitted constant. See src/core/formula/search/fitter.ts.

enum Op {
  Number,
  Variable,
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  WholePower,
  Neg,
  Abs,
  Sqrt,
  Exp,
  Log,
  Sin,
  Cos,
  Tanh,
  Asin,
  Atan,
}

const MAX_FREE = 16;
const LN2_HIGH = 6.9314718036912381649e-1;
const LN2_LOW = 1.90821492927058770002e-10;
const PI_HIGH = 3.14159265346825122833;
const PI_LOW = 1.21542010130123844986e-10;
/** Adding this rounds a number to a whole one, which then stands in the low bits. */
const ROUNDER = 6755399441055744.0;

const gradient = memory.data(MAX_FREE * 8);
const change = memory.data(MAX_FREE * 8);
const before = memory.data(MAX_FREE * 8);
const lower = memory.data(MAX_FREE * MAX_FREE * 8);

/** Bytes in one value for every row. */
let stride: usize;
let tape: usize, constants: usize, free: usize, columns: usize, targets: usize, weights: usize;
let values: usize, slopes: usize, residuals: usize, curvature: usize;

export function bindRows(rows: i32, columnsAt: usize, targetsAt: usize, weightsAt: usize): void {
  stride = rows * 8;
  columns = columnsAt;
  targets = targetsAt;
  weights = weightsAt;
}

export function bindTape(tapeAt: usize, constantsAt: usize, freeAt: usize): void {
  tape = tapeAt;
  constants = constantsAt;
  free = freeAt;
}

export function bindResults(valuesAt: usize, slopesAt: usize, residualsAt: usize, curvatureAt: usize): void {
  values = valuesAt;
  slopes = slopesAt;
  residuals = residualsAt;
  curvature = curvatureAt;
}

function all(x: f64): v128 {
  return f64x2.splat(x);
}
function get(array: usize, index: i32): f64 {
  return load<f64>(array + index * 8);
}
function set(array: usize, index: i32, value: f64): void {
  store<f64>(array + index * 8, value);
}
function field(step: i32, index: i32): i32 {
  return load<i32>(tape + step * 16 + index * 4);
}
function freeStep(index: i32): i32 {
  return load<i32>(free + index * 4);
}
/** One step of Horner's rule. */
function horner(term: f64, x: v128, rest: v128): v128 {
  return f64x2.add(all(term), f64x2.mul(x, rest));
}
/** Four terms of a polynomial. They do not wait for one another, so the processor overlaps them. */
function cubic(a: f64, b: f64, c: f64, d: f64, x: v128): v128 {
  return f64x2.add(horner(a, x, all(b)), f64x2.mul(f64x2.mul(x, x), horner(c, x, all(d))));
}
/** The polynomial whose terms are those of three cubics in turn. */
function joined(low: v128, middle: v128, high: v128, x: v128): v128 {
  const fourth = f64x2.mul(f64x2.mul(x, x), f64x2.mul(x, x));
  return f64x2.add(low, f64x2.mul(fourth, f64x2.add(middle, f64x2.mul(fourth, high))));
}
/** x - turns * (high + low), without losing the digits of low. */
function reduce(x: v128, turns: v128, high: f64, low: f64): v128 {
  return f64x2.sub(f64x2.sub(x, f64x2.mul(turns, all(high))), f64x2.mul(turns, all(low)));
}

// Taylor series after range reduction, good to about 1e-14.

function exp(wide: v128): v128 {
  const x = f64x2.pmin(f64x2.pmax(wide, all(-300)), all(700));
  const shifted = horner(ROUNDER, x, all(Math.LOG2E));
  const r = reduce(x, f64x2.sub(shifted, all(ROUNDER)), LN2_HIGH, LN2_LOW);
  const low = inline.always(cubic(1, 1, 1.0 / 2, 1.0 / 6, r));
  const middle = inline.always(cubic(1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, r));
  const high = inline.always(cubic(1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, r));
  return f64x2.mul(
    inline.always(joined(low, middle, high, r)),
    i64x2.shl(i64x2.add(shifted, i64x2.splat(1023)), 52),
  );
}

function log(x: v128): v128 {
  const twos = i64x2.shr_s(i64x2.sub(x, all(Math.SQRT1_2)), 52);
  const mantissa = i64x2.sub(x, i64x2.shl(twos, 52));
  const s = f64x2.div(f64x2.sub(mantissa, all(1)), f64x2.add(mantissa, all(1)));
  const z = f64x2.mul(s, s);
  const low = inline.always(cubic(2, 2.0 / 3, 2.0 / 5, 2.0 / 7, z));
  const middle = inline.always(cubic(2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, z));
  const exponent = f64x2.sub(i64x2.add(twos, all(ROUNDER)), all(ROUNDER));
  const series = f64x2.mul(s, inline.always(joined(low, middle, all(2.0 / 17), z)));
  const value = f64x2.add(series, f64x2.mul(exponent, all(Math.LN2)));
  // -1/sqrt(x) is what the logarithm should be elsewhere: minus infinity at 0, and NaN below.
  return v128.bitselect(value, f64x2.div(all(-1), f64x2.sqrt(x)), f64x2.gt(x, all(0)));
}

function sin(x: v128): v128 {
  const shifted = horner(ROUNDER, x, all(1 / Math.PI));
  const r = reduce(x, f64x2.sub(shifted, all(ROUNDER)), PI_HIGH, PI_LOW);
  const z = f64x2.mul(r, r);
  const low = inline.always(cubic(1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, z));
  const middle = inline.always(
    cubic(1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, z),
  );
  const high = horner(1.0 / 355687428096000, z, all(-1.0 / 121645100408832000));
  return v128.xor(f64x2.mul(r, inline.always(joined(low, middle, high, z))), i64x2.shl(shifted, 63));
}

function wholePower(x: v128, exponent: i32): v128 {
  let power = all(1);
  for (let k = abs(exponent); k > 0; k--) power = f64x2.mul(power, x);
  return exponent < 0 ? f64x2.div(all(1), power) : power;
}

function apply(op: Op, a: v128, b: v128): v128 {
  switch (op) {
    case Op.Add:
      return f64x2.add(a, b);
    case Op.Subtract:
      return f64x2.sub(a, b);
    case Op.Multiply:
      return f64x2.mul(a, b);
    case Op.Divide:
      return f64x2.div(a, b);
    case Op.Power:
      return exp(f64x2.mul(b, log(a)));
    case Op.WholePower:
      return inline.always(wholePower(a, <i32>f64x2.extract_lane(b, 0)));
    case Op.Neg:
      return f64x2.neg(a);
    case Op.Abs:
      return f64x2.abs(a);
    case Op.Sqrt:
      return f64x2.sqrt(a);
    case Op.Exp:
      return exp(a);
    case Op.Log:
      return log(a);
    case Op.Sin:
      return sin(a);
    case Op.Cos:
      return sin(f64x2.add(a, all(Math.PI / 2)));
    case Op.Tanh:
      return f64x2.sub(all(1), f64x2.div(all(2), f64x2.add(exp(f64x2.add(a, a)), all(1))));
    case Op.Asin:
      return f64x2(Math.asin(f64x2.extract_lane(a, 0)), Math.asin(f64x2.extract_lane(a, 1)));
    default:
      return f64x2(Math.atan(f64x2.extract_lane(a, 0)), Math.atan(f64x2.extract_lane(a, 1)));
  }
}

/** How a step's `value` changes with its left operand. */
function leftSlope(op: Op, a: v128, b: v128, value: v128): v128 {
  switch (op) {
    case Op.Add:
    case Op.Subtract:
      return all(1);
    case Op.Multiply:
      return b;
    case Op.Divide:
      return f64x2.div(all(1), b);
    case Op.Power:
    case Op.WholePower:
      return f64x2.div(f64x2.mul(b, value), a);
    case Op.Neg:
      return all(-1);
    case Op.Abs:
      return f64x2.div(value, a);
    case Op.Sqrt:
      return f64x2.div(all(0.5), value);
    case Op.Exp:
      return value;
    case Op.Log:
      return f64x2.div(all(1), a);
    case Op.Sin:
      return sin(f64x2.add(a, all(Math.PI / 2)));
    case Op.Cos:
      return f64x2.neg(sin(a));
    case Op.Tanh:
      return f64x2.sub(all(1), f64x2.mul(value, value));
    case Op.Asin:
      return f64x2.div(all(1), f64x2.sqrt(f64x2.sub(all(1), f64x2.mul(a, a))));
    default:
      return f64x2.div(all(1), horner(1, a, a));
  }
}

function rightSlope(op: Op, a: v128, b: v128, value: v128): v128 {
  switch (op) {
    case Op.Add:
      return all(1);
    case Op.Subtract:
      return all(-1);
    case Op.Multiply:
      return a;
    case Op.Divide:
      return f64x2.neg(f64x2.div(value, b));
    default:
      return f64x2.mul(value, log(a));
  }
}

function dot(a: usize, b: usize): f64 {
  let sum = all(0);
  for (let i: usize = 0, end = stride; i < end; i += 16)
    sum = f64x2.add(sum, f64x2.mul(v128.load(a + i), v128.load(b + i)));
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

/** Works out the steps' values, and gives the sum of squared residuals. */
function forward(steps: i32, everyStep: bool): f64 {
  const end = stride;
  for (let step = 0; step < steps; step++) {
    if (!everyStep && !field(step, 3)) continue;
    const op = field(step, 0),
      out = values + step * end;
    const a = values + field(step, 1) * end,
      b = values + field(step, 2) * end;
    if (op == Op.Variable) memory.copy(out, columns + field(step, 1) * end, end);
    else if (op == Op.Number)
      for (let i: usize = 0; i < end; i += 16) v128.store(out + i, all(get(constants, step)));
    else
      for (let i: usize = 0; i < end; i += 16)
        v128.store(out + i, inline.always(apply(op, v128.load(a + i), v128.load(b + i))));
  }
  const root = values + (steps - 1) * end;
  for (let i: usize = 0; i < end; i += 16) {
    v128.store(
      residuals + i,
      f64x2.mul(v128.load(weights + i), f64x2.sub(v128.load(targets + i), v128.load(root + i))),
    );
  }
  return dot(residuals, residuals);
}

/** A slope that is undefined at some row, as that of a root at 0, counts as 0 there. */
function chained(outer: v128, inner: v128): v128 {
  const slope = f64x2.mul(outer, inner);
  return v128.and(slope, f64x2.lt(f64x2.abs(slope), all(Infinity)));
}

/** Works out how the weighted formula changes with the value of each step. */
export function backward(steps: i32, everyStep: bool): void {
  const end = stride;
  memory.copy(slopes + (steps - 1) * end, weights, end);
  for (let step = steps - 1; step >= 0; step--) {
    const op = field(step, 0),
      left = field(step, 1),
      right = field(step, 2);
    if (op <= Op.Variable) continue;
    const a = values + left * end,
      b = values + right * end,
      value = values + step * end,
      outer = slopes + step * end;
    if (everyStep || field(left, 3)) {
      for (let i: usize = 0, out = slopes + left * end; i < end; i += 16) {
        const inner = inline.always(leftSlope(op, v128.load(a + i), v128.load(b + i), v128.load(value + i)));
        v128.store(out + i, inline.always(chained(v128.load(outer + i), inner)));
      }
    }
    if (op <= Op.WholePower && (everyStep || field(right, 3))) {
      for (let i: usize = 0, out = slopes + right * end; i < end; i += 16) {
        const inner = inline.always(rightSlope(op, v128.load(a + i), v128.load(b + i), v128.load(value + i)));
        v128.store(out + i, inline.always(chained(v128.load(outer + i), inner)));
      }
    }
  }
}

/** Fills in the normal equations: the gradient, and the lower triangle of the curvature. */
function linearize(steps: i32, count: i32): void {
  backward(steps, false);
  for (let i = 0; i < count; i++) {
    const slope = slopes + freeStep(i) * stride;
    set(gradient, i, dot(slope, residuals));
    for (let j = 0; j <= i; j++) set(curvature, i * count + j, dot(slope, slopes + freeStep(j) * stride));
  }
}

/** Solves the damped normal equations for `change`, and gives the fall in error that they predict. */
function solve(count: i32, damping: f64): f64 {
  let fall = 0.0;
  for (let i = 0; i < count; i++) {
    let rest = get(gradient, i);
    for (let j = 0; j <= i; j++) {
      let sum = get(curvature, i * count + j);
      if (i == j) sum = sum * (1 + damping) + 1e-200;
      for (let k = 0; k < j; k++) sum -= get(lower, i * count + k) * get(lower, j * count + k);
      set(lower, i * count + j, i == j ? sqrt(sum) : sum / get(lower, j * count + j));
      if (j < i) rest -= get(lower, i * count + j) * get(change, j);
    }
    set(change, i, rest / get(lower, i * count + i));
    fall += get(change, i) * get(change, i);
  }
  for (let i = count - 1; i >= 0; i--) {
    let rest = get(change, i);
    for (let k = i + 1; k < count; k++) rest -= get(lower, k * count + i) * get(change, k);
    set(change, i, rest / get(lower, i * count + i));
  }
  return fall;
}

/**
 * Fits `count` constants in place, in at most `limit` trials, and gives how many it took. It stops once an
 * error of `enough` is reached, or a step would gain less than the share `settled` of the error.
 */
export function fit(steps: i32, count: i32, limit: i32, settled: f64, enough: f64): i32 {
  let error = forward(steps, true);
  if (!isFinite(error)) return 1;
  linearize(steps, count);
  let damping = 1e-5,
    trials = 1,
    current = true;
  for (; trials <= limit && error > enough; trials++) {
    if (solve(count, 1e-13) < settled * error || damping > 1e4) break;
    solve(count, damping);
    for (let i = 0; i < count; i++) {
      set(before, i, get(constants, freeStep(i)));
      set(constants, freeStep(i), get(before, i) + get(change, i));
    }
    const tried = forward(steps, false);
    current = tried < error;
    if (current) {
      error = tried;
      damping = max(damping / 12, 1e-13);
      linearize(steps, count);
    } else {
      for (let i = 0; i < count; i++) set(constants, freeStep(i), get(before, i));
      damping *= 8;
    }
  }
  if (!current) forward(steps, false);
  return trials;
}
