import { extent, greatestIndex, max } from 'd3-array';
import { coordinate, createPoints, pointAt, type Points } from '../../core/points.js';
import type { Edge } from './edges.js';

/** A straight walk out of the data: from the outermost known row, only one feature moves on. */
export interface Ray extends Edge {
  /** The feature's values; the first is the edge itself. */
  readonly places: Float64Array;
  readonly points: Points;
  /** The feature's known range. */
  readonly span: number;
}

const STEPS = 100;

/** It runs for the length of the known range, or on to the farthest query. */
export function rayFrom({ dim, side }: Edge, known: Points, queries: Points): Ray {
  const column = coordinate(known, dim);
  const [low = 0, high = 0] = extent(column);
  const start = pointAt(known, greatestIndex(column, (value) => side * value) ?? 0);
  const farthest = max(coordinate(queries, dim), (value) => side * (value - start[dim])) ?? 0;
  const length = Math.max(high - low, farthest);
  // Methods part soonest near the edge, so the steps start small.
  const places = new Float64Array(STEPS + 1).map((_, i) => start[dim] + side * length * (i / STEPS) ** 2);
  const points = createPoints(places.length, known.dims);
  places.forEach((place, i) => points.values.set(start.with(dim, place), i * known.dims));
  return { dim, side, places, points, span: high - low };
}
