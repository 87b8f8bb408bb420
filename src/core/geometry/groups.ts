import { addScaled } from '../linalg/vector.js';
import { pointAt } from '../points.js';
import type { OneHot, Support } from './support.js';

/** The level of a category in the point at `values[start]`, or -1 if it is unseen or missing. */
export function levelOf({ dim, size }: OneHot, values: Float64Array, start = 0): number {
  for (let level = 0; level < size; level++) if (values[start + dim + level] > 0) return level;
  return -1;
}

/** The known rows, grouped by the levels of all their categories. */
export class Groups {
  private readonly categories: readonly OneHot[];
  private centres?: Map<string, Float64Array>;

  constructor(private readonly support: Support) {
    this.categories = support.known.categories;
  }

  hasUnseenLevel(values: Float64Array, start: number): boolean {
    for (let i = 0; i < this.categories.length; i++) {
      if (levelOf(this.categories[i], values, start) < 0) return true;
    }
    return false;
  }

  /** The middle of a point's group, on the flat. A whole group lies on the hull's surface, but has its own inside. */
  centreOf(values: Float64Array, start: number): Float64Array {
    const { centre } = this.support.whitening;
    if (this.categories.length === 0) return centre;
    this.centres ??= this.findCentres();
    return this.centres.get(this.keyOf(values, start)) ?? centre;
  }

  private keyOf(values: Float64Array, start: number): string {
    return this.categories.map((category) => levelOf(category, values, start)).join();
  }

  private findCentres(): Map<string, Float64Array> {
    const { known, distinct, points } = this.support;
    const groups = new Map<string, { sum: Float64Array; count: number }>();
    distinct.rows.forEach((row, index) => {
      const key = this.keyOf(known.points.values, row * known.points.dims);
      const group = groups.get(key) ?? { sum: new Float64Array(points.dims), count: 0 };
      addScaled(group.sum, 1, pointAt(points, index));
      group.count++;
      groups.set(key, group);
    });
    return new Map([...groups].map(([key, { sum, count }]) => [key, sum.map((value) => value / count)]));
  }
}
