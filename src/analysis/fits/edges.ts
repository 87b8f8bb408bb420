import { extent } from 'd3-array';
import { correlationSize } from '../../core/linalg/vector.js';
import type { Sample } from '../../core/methods/method.js';
import { coordinate, type Points } from '../../core/points.js';

/** One end of one dimension of the known rows. */
export interface Edge {
  readonly dim: number;
  /** 1 for the high end, -1 for the low. */
  readonly side: number;
}

const MAX_EDGES = 4;

/**
 * The edges past which methods are put to the test: those that the queries cross most often, then the high ends of
 * the columns that matter most to the target. A lone column is followed upwards unless queries lie below.
 */
export function chooseEdges({ points, targets }: Sample, queries: Points): Edge[] {
  const edges = Array.from({ length: points.dims }, (_, dim) => dim).flatMap((dim) => {
    const [column, asked] = [coordinate(points, dim), coordinate(queries, dim)];
    const [low = 0, high = 0] = extent(column);
    // A column with two values, such as a category's level, has no direction to follow.
    if (!column.some((value) => low < value && value < high)) return [];
    const weight = correlationSize(column, targets);
    return [
      { dim, side: 1, weight, crossings: asked.filter((value) => value > high).length },
      { dim, side: -1, weight, crossings: asked.filter((value) => value < low).length },
    ];
  });
  edges.sort((a, b) => b.crossings - a.crossings || b.side - a.side || b.weight - a.weight);
  const wanted = edges.length > 2 ? MAX_EDGES : edges[1]?.crossings ? 2 : 1;
  return edges.slice(0, wanted).map(({ dim, side }) => ({ dim, side }));
}
