import { leastSquares } from '../../linalg/least-squares.js';
import { dot } from '../../linalg/vector.js';
import type { Sample } from '../../methods/method.js';
import type { Points } from '../../points.js';
import { evaluate } from '../evaluate.js';
import { free, nodesOf, replaceAt, type Formula } from '../formula.js';

/** The share by which a constant is moved to see what it does. */
const NUDGE = 1e-7;

/** The standard error of a new measurement at any points, from the noise and the free constants, if the formula is right. */
export function standardErrors(formula: Formula, { points, targets }: Sample): (at: Points) => Float64Array {
  const nudged = nodesOf(formula).flatMap((node, place) =>
    node.kind === 'number' && node.free ? replaceAt(formula, place, free(node.value * (1 + NUDGE))) : [],
  );
  function slopesAt(at: Points): Float64Array[] {
    const values = evaluate(formula, at);
    return nudged.map((moved) => evaluate(moved, at).map((value, row) => value - values[row]));
  }
  const residuals = evaluate(formula, points).map((value, row) => targets[row] - value);
  const variance = dot(residuals, residuals) / (points.count - nudged.length);
  const fit = leastSquares(slopesAt(points), residuals);
  return (at) => {
    const slopes = slopesAt(at);
    const leverage = (row: number): number => fit.leverage(Float64Array.from(slopes, (slope) => slope[row]));
    return new Float64Array(at.count).map((_, row) => Math.sqrt(variance * (1 + leverage(row))));
  };
}
