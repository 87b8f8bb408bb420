import type { Points } from '../points.js';
import { kernels, type Kernels } from '../simd/generated/matrix.js';

/** The kernels take rows of even width. */
export function evenWidth(dims: number): number {
  return dims + (dims & 1);
}

/** Multiplies vectors by the matrix whose rows are the given points. Fill `input`, then `apply`. */
export class LinearMap {
  readonly input: Float64Array;
  readonly output: Float64Array;
  private readonly kernels: Kernels;
  private readonly matrixAt: number;
  private readonly inputAt: number;
  private readonly outputAt: number;
  private readonly rows: number;
  private readonly width: number;

  constructor({ count, dims, values }: Points) {
    const width = evenWidth(dims);
    const arena = kernels({
      matrix: [Float64Array, count * width],
      input: [Float64Array, dims],
      output: [Float64Array, count],
    });
    for (let i = 0; i < count; i++) arena.matrix.set(values.subarray(i * dims, (i + 1) * dims), i * width);
    ({ kernels: this.kernels, input: this.input, output: this.output } = arena);
    this.matrixAt = arena.matrix.byteOffset;
    this.inputAt = arena.input.byteOffset;
    this.outputAt = arena.output.byteOffset;
    this.rows = count;
    this.width = width;
  }

  /** The result holds until the next call. */
  apply(): Float64Array {
    this.kernels.multiply(this.outputAt, this.matrixAt, this.inputAt, this.rows, this.width);
    return this.output;
  }

  /** The same with the transposed matrix, which is slower. */
  applyTransposed(weights: Float64Array): Float64Array {
    this.input.fill(0);
    for (let i = 0; i < this.rows; i++) {
      this.kernels.subtract(this.inputAt, this.matrixAt + 8 * i * this.width, -weights[i], this.width);
    }
    return this.input;
  }
}
