import { orthonormalize } from '../../linalg/least-squares.js';
import { dot } from '../../linalg/vector.js';
import { coordinate, type Points } from '../../points.js';

/** One polynomial: an earlier one times a coordinate, less what all the earlier ones already hold. */
interface Term {
  readonly parent: number;
  readonly dim: number;
  readonly coordinates: Float64Array;
}

/**
 * Polynomials that are orthonormal over the given points, built one degree at a time (Arnoldi's process).
 * Powers of x are never formed, so any degree is stable, and terms that the points cannot tell apart, such
 * as the square of a one-hot column, drop out.
 */
export class PolynomialBasis {
  /** Each polynomial's values at the points. */
  readonly columns: Float64Array[];
  /** How many polynomials have at most each degree. */
  readonly sizes = [1];
  private readonly terms: Term[];
  private readonly axes: Float64Array[];

  constructor(points: Points) {
    const length = Math.sqrt(points.count);
    this.axes = Array.from({ length: points.dims }, (_, dim) => coordinate(points, dim));
    this.columns = [new Float64Array(points.count).fill(1 / length)];
    this.terms = [{ parent: -1, dim: points.dims - 1, coordinates: Float64Array.of(length) }];
  }

  /** The products that the next degree would try, each monomial once. */
  candidates(): Omit<Term, 'coordinates'>[] {
    const first = this.sizes.at(-2) ?? 0;
    return this.axes.flatMap((_, dim) =>
      this.terms.flatMap((term, parent) => (parent >= first && term.dim >= dim ? [{ parent, dim }] : [])),
    );
  }

  /** Adds the next degree, and tells whether the points could tell any of its terms from the earlier ones. */
  raise(): boolean {
    const before = this.columns.length;
    for (const { parent, dim } of this.candidates()) {
      const column = this.columns[parent].map((value, i) => value * this.axes[dim][i]);
      const coordinates = orthonormalize(column, this.columns);
      if (!coordinates) continue;
      this.columns.push(column);
      this.terms.push({ parent, dim, coordinates });
    }
    this.sizes.push(this.columns.length);
    return this.columns.length > before;
  }

  /** A function that fills `into` with the first polynomials' values at a point. It holds on to no rows. */
  evaluator(): (point: Float64Array, into: Float64Array) => void {
    const { terms } = this;
    return (point, into) => {
      for (let k = 0; k < into.length; k++) {
        const { parent, dim, coordinates } = terms[k];
        const product = k === 0 ? 1 : into[parent] * point[dim];
        into[k] = (product - dot(coordinates, into, k)) / coordinates[k];
      }
    };
  }
}
