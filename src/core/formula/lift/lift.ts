import { least } from 'd3-array';
import { moments } from '../../linalg/vector.js';
import type { Sample } from '../../methods/method.js';
import { selectSample } from '../../methods/shared/sample.js';
import { pointAt, selectDims, type Points } from '../../points.js';
import { evaluate } from '../evaluate.js';
import { free, plus, substitute, times, variable } from '../formula.js';
import { Fitter, type Fit } from '../search/fitter.js';
import { searchFormulas, spreadSample, type Found } from '../search/search.js';
import { tighten } from '../search/tighten.js';
import { loosen } from '../simplify.js';
import { doubtBits } from './doubt.js';
import { liftHeld, piecesOf } from './held.js';
import { liftIntoNew } from './new-dimension.js';
import { reweigh } from './off-slice.js';
import { heldDims, isHeld, isLifted, lineOf, type Slice } from './slice.js';

export const LIFT_ROWS = 400;
const MOST_OFF_ROWS = 100;
const BUDGET = 1.5e9;
/** How many of the slice's formulas are lifted, and how many bits behind the best they may be. */
const STARTS = { count: 4, within: 12 };
/** At least this many surfaces are listed, and more while they stay within so many bits of the best. */
const LISTED = { least: 3, most: 7, within: 12 };
/** Surfaces that differ by less than this share of the target's spread are one surface. */
const ALIKE = 0.02;
/** The share of the progress bar that the search along the slice takes. */
const SEARCH_SHARE = 0.8;

export interface LiftProblem {
  readonly sample: Sample;
  readonly slice: Slice;
  /** Points off the slice at which surfaces are told apart. */
  readonly probes: Points;
  /** A held dimension whose origin is unknown. */
  readonly newDim?: number;
}

export interface Surface extends Pick<Fit, 'formula' | 'error' | 'bits'> {
  readonly lifted: boolean;
  readonly weight: number;
}

/** The best few surfaces that differ from one another, and always an extrusion among them. */
function rank(fits: readonly Fit[], { sample, slice, probes, newDim }: LiftProblem): Surface[] {
  const held = heldDims(slice).filter((dim) => dim !== newDim);
  const tolerance = ALIKE * moments(sample.targets).deviation;
  const kept: (Omit<Surface, 'weight'> & { values: Float64Array })[] = [];
  const extrusion = least(
    fits.filter(({ formula }) => !isLifted(formula, slice)),
    ({ bits }) => bits,
  );
  const scored = fits.map(({ formula, error, bits }) => {
    const lifted = isLifted(formula, slice);
    return {
      formula,
      error,
      lifted,
      bits: bits + (lifted ? doubtBits(formula, extrusion?.formula ?? formula, held) : 0),
    };
  });
  for (const surface of scored.sort((a, b) => a.bits - b.bits)) {
    const extruded = kept.some(({ lifted }) => !lifted);
    const room = surface.bits < scored[0].bits + LISTED.within ? LISTED.most : LISTED.least;
    if (surface.lifted ? kept.length - Number(extruded) >= room : extruded) continue;
    const values = evaluate(surface.formula, probes);
    const isAlike = (other: Float64Array): boolean => {
      const gaps = values.map((value, i) => (value - other[i]) ** 2).filter(Number.isFinite);
      return !(moments(gaps).mean > tolerance ** 2);
    };
    // One that only mimics the extrusion claims nothing about the new direction.
    if (surface.lifted && kept.some((other) => isAlike(other.values))) continue;
    kept.push({ ...surface, values });
  }
  const odds = kept.map(({ bits }) => 2 ** (kept[0].bits - bits));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return kept.map(({ formula, error, bits, lifted }, k) => ({
    formula,
    error,
    bits,
    lifted,
    weight: odds[k] / total,
  }));
}

/**
 * Surfaces that agree with the rows on a slice, best first: none if no simple formula fits them. The rows
 * favour leaving the slice only if the first is `lifted`.
 */
export function lift(
  problem: LiftProblem,
  onProgress?: (share: number, surfaces: Surface[]) => void,
): Surface[] {
  const { sample, slice, newDim } = problem;
  const onSlice = selectSample(sample, slice.on);
  const fitter = new Fitter(spreadSample(onSlice, LIFT_ROWS));
  const held = heldDims(slice);
  const slanted = slice.rules.filter((rule) => !isHeld(rule));

  const fitsOf = ({ fits, adequate }: Found, dims: readonly number[]): Fit[] =>
    adequate ? fits.flatMap(({ formula }) => fitter.fit(substitute(formula, dims.map(variable))) ?? []) : [];
  const searchOver = (dims: readonly number[], effort: number, report?: typeof onProgress): Fit[] => {
    const along = { points: selectDims(onSlice.points, dims), targets: onSlice.targets };
    const relay = (share: number, found: Found): void =>
      report?.(
        SEARCH_SHARE * share,
        rank(
          fitsOf(found, dims).filter(({ formula }) => !isLifted(formula, slice)),
          problem,
        ),
      );
    return fitsOf(searchFormulas(along, { effort, onProgress: relay }), dims);
  };

  let fits = searchOver(
    [...slice.free, ...slanted.map(({ dim }) => dim)].sort((a, b) => a - b),
    1,
    onProgress,
  );
  if (slanted.length > 0) {
    // A surface has to beat the best formula in the free columns alone, however that is come by.
    const lines = Object.assign([], Object.fromEntries(slanted.map((rule) => [rule.dim, lineOf(rule)])));
    const flattened = fits
      .slice(0, STARTS.count)
      .flatMap(({ formula }) => fitter.fit(loosen(substitute(formula, lines))) ?? []);
    fits = [...fits, ...flattened.map((fit) => tighten(fitter, fit)), ...searchOver(slice.free, 0.4)];
  }
  fits.sort((a, b) => a.bits - b.bits);
  const extrusion = fits.find(({ formula }) => !isLifted(formula, slice));
  if (!extrusion) return [];
  onProgress?.(SEARCH_SHARE, rank(fits, problem));

  const starts = fits.slice(0, STARTS.count).filter(({ bits }) => bits < fits[0].bits + STARTS.within);
  const pieces = piecesOf(
    held.filter((dim) => dim !== newDim),
    pointAt(onSlice.points, 0),
  );
  fits = [...liftHeld(fitter, starts, pieces, BUDGET), ...fits];
  if (slice.off.length > 0) {
    onProgress?.((1 + SEARCH_SHARE) / 2, rank([extrusion], problem));
    const off = spreadSample(selectSample(sample, slice.off), MOST_OFF_ROWS);
    const departures = slanted.map((rule) => ({
      formula: plus(variable(rule.dim), times(free(-1), lineOf(rule))),
      value: 0,
    }));
    fits = reweigh(fitter, off, fits, extrusion, [...pieces, ...departures]);
  } else if (newDim !== undefined) {
    fits.push(
      ...liftIntoNew(
        fitter,
        fits.toSorted((a, b) => a.bits - b.bits),
        newDim,
        BUDGET,
      ),
    );
  }
  return rank(fits, problem);
}
