import { lift as liftSlice, type LiftProblem, type Surface } from '../../core/formula/lift/lift.js';
import { findSlice, type Slice } from '../../core/formula/lift/slice.js';
import { searchFormulas, type Found } from '../../core/formula/search/search.js';
import type { Noise } from '../../core/geometry/constraints.js';
import type { Sample } from '../../core/methods/method.js';
import type { Points } from '../../core/points.js';

export function slice({ points, noise }: { points: Points; noise: Noise }): Slice {
  return findSlice(points, noise);
}

export function lift(
  problem: LiftProblem,
  report: (update: { share: number; surfaces: Surface[] }) => void,
): Surface[] {
  return liftSlice(problem, (share, surfaces) => report({ share, surfaces }));
}

export function search(
  { sample, effort }: { sample: Sample; effort?: number },
  report: (share: number) => void,
): Found {
  return searchFormulas(sample, { effort, onProgress: (share) => report(share) });
}
