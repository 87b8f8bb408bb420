import { free, nodesOf, number, replaceAt, type Formula } from '../formula.js';
import { roundNumbersNear } from '../round-numbers.js';
import { rescalings, simplify } from '../simplify.js';
import { constantBits } from './description.js';
import type { Fit, Fitter } from './fitter.js';

/** How many standard errors a constant may move to become round. */
const REACH = 4;
/** What a 0 or a 1 saves by vanishing, along with its operator and, for 0, its term. */
const [ZERO_BITS, ONE_BITS] = [-8, -3];
/** Roundings tried in a row without gain before giving up. */
const PATIENCE = 3;

interface Rounding {
  readonly place: number;
  readonly value: number;
  readonly saves: number;
}

/** The best round value for each free constant, likeliest first. */
function roundings({ formula, spreads }: Fit): Rounding[] {
  const found: Rounding[] = [];
  let index = 0;
  nodesOf(formula).forEach((node, place) => {
    if (node.kind !== 'number' || !node.free) return;
    const [size, spread] = [Math.abs(node.value), spreads[index++]];
    const cost = constantBits(size, spread);
    let best: Rounding | undefined;
    for (const { value, bits } of [
      { value: 0, bits: ZERO_BITS },
      ...roundNumbersNear(size, REACH * spread),
    ]) {
      const misfit = (Math.LOG2E / 2) * ((value - size) / spread) ** 2;
      const saves = cost - (value === 1 ? ONE_BITS : bits) - misfit;
      if (saves > (best?.saves ?? 0)) best = { place, value: value * Math.sign(node.value), saves };
    }
    if (best) found.push(best);
  });
  return found.sort((a, b) => b.saves - a.saves);
}

function firstGain(fitter: Fitter, fit: Fit, formulas: Iterable<Formula>): Fit | undefined {
  for (const formula of formulas) {
    const tried = fitter.fit(formula, 12);
    if (tried && tried.bits < fit.bits - 1e-3) return tried;
  }
  return undefined;
}

function* rounded(fit: Fit): Generator<Formula> {
  for (const { place, value } of roundings(fit).slice(0, PATIENCE)) {
    yield simplify(replaceAt(fit.formula, place, number(value)));
  }
}

/** Makes constants round, or drops them, for as long as that shortens the description. */
export function snap(fitter: Fitter, fit: Fit): Fit {
  const better = firstGain(fitter, fit, rounded(fit));
  return better ? snap(fitter, better) : fit;
}

/** Leaves out one function, as with abs(x) for positive x, or puts a constant for one operand. */
function* pruned(fitter: Fitter, { formula }: Fit): Generator<Formula> {
  const values = fitter.linearize(formula)?.values ?? [];
  for (const [place, node] of nodesOf(formula).entries()) {
    if (node.kind !== 'call' || node.name === 'neg') continue;
    yield simplify(replaceAt(formula, place, node.argument));
    yield simplify(replaceAt(formula, place, free(values[place][0])));
  }
}

/** Like `snap`, but it also tries other ways to write the formula. */
export function tighten(fitter: Fitter, start: Fit): Fit {
  const fit = snap(fitter, start);
  let best = firstGain(fitter, fit, pruned(fitter, fit)) ?? fit;
  for (const formula of rescalings(fit.formula)) {
    const rescaled = fitter.fit(formula, 2);
    const tried = rescaled && snap(fitter, rescaled);
    if (tried && tried.bits < best.bits - 0.5) best = tried;
  }
  return best === fit ? fit : tighten(fitter, best);
}
