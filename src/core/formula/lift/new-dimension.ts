// A dimension with no column has no known origin, so any constant could be the slice's place along it.
import { pointAt } from '../../points.js';
import {
  minus,
  nodesOf,
  number,
  plus,
  power,
  substitute,
  variable,
  variablesOf,
  type Formula,
} from '../formula.js';
import { asRound } from '../round-numbers.js';
import { constantBits, isSquare } from '../search/description.js';
import { Fitter, type Fit } from '../search/fitter.js';
import { rescalings, simplify } from '../simplify.js';
import { liftHeld } from './held.js';

const MOST_ORIGINS = 10;
/** Telling a surface from its mirror image. */
const MIRROR_BITS = 1;
/** What it is worth that the new dimension completes a distance, which treats all directions alike. */
const DISTANCE_BITS = 10;

/** Places that the slice could have, each with the bits that state it: constants, and their roots. */
function origins(fitter: Fitter, best: Formula): Map<number, number> {
  const found = new Map<number, number>();
  for (const form of [best, ...rescalings(best)]) {
    const fit = fitter.fit(form, 2);
    let index = 0;
    for (const node of fit ? nodesOf(fit.formula) : []) {
      if (node.kind !== 'number' || node.value === 0) continue;
      const size = Math.abs(node.value);
      const bits = node.free
        ? constantBits(size, fit?.spreads[index++] ?? 0)
        : (asRound(size)?.bits ?? Infinity);
      for (const place of [Math.sqrt(size), size]) found.set(Number(place.toPrecision(13)), bits);
    }
  }
  return found;
}

/** Whether some function or divisor holds a sum of squares that includes the square of `dim`. */
function completesDistance(formula: Formula, dim: number): boolean {
  const isOwn = (node: Formula): boolean => isSquare(node) && variablesOf(node).join() === String(dim);
  const isDistance = (node: Formula): boolean =>
    node.kind === 'binary' &&
    node.operator === '+' &&
    [node.left, node.right].every(isSquare) &&
    isOwn(node.left) !== isOwn(node.right);
  return nodesOf(formula).some((node) => {
    if (node.kind === 'call') return node.name !== 'neg' && nodesOf(node.argument).some(isDistance);
    return node.kind === 'binary' && node.operator === '/' && nodesOf(node.right).some(isDistance);
  });
}

/** Surfaces in mirrored pairs, for a slice that lies at 0 in dimension `dim`, an unknown way from the origin. */
export function liftIntoNew(fitter: Fitter, starts: readonly Fit[], dim: number, budget: number): Fit[] {
  const { points, targets } = fitter.sample;
  const y = variable(dim);
  return [...origins(fitter, starts[0].formula)].slice(0, MOST_ORIGINS).flatMap(([origin, originBits]) => {
    const moved = { ...points, values: points.values.slice() };
    for (let row = 0; row < moved.count; row++) pointAt(moved, row)[dim] = origin;
    const there = new Fitter({ points: moved, targets }, fitter.meter, fitter.floor);
    const pieces = [
      { formula: y, value: origin },
      { formula: power(y, 2), value: origin ** 2 },
    ];
    return liftHeld(there, starts.slice(0, 2), pieces, budget / MOST_ORIGINS)
      .filter(({ formula }) => variablesOf(formula).includes(dim))
      .slice(0, 20)
      .flatMap((fit) => {
        const bits =
          fit.bits + originBits + MIRROR_BITS - (completesDistance(fit.formula, dim) ? DISTANCE_BITS : 0);
        return [plus, minus].map((side) => {
          const shifted = Object.assign([], { [dim]: side(number(origin), y) });
          return { ...fit, bits, formula: simplify(substitute(fit.formula, shifted)) };
        });
      });
  });
}
