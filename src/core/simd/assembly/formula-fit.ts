// Fits the constants of one formula by Levenberg-Marquardt, two rows at a time.
// The formula is a tape of steps, operands first. A step is four integers: operation, left operand, right
// operand, and whether it depends on a fitted constant. See src/core/formula/search/fitter.ts.
import { all } from './formula/elementary';
import { apply, leftSlope, Op, rightSlope } from './formula/operations';

const MAX_FREE = 16;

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
    const op = field(step, 0);
    const out = values + step * end;
    const a = values + field(step, 1) * end;
    const b = values + field(step, 2) * end;
    if (op === Op.Variable) memory.copy(out, columns + field(step, 1) * end, end);
    else if (op === Op.Number)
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
    const op = field(step, 0);
    const left = field(step, 1);
    const right = field(step, 2);
    if (op <= Op.Variable) continue;
    const a = values + left * end;
    const b = values + right * end;
    const value = values + step * end;
    const outer = slopes + step * end;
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
      if (i === j) sum = sum * (1 + damping) + 1e-200;
      for (let k = 0; k < j; k++) sum -= get(lower, i * count + k) * get(lower, j * count + k);
      set(lower, i * count + j, i === j ? sqrt(sum) : sum / get(lower, j * count + j));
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
  let damping = 1e-5;
  let trials = 1;
  let current = true;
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
