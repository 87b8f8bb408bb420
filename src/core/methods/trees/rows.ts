import { ascendingOrder } from '../../linalg/vector.js';
import { coordinate, type Points } from '../../points.js';

/** Points laid out for growing trees. One set serves any number of forests, on any targets. */
export class TreeRows {
  readonly columns: readonly Float64Array[];
  private sorted?: readonly Int32Array[];

  constructor(readonly points: Points) {
    this.columns = Array.from({ length: points.dims }, (_, dim) => coordinate(points, dim));
  }

  /** For each column, the rows in its ascending order. Sorting once spares every node a sort. */
  get orders(): readonly Int32Array[] {
    return (this.sorted ??= this.columns.map(ascendingOrder));
  }
}
