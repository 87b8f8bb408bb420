import { group } from 'd3-array';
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
  private readonly centres = new Map<readonly number[], Float64Array>();
  private members?: Map<string, number[]>;

  constructor(private readonly support: Support) {
    this.categories = support.known.categories;
  }

  hasUnseenLevel(values: Float64Array, start: number): boolean {
    for (let i = 0; i < this.categories.length; i++) {
      if (levelOf(this.categories[i], values, start) < 0) return true;
    }
    return false;
  }

  /** The rows with the same levels as the point at `values[start]`. Undefined when there are no categories. */
  membersOf(values: Float64Array, start: number): readonly number[] | undefined {
    if (this.categories.length === 0) return undefined;
    const { known, distinct } = this.support;
    this.members ??= group(distinct.rows.keys(), (row) =>
      this.keyOf(known.points.values, distinct.rows[row] * known.points.dims),
    );
    return this.members.get(this.keyOf(values, start)) ?? [];
  }

  /** The middle of a point's group, on the flat. A whole group lies on the hull's surface, but has its own inside. */
  centreOf(values: Float64Array, start: number): Float64Array {
    const { points, whitening } = this.support;
    const members = this.membersOf(values, start);
    if (!members?.length) return whitening.centre;
    let centre = this.centres.get(members);
    if (!centre) {
      this.centres.set(members, (centre = new Float64Array(points.dims)));
      for (const row of members) addScaled(centre, 1 / members.length, pointAt(points, row));
    }
    return centre;
  }

  private keyOf(values: Float64Array, start: number): string {
    return this.categories.map((category) => levelOf(category, values, start)).join();
  }
}
