import { moments } from '../../linalg/vector.js';
import type { Sample } from '../../methods/method.js';
import { joinPoints } from '../../points.js';
import { evaluate } from '../evaluate.js';
import { Fitter, type Fit } from '../search/fitter.js';
import { searchFormulas } from '../search/search.js';
import { tighten } from '../search/tighten.js';
import { loosen, simplify } from '../simplify.js';
import { adjustableInsertions, settle, type Piece } from './held.js';

/** How many of the slice's best formulas are given adjustable pieces, and how many results are polished. */
const [ADJUSTED, POLISHED] = [3, 30];
/** With this many rows off the slice, a fresh search over all rows stands a chance. */
const ENOUGH_TO_SEARCH = 4;
/** An error this many times the slice's own means that the rows off it are not explained. */
const MISFIT = 1.25;

function joined(a: Sample, b: Sample): Sample {
  return {
    points: joinPoints([a.points, b.points]),
    targets: Float64Array.from([...a.targets, ...b.targets]),
  };
}

/**
 * Scores formulas from the slice on the rows `off` it too. The `extrusion` may instead write those rows out
 * one by one, so a surface gains only by predicting them, and not by bending to fit them.
 */
export function reweigh(
  onSlice: Fitter,
  off: Sample,
  fits: readonly Fit[],
  extrusion: Fit,
  pieces: readonly Piece[],
): Fit[] {
  const fitter = new Fitter(joined(onSlice.sample, off), onSlice.meter, onSlice.floor);
  const adjustable = [extrusion, ...fits.slice(0, ADJUSTED)].flatMap(({ formula }) => [
    ...adjustableInsertions(formula, pieces),
  ]);
  const scored = [...fits.map(({ formula }) => formula), ...adjustable]
    .flatMap((formula) => fitter.fit(formula, 15) ?? [])
    .sort((a, b) => a.bits - b.bits);
  const polished = scored.slice(0, POLISHED).flatMap(({ formula }) =>
    [simplify(formula), loosen(formula)].flatMap((form) => {
      const fit = settle(fitter, form);
      return fit ? tighten(fitter, fit) : [];
    }),
  );
  const explained = polished.some(({ error }) => error <= MISFIT * Math.max(extrusion.error, fitter.floor));
  if (!explained && off.points.count >= ENOUGH_TO_SEARCH) {
    const found = searchFormulas(fitter.sample, { effort: 0.5 });
    polished.push(...found.fits.flatMap(({ formula }) => fitter.fit(formula) ?? []));
  }
  const misses = evaluate(extrusion.formula, off.points).map(
    (value, row) => (value - off.targets[row]) ** 2 || 0,
  );
  const spread = Math.sqrt(moments(misses).mean);
  const unexplained = {
    ...extrusion,
    bits: extrusion.bits + off.points.count * Math.log2(Math.max(1, spread / fitter.floor)) + 4,
  };
  return [
    unexplained,
    ...polished.filter(({ error }) => error <= 2 * MISFIT * Math.max(extrusion.error, fitter.floor)),
  ];
}
