import { solveLower } from '../../linalg/cholesky.js';
import { pointAt, type Points } from '../../points.js';
import { kernels } from '../../simd/generated/gaussian.js';
import { embed, SHAPES, type Term } from './kernel.js';

/** How many points are set against the basis at a time. */
export const BATCH = 32;
const MAX_TERMS = 2;

/** The covariance matrix of some basis points, as its Cholesky factor L. */
export class Gram {
  /** The number of basis points, rounded up to a multiple of 4 with rows of the identity. */
  readonly size: number;
  readonly arena;
  private terms: readonly Term[] = [];

  /** A `sparse` process also needs room for a second matrix. */
  constructor(
    readonly basis: Points,
    sparse = false,
  ) {
    const size = (this.size = Math.ceil(basis.count / 4) * 4);
    this.arena = kernels({
      lower: [Float64Array, size * size],
      batch: [Float64Array, BATCH * size],
      embedded: [Float64Array, MAX_TERMS * (basis.dims + 1) * size],
      point: [Float64Array, basis.dims + 1],
      second: [Float64Array, sparse ? size * size : 0],
      transposed: [Float64Array, sparse ? BATCH * size : 0],
    });
  }

  /** Factors the covariance with `noise` on its diagonal. Fails if rounding leaves it singular. */
  factor(terms: readonly Term[], noise: number): boolean {
    const { basis, size } = this;
    const { lower, embedded, point } = this.arena;
    this.terms = terms;
    terms.forEach((term, index) => {
      for (let i = 0; i < basis.count; i++) {
        const dims = embed(term, pointAt(basis, i), point);
        for (let dim = 0; dim < dims; dim++) embedded[(index * point.length + dim) * size + i] = point[dim];
      }
    });
    lower.fill(0);
    for (let i = 0; i < size; i++) {
      if (i < basis.count) this.addCovariance(pointAt(basis, i), lower.byteOffset + i * size * 8, i + 1);
      lower[i * size + i] += i < basis.count ? noise : 1;
    }
    return this.arena.kernels.factor(lower.byteOffset, size) === 1;
  }

  logDeterminant(): number {
    let sum = 0;
    for (let i = 0; i < this.size; i++) sum += 2 * Math.log(this.arena.lower[i * this.size + i]);
    return sum;
  }

  /** L⁻¹ times one value for each basis point. */
  whiten(values: Float64Array): Float64Array {
    const padded = new Float64Array(this.size);
    padded.set(values);
    return solveLower(this.arena.lower, padded);
  }

  /**
   * Visits points in batches, with the rows of `arena.batch` set to their covariance with the basis.
   * Rows past the end of the last batch are zero.
   */
  forEachBatch(points: Points, visit: (start: number, count: number) => void): void {
    const { batch } = this.arena;
    for (let start = 0; start < points.count; start += BATCH) {
      const count = Math.min(BATCH, points.count - start);
      batch.fill(0);
      for (let i = 0; i < count; i++) {
        this.addCovariance(
          pointAt(points, start + i),
          batch.byteOffset + i * this.size * 8,
          this.basis.count,
        );
        batch.fill(0, i * this.size + this.basis.count, (i + 1) * this.size);
      }
      visit(start, count);
    }
  }

  /** Multiplies the batch's first rows by the inverse of a factor. */
  solveBatch(count: number, lower: Float64Array = this.arena.lower): void {
    const { batch } = this.arena;
    this.arena.kernels.solveRows(batch.byteOffset, Math.ceil(count / 4) * 4, lower.byteOffset, this.size);
  }

  batchRow(index: number): Float64Array {
    return this.arena.batch.subarray(index * this.size, (index + 1) * this.size);
  }

  private addCovariance(source: Float64Array, row: number, count: number): void {
    const { embedded, point, kernels } = this.arena;
    for (let index = 0; index < this.terms.length; index++) {
      const term = this.terms[index];
      const dims = embed(term, source, point);
      const basis = embedded.byteOffset + index * point.length * this.size * 8;
      const shape = SHAPES.indexOf(term.shape);
      kernels.addCovariance(row, count, point.byteOffset, basis, this.size, dims, shape, term.weight);
    }
  }
}
