import { range, sort } from 'd3-array';
import { correlationSize } from '../../../linalg/vector.js';
import { coordinate, selectDims, type Points } from '../../../points.js';
import type { Sample } from '../../method.js';

/** A regression's cost grows with the cube of its features. */
export const MAX_FEATURES = 128;

/** The features to use: all, or in a wider table those most correlated with the target. */
export function screenedDims({ points, targets }: Sample): number[] {
  if (points.dims <= MAX_FEATURES) return range(points.dims);
  return sort(range(points.dims), (dim) => -correlationSize(coordinate(points, dim), targets)).slice(
    0,
    MAX_FEATURES,
  );
}

/** Gives a function that leaves points with the screened features only. */
export function screen(sample: Sample): (points: Points) => Points {
  const dims = screenedDims(sample);
  return (points) => selectDims(points, dims);
}
