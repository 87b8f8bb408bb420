import type { Points } from '../points.js';
import { kernels, type Kernels } from '../simd/generated/matrix.js';

/** Values that pass through the kernel at a time. This many stay in the processor's cache. */
const CHUNK = 4096;

/** The kernels take rows of even width. */
export function evenWidth(dims: number): number {
  return dims + (dims & 1);
}

/** Takes a point to matrix · ((point - shift) / divisor). The matrix is given by its rows, and any part may be left out. */
export class LinearMap {
  /** What the matrix multiplies: the last point, shifted and divided. */
  readonly input: Float64Array;
  /** The last result. */
  readonly output: Float64Array;
  private readonly kernels: Kernels;
  private readonly points: Float64Array;
  private readonly results: Float64Array;
  /** Addresses in the kernels' memory. */
  private readonly at: Readonly<
    Record<'matrix' | 'shift' | 'divisor' | 'input' | 'points' | 'results', number>
  >;
  private readonly dims: number;
  /** -1 without a matrix. */
  private readonly rows: number;
  private readonly chunk: number;

  constructor(matrix: Points | undefined, shift?: Float64Array, divisor?: Float64Array) {
    const dims = (this.dims = matrix?.dims ?? shift?.length ?? 0);
    const outDims = matrix?.count ?? dims;
    const width = evenWidth(dims);
    this.rows = matrix?.count ?? -1;
    this.chunk = Math.ceil(CHUNK / Math.max(dims, outDims, 1));
    const arena = kernels({
      matrix: [Float64Array, matrix ? outDims * width : 0],
      shift: [Float64Array, dims],
      divisor: [Float64Array, dims],
      input: [Float64Array, dims],
      points: [Float64Array, this.chunk * dims],
      results: [Float64Array, this.chunk * outDims],
    });
    for (let i = 0; matrix && i < outDims; i++)
      arena.matrix.set(matrix.values.subarray(i * dims, (i + 1) * dims), i * width);
    arena.shift.set(shift ?? []);
    arena.divisor.fill(1).set(divisor ?? []);
    ({ kernels: this.kernels, input: this.input, points: this.points, results: this.results } = arena);
    this.output = arena.results.subarray(0, outDims);
    this.at = {
      matrix: arena.matrix.byteOffset,
      shift: arena.shift.byteOffset,
      divisor: arena.divisor.byteOffset,
      input: arena.input.byteOffset,
      points: arena.points.byteOffset,
      results: arena.results.byteOffset,
    };
  }

  /** Maps the point at `values[start]`. The result holds until the next call. */
  map(values: Float64Array, start = 0): Float64Array {
    for (let j = 0; j < this.dims; j++) this.points[j] = values[start + j];
    this.run(1);
    return this.output;
  }

  /** Maps every point into `into`, which may be the points' own array. */
  mapAll({ count, values }: Points, into: Float64Array | Float32Array): void {
    const outDims = this.output.length;
    for (let first = 0; first < count; first += this.chunk) {
      const size = Math.min(this.chunk, count - first);
      this.points.set(values.subarray(first * this.dims, (first + size) * this.dims));
      this.run(size);
      into.set(this.results.subarray(0, size * outDims), first * outDims);
    }
  }

  /** The sum of the matrix's rows, each times its weight. The result holds until the next call. */
  mix(weights: Float64Array): Float64Array {
    const { at, dims, points } = this;
    const width = evenWidth(dims);
    points.fill(0, 0, dims);
    for (let i = 0; i < this.rows; i++)
      this.kernels.subtract(at.points, at.matrix + 8 * i * width, -weights[i], width);
    return points;
  }

  private run(count: number): void {
    const { at } = this;
    this.kernels.transform(
      at.results,
      at.points,
      count,
      this.dims,
      at.shift,
      at.divisor,
      at.input,
      at.matrix,
      this.rows,
    );
  }
}
