// Puts held columns into a formula that was found on the slice, in ways that leave the slice as it is.
import { evaluateAt } from '../evaluate.js';
import {
  binary,
  call,
  free,
  minus,
  nodesOf,
  number,
  over,
  plus,
  power,
  replaceAt,
  times,
  variable,
  type Formula,
} from '../formula.js';
import type { Fit, Fitter } from '../search/fitter.js';
import { snap } from '../search/tighten.js';
import { rescalings, simplify } from '../simplify.js';
import { keyOf } from '../terms.js';

/** One column goes in at a time, so this is the most places that held columns can take. */
const ROUNDS = 4;
/** How many of the best formulas so far get another column in each round. */
const BEAM = 3;
/** A formula this many bits behind the best is not worth another column. */
const HOPELESS = 12;
/** Pairs are tried only among this many columns. */
const MOST_PAIRED = 4;
const ONE = number(1);

/** An expression in held columns, and its value on the slice. */
export interface Piece {
  readonly formula: Formula;
  readonly value: number;
}

/** Small expressions in the `held` dimensions of `point`. */
export function piecesOf(held: readonly number[], point: ArrayLike<number>): Piece[] {
  const columns = held.map(variable);
  const single = columns.flatMap((y) => [
    ...[y, power(y, 2), power(y, 3), over(ONE, y), plus(ONE, y), minus(ONE, y), call('log', plus(ONE, y))],
    ...(['sqrt', 'exp', 'log', 'sin', 'cos'] as const).map((name) => call(name, y)),
  ]);
  const paired = columns.slice(0, MOST_PAIRED).flatMap((y, index) =>
    columns.slice(0, index).flatMap((z) => {
      const [ratio, squares] = [over(z, y), plus(power(z, 2), power(y, 2))];
      return [
        times(z, y),
        ratio,
        over(y, z),
        plus(z, y),
        minus(z, y),
        squares,
        power(ratio, 2),
        call('sqrt', ratio),
      ];
    }),
  );
  return [...single, ...paired]
    .map((formula) => ({ formula, value: evaluateAt(formula, point) }))
    .filter(({ value }) => Math.abs(value) < 1e50);
}

/**
 * Each piece comes with a constant that cancels it. If that constant then cancels one that the formula had,
 * the piece has explained it, and the description gets shorter.
 */
function* insertions(formula: Formula, pieces: readonly Piece[]): Generator<Formula> {
  for (const [place, node] of nodesOf(formula).entries()) {
    for (const { formula: piece, value } of pieces) {
      const changed = [plus(node, minus(piece, free(value))), minus(node, minus(piece, free(value)))];
      if (value !== 0)
        changed.push(times(node, over(piece, free(value))), times(node, over(free(value), piece)));
      for (const replacement of changed) yield simplify(replaceAt(formula, place, replacement));
    }
  }
}

/** Pieces with a strength of their own, which only rows off the slice can settle. */
export function* adjustableInsertions(formula: Formula, pieces: readonly Piece[]): Generator<Formula> {
  for (const [place, node] of nodesOf(formula).entries()) {
    for (const { formula: piece, value } of pieces) {
      yield replaceAt(formula, place, plus(node, times(free(0), minus(piece, number(value)))));
      if (value === 0 || piece.kind !== 'variable') continue;
      yield replaceAt(formula, place, times(node, binary('^', over(piece, number(value)), free(0))));
    }
  }
}

/** Fits a formula and rounds its constants, twice: the first pass can leave a phase of a whole turn. */
export function settle(fitter: Fitter, formula: Formula): Fit | undefined {
  const fit = fitter.fit(formula, 12);
  const snapped = fit && snap(fitter, fit);
  if (!snapped || snapped === fit) return snapped;
  const again = fitter.fit(simplify(snapped.formula), 12);
  return again ? snap(fitter, again) : snapped;
}

/** The `starts` and what comes of putting `pieces` into them, best first, for at most `budget` work. */
export function liftHeld(
  fitter: Fitter,
  starts: readonly Fit[],
  pieces: readonly Piece[],
  budget: number,
): Fit[] {
  const until = fitter.meter.work + budget;
  const [tried, lifted] = [new Set<string>(), new Set<string>()];
  const fits = [...starts];
  const isNew = (seen: Set<string>, formula: Formula): boolean => seen.size < seen.add(keyOf(formula)).size;
  let parents = starts;
  for (let round = 0; round < ROUNDS; round++) {
    for (const form of parents.flatMap(({ formula }) => [formula, ...rescalings(formula)])) {
      if (!isNew(lifted, form)) continue;
      for (const formula of insertions(form, pieces)) {
        if (fitter.meter.work > until) break;
        const fit = isNew(tried, formula) && settle(fitter, formula);
        if (fit) fits.push(fit);
      }
    }
    fits.sort((a, b) => a.bits - b.bits);
    const waiting = fits.filter(
      ({ formula, bits }) => bits < fits[0].bits + HOPELESS && !lifted.has(keyOf(formula)),
    );
    parents = [...new Map(waiting.map((fit) => [keyOf(fit.formula), fit])).values()].slice(0, BEAM);
  }
  return fits;
}
