import { kernels, type Kernels } from '../simd/generated/matrix.js';
import { evenWidth } from './linear-map.js';
import { DEPENDENT } from './tolerances.js';

/** When Gram-Schmidt leaves less than this share of a vector, rounding matters and it runs again. */
const CANCELLATION = 0.5;
/** Likewise for the residual, which starts at length 1. */
const SMALL_RESIDUAL = 1e-3;

/**
 * Wolfe's corral: a few rows whose mix, with positive weights, is as near to a target as their span gets.
 *
 * Each row is the column (row - target, lift), and the weights fit those columns to (0, 1) by least squares.
 * The columns' QR factors are updated as rows come and go; normal equations would lose half the digits.
 */
export class Corral {
  size = 0;
  /** From the mix to the target. */
  distance = Infinity;
  readonly rows: Int32Array;
  /** In proportion; they need not sum to 1. */
  readonly weights: Float64Array;

  private readonly width: number;
  private readonly kernels: Kernels;
  /** The columns of Q and of R, each as a row. */
  private readonly basis: Float64Array;
  private readonly triangle: Float64Array;
  /** What (0, 1) has along each column of Q, and what is left of it. */
  private readonly parts: Float64Array;
  private readonly residual: Float64Array;
  private readonly trial: Float64Array;
  private readonly target: Float64Array;
  private lift = 1;

  constructor(private readonly dims: number) {
    const width = (this.width = evenWidth(dims + 1));
    const arena = kernels({
      basis: [Float64Array, (dims + 1) * width],
      triangle: [Float64Array, (dims + 1) * width],
      parts: [Float64Array, width],
      residual: [Float64Array, width],
      trial: [Float64Array, width],
    });
    ({ basis: this.basis, triangle: this.triangle, parts: this.parts, residual: this.residual } = arena);
    ({ trial: this.trial, kernels: this.kernels } = arena);
    this.rows = new Int32Array(width);
    this.weights = new Float64Array(width);
    this.target = new Float64Array(dims);
  }

  /** Starts again with no rows. `lift` should be about as large as the rows are far from the target. */
  aimAt(target: Float64Array, lift: number): void {
    for (let j = 0; j < this.dims; j++) {
      this.target[j] = target[j];
      this.residual[j] = 0;
    }
    this.residual[this.dims] = 1;
    this.lift = lift;
    this.size = 0;
    this.distance = Infinity;
  }

  /** Writes the unit direction from the mix to the target. */
  direction(out: Float64Array): void {
    const factor = this.lift / (this.distance * (1 - this.residual[this.dims]));
    for (let j = 0; j < this.dims; j++) out[j] = this.residual[j] * factor;
  }

  /** Takes in the point at `values[start]`, and drops rows that it makes useless. False if it is no help. */
  admit(row: number, values: Float64Array, start: number): boolean {
    const { dims, residual, kernels, width } = this;
    if (this.size > dims || !this.append(values, start)) return false;
    this.rows[this.size] = row;
    this.weights[this.size++] = 0;
    this.reweigh();
    if (residual[dims] < SMALL_RESIDUAL ** 2) {
      kernels.orthogonalize(
        this.trial.byteOffset,
        this.basis.byteOffset,
        residual.byteOffset,
        this.size,
        width,
      );
    }
    let squares = 0;
    for (let j = 0; j < dims; j++) squares += residual[j] * residual[j];
    this.distance = (Math.sqrt(squares) * this.lift) / (1 - residual[dims]);
    return true;
  }

  private append(values: Float64Array, start: number): boolean {
    const { dims, size, width, basis, triangle, trial, residual, kernels } = this;
    const first = size * width;
    const basisAt = basis.byteOffset;
    const columnAt = basisAt + 8 * first;
    let squares = (basis[first + dims] = this.lift) ** 2;
    for (let j = 0; j < dims; j++) squares += (basis[first + j] = values[start + j] - this.target[j]) ** 2;
    const before = Math.sqrt(squares);
    let length = kernels.orthogonalize(triangle.byteOffset + 8 * first, basisAt, columnAt, size, width);
    if (length < CANCELLATION * before) {
      length = kernels.orthogonalize(trial.byteOffset, basisAt, columnAt, size, width);
      for (let i = 0; i < size; i++) triangle[first + i] += trial[i];
    }
    if (length <= DEPENDENT * before) return false;
    let part = 0;
    for (let j = 0; j <= dims; j++) part += (basis[first + j] /= length) * residual[j];
    if (!(part > 0)) return false;
    for (let j = 0; j <= dims; j++) residual[j] -= part * basis[first + j];
    triangle[first + size] = length;
    this.parts[size] = part;
    return true;
  }

  /** Moves the weights toward their least-squares values, dropping each row whose weight reaches 0. */
  private reweigh(): void {
    const { weights, trial, triangle, parts } = this;
    for (;;) {
      const { size } = this;
      this.kernels.backSubstitute(trial.byteOffset, triangle.byteOffset, parts.byteOffset, size, this.width);
      let step = 1;
      let blocking = -1;
      for (let i = 0; i < size; i++) {
        if (trial[i] > 0) continue;
        const room = weights[i] > 0 ? weights[i] / (weights[i] - trial[i]) : 0;
        if (room <= step) {
          step = room;
          blocking = i;
        }
      }
      for (let i = 0; i < size; i++) weights[i] = (1 - step) * weights[i] + step * trial[i];
      if (blocking < 0) return;
      this.drop(blocking);
    }
  }

  /** Removes a column, and restores R's shape with Givens rotations. */
  private drop(index: number): void {
    const { width, triangle, parts, kernels } = this;
    const basisAt = this.basis.byteOffset;
    const size = --this.size;
    for (let i = index; i < size; i++) {
      this.rows[i] = this.rows[i + 1];
      this.weights[i] = this.weights[i + 1];
      for (let k = 0; k <= i + 1; k++) triangle[i * width + k] = triangle[(i + 1) * width + k];
    }
    for (let i = index; i < size; i++) {
      const diagonal = i * width + i;
      const length = Math.sqrt(triangle[diagonal] ** 2 + triangle[diagonal + 1] ** 2);
      const cos = triangle[diagonal] / length;
      const sin = triangle[diagonal + 1] / length;
      for (let at = diagonal; at < size * width; at += width) turn(triangle, at, cos, sin);
      turn(parts, i, cos, sin);
      kernels.rotate(basisAt + 8 * i * width, basisAt + 8 * (i + 1) * width, cos, sin, width);
    }
    kernels.subtract(this.residual.byteOffset, basisAt + 8 * size * width, -parts[size], width);
  }
}

function turn(values: Float64Array, at: number, cos: number, sin: number): void {
  const first = values[at];
  values[at] = cos * first + sin * values[at + 1];
  values[at + 1] = cos * values[at + 1] - sin * first;
}
