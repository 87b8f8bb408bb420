import { cholesky, solveLower } from '../../linalg/cholesky.js';
import { dot, moments } from '../../linalg/vector.js';
import type { Sample } from '../../methods/method.js';
import { kernels, type Kernels } from '../../simd/generated/formula-fit.js';
import { free, nodesOf, rewrite, type Formula } from '../formula.js';
import { constantBits, shapeBits } from './description.js';

/** In the order of the kernel's `Op`. */
const OPERATIONS = 'number variable + - * / ^ whole neg abs sqrt exp log sin cos tanh asin atan'.split(' ');
const CODES = Object.fromEntries(OPERATIONS.map((name, code) => [name, code]));
const MAX_STEPS = 96;
const MAX_FREE = 16;
const MAX_WHOLE_POWER = 16;
/** Errors below this share of the target's spread count as none. */
const EXACT = 1e-9;
/** Keeps the curvature invertible when one constant can stand in for another. */
const RIDGE = 1e-13;

/** A formula with its constants fitted. */
export interface Fit {
  readonly formula: Formula;
  /** The root mean square error. */
  readonly error: number;
  /** The description length of the formula, and of the targets given the formula. */
  readonly bits: number;
  /** The formula's own part of `bits`, without the digits of its constants. */
  readonly shapeBits: number;
  /** The standard error of each free constant, in the order of `nodesOf`. */
  readonly spreads: readonly number[];
}

/** A fit seen from close by. Vectors have an entry for each row, and are listed in the order of `nodesOf`. */
export interface Linearization {
  readonly values: readonly Float64Array[];
  /** How the formula changes with the value of each node. */
  readonly slopes: readonly Float64Array[];
  readonly residuals: Float64Array;
}

/** Counts work in rough nanoseconds, so that a budget gives the same result on any machine. */
export interface Meter {
  work: number;
}

/** The error that is left when a formula is right and the targets are only rounded. */
function errorFloor(targets: Float64Array): number {
  const { mean, deviation } = moments(targets);
  const largest = targets.reduce((most, target) => Math.max(most, Math.abs(target)), 0);
  let digits = 1;
  for (const target of targets) while (Number(target.toPrecision(digits)) !== target) digits++;
  // Fewer digits than this may well be exact.
  const rounding = digits < 5 ? 0 : 0.3 * 10 ** (Math.floor(Math.log10(largest)) + 1 - digits);
  return Math.max(EXACT * deviation + 1e-14 * Math.abs(mean), rounding, 1e-100);
}

type Arena = { readonly kernels: Kernels } & Record<
  'columns' | 'targets' | 'weights' | 'constants' | 'values' | 'slopes' | 'residuals' | 'curvature',
  Float64Array
> &
  Record<'tape' | 'freeSteps', Int32Array>;

function openArena(rows: number, dims: number): Arena {
  return kernels({
    columns: [Float64Array, rows * dims],
    targets: [Float64Array, rows],
    weights: [Float64Array, rows],
    tape: [Int32Array, MAX_STEPS * 4],
    constants: [Float64Array, MAX_STEPS],
    freeSteps: [Int32Array, MAX_STEPS],
    values: [Float64Array, MAX_STEPS * rows],
    slopes: [Float64Array, MAX_STEPS * rows],
    residuals: [Float64Array, rows],
    curvature: [Float64Array, MAX_FREE * MAX_FREE],
  });
}

/** Fits formulas to one sample, and measures their description length. */
export class Fitter {
  readonly rows: number;
  /** Rows come in pairs, so an odd last one is repeated with no weight. */
  private readonly stride: number;
  private readonly arena: Arena;
  private steps = 0;
  private freeCount = 0;

  constructor(
    readonly sample: Sample,
    readonly meter: Meter = { work: 0 },
    readonly floor: number = errorFloor(sample.targets),
  ) {
    const { count, dims, values } = sample.points;
    this.rows = count;
    this.stride = count + (count % 2);
    const arena = (this.arena = openArena(this.stride, dims));
    for (let i = 0; i < this.stride; i++) {
      const row = Math.min(i, count - 1);
      for (let dim = 0; dim < dims; dim++) arena.columns[dim * this.stride + i] = values[row * dims + dim];
      arena.targets[i] = sample.targets[row];
    }
    arena.weights.fill(1, 0, count);
    const at = (name: Exclude<keyof typeof arena, 'kernels'>): number => arena[name].byteOffset;
    arena.kernels.bindRows(this.stride, at('columns'), at('targets'), at('weights'));
    arena.kernels.bindTape(at('tape'), at('constants'), at('freeSteps'));
    arena.kernels.bindResults(at('values'), at('slopes'), at('residuals'), at('curvature'));
  }

  /** The bits of the targets, given a formula with this error. */
  dataBits(error: number): number {
    return this.rows * Math.log2(Math.max(error, this.floor) / this.floor);
  }

  /** A few steps of fitting, to see whether a formula is worth more. */
  sketch(formula: Formula, trials: number): Pick<Fit, 'formula' | 'error'> | undefined {
    const error = this.run(formula, trials, 1e-3);
    return Number.isFinite(error) ? { formula: this.withConstants(formula), error } : undefined;
  }

  /** Undefined if the formula is too large, or has no value at some row. */
  fit(start: Formula, trials = 40): Fit | undefined {
    const error = this.run(start, trials, 1e-3 / this.rows);
    const { curvature, constants, freeSteps } = this.arena;
    const count = this.freeCount;
    if (!Number.isFinite(error) || count >= this.rows) return undefined;
    for (let i = 0; i < count; i++)
      curvature[i * count + i] = curvature[i * count + i] * (1 + RIDGE) + 1e-200;
    const lower = cholesky(curvature, count);
    if (!lower) return undefined;
    const noise = Math.max(error * Math.sqrt(this.rows / (this.rows - count)), this.floor);
    const formula = this.withConstants(start);
    const shape = shapeBits(formula, this.sample.points.dims);
    let bits = shape + this.dataBits(error);
    const spreads: number[] = [];
    for (let i = 0; i < count; i++) {
      // Each constant is stated given those before it.
      bits += constantBits(constants[freeSteps[i]], noise / lower[i * count + i]);
      const column = solveLower(
        lower,
        Array.from({ length: count }, (_, j) => Number(i === j)),
      );
      spreads.push(noise * Math.sqrt(dot(column, column)));
    }
    return Number.isFinite(bits) ? { formula, error, bits, shapeBits: shape, spreads } : undefined;
  }

  linearize(formula: Formula): Linearization | undefined {
    if (!Number.isFinite(this.run(formula, 0, 0))) return undefined;
    const { kernels, values, slopes, residuals } = this.arena;
    kernels.backward(this.steps, 1);
    const split = (all: Float64Array): Float64Array[] => {
      const copy = all.slice(0, this.steps * this.stride);
      return nodesOf(formula).map((_, step) =>
        copy.subarray(step * this.stride, step * this.stride + this.rows),
      );
    };
    return { values: split(values), slopes: split(slopes), residuals: residuals.slice(0, this.rows) };
  }

  private run(formula: Formula, limit: number, settled: number): number {
    this.steps = this.freeCount = 0;
    this.compile(formula);
    if (this.steps > MAX_STEPS || this.freeCount > MAX_FREE) return NaN;
    const { kernels, residuals } = this.arena;
    const trials = kernels.fit(
      this.steps,
      this.freeCount,
      limit,
      settled,
      this.rows * (this.floor / 1000) ** 2,
    );
    this.meter.work += this.steps * (1000 + 2.5 * trials * this.rows);
    return Math.sqrt(dot(residuals, residuals) / this.rows);
  }

  /** Writes a node to the tape after its operands, and gives its step. Writes past the end are lost. */
  private compile(node: Formula): number {
    const { tape, constants, freeSteps } = this.arena;
    let code: number;
    let [left, right, live] = [0, 0, 0];
    if (node.kind === 'number') {
      code = CODES.number;
      constants[this.steps] = node.value;
      live = Number(node.free);
      if (live) freeSteps[this.freeCount++] = this.steps;
    } else if (node.kind === 'variable') {
      code = CODES.variable;
      left = node.index;
    } else {
      left = this.compile(node.kind === 'call' ? node.argument : node.left);
      right = node.kind === 'call' ? left : this.compile(node.right);
      live = tape[left * 4 + 3] | tape[right * 4 + 3];
      code =
        node.kind === 'call' ? CODES[node.name] : isWholePower(node) ? CODES.whole : CODES[node.operator];
    }
    const at = this.steps * 4;
    tape[at] = code;
    tape[at + 1] = left;
    tape[at + 2] = right;
    tape[at + 3] = live;
    return this.steps++;
  }

  private withConstants(formula: Formula): Formula {
    const { constants } = this.arena;
    return rewrite(formula, (node, step) =>
      node.kind === 'number' && node.free ? free(constants[step]) : node,
    );
  }
}

function isWholePower({ operator, right }: Formula & { kind: 'binary' }): boolean {
  if (operator !== '^' || right.kind !== 'number' || right.free) return false;
  return Number.isInteger(right.value) && Math.abs(right.value) <= MAX_WHOLE_POWER;
}
