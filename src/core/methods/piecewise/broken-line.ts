import type { Series } from '../shared/series.js';

/** The running sums that are kept: of 1, x, x², y and xy, each weighted. */
const SUMS = 5;

/** Least-squares lines over a series with x from 0 to 1. Running sums make a fit's cost independent of the rows. */
export class BrokenLines {
  /** The weighted sum of y². */
  readonly total: number;
  readonly x: Float64Array;
  /** The latest fit's height at 0, at each knot and at 1. */
  readonly heights: Float64Array;
  private readonly running: Float64Array;
  private readonly couplings: Float64Array;

  constructor({ x, y, weights }: Pick<Series, 'x' | 'y' | 'weights'>, maxSegments: number) {
    this.x = x;
    this.total = y.reduce((sum, value, i) => sum + weights[i] * value ** 2, 0);
    this.running = new Float64Array(SUMS * (x.length + 1));
    x.forEach((place, i) =>
      [1, place, place ** 2, y[i], place * y[i]].forEach((term, k) => {
        this.running[SUMS * (i + 1) + k] = this.running[SUMS * i + k] + weights[i] * term;
      }),
    );
    this.heights = new Float64Array(maxSegments + 1);
    this.couplings = new Float64Array(maxSegments);
  }

  /**
   * The squared error of the best continuous line that bends at ascending `knots`, or Infinity if a segment
   * would rest on fewer than two points. The heights solve a tridiagonal system, eliminated on the way.
   */
  fit(knots: readonly number[]): number {
    const { x, heights, couplings } = this;
    let explained = 0;
    let diagonal = 0;
    let right = 0;
    let start = 0;
    for (let k = 0; k <= knots.length; k++) {
      const from = k > 0 ? knots[k - 1] : 0;
      const to = k < knots.length ? knots[k] : 1;
      const end = k < knots.length ? this.pointsBelow(to) : x.length;
      if (end - start + Number(end < x.length && x[end] === to) < 2) return Infinity;
      // The sums of t, t² and ty, where t runs from 0 to 1 along the segment.
      const count = this.sum(0, start, end);
      const sumX = this.sum(1, start, end);
      const sumY = this.sum(3, start, end);
      const t = (sumX - from * count) / (to - from);
      const tt = (this.sum(2, start, end) - from * (2 * sumX - from * count)) / (to - from) ** 2;
      const ty = (this.sum(4, start, end) - from * sumY) / (to - from);
      diagonal += count - 2 * t + tt;
      right += sumY - ty;
      heights[k] = right / diagonal;
      couplings[k] = (t - tt) / diagonal;
      explained += right * heights[k];
      diagonal = tt - couplings[k] * (t - tt);
      right = ty - heights[k] * (t - tt);
      if (!(diagonal > 0)) return Infinity;
      start = end;
    }
    heights[knots.length + 1] = right / diagonal;
    for (let k = knots.length; k >= 0; k--) heights[k] -= couplings[k] * heights[k + 1];
    return this.total - explained - right * heights[knots.length + 1];
  }

  /** Where separate lines through each segment's points cross. If no point changes segment, that is the optimum. */
  crossings(knots: readonly number[]): number[] {
    const ends = [0, ...knots.map((knot) => this.pointsBelow(knot)), this.x.length];
    const lines = ends.slice(1).map((end, k) => {
      const [count, sumX, sumXX, sumY, sumXY] = [0, 1, 2, 3, 4].map((which) => this.sum(which, ends[k], end));
      const slope = (count * sumXY - sumX * sumY) / (count * sumXX - sumX ** 2);
      return { slope, intercept: (sumY - slope * sumX) / count };
    });
    return knots.map(
      (_, k) => (lines[k + 1].intercept - lines[k].intercept) / (lines[k].slope - lines[k + 1].slope),
    );
  }

  /** A binary search without d3's comparator calls, which took most of a fit's time. */
  private pointsBelow(place: number): number {
    const { x } = this;
    let low = 0;
    for (let size = x.length; size > 1; size -= size >> 1)
      low += (size >> 1) * +(x[low + (size >> 1)] < place);
    return low + +(x[low] < place);
  }

  private sum(which: number, start: number, end: number): number {
    return this.running[SUMS * end + which] - this.running[SUMS * start + which];
  }
}
