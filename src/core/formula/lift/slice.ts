import { affineFlat, FlatView, type Flat } from '../../geometry/flat.js';
import type { Noise } from '../../geometry/constraints.js';
import { findScaling } from '../../geometry/scaling.js';
import { leastSquares, orthonormalize } from '../../linalg/least-squares.js';
import { ascendingOrder, indices } from '../../linalg/vector.js';
import { coordinate, pointAt, selectPoints, type Points } from '../../points.js';
import { sampleIndices, seededRandom, shuffle } from '../../stats/random.js';
import { free as fitted, plus, times, variable, variablesOf, type Formula } from '../formula.js';

/** A slice is dominant when no more than this share of the rows lie off it. */
const MOST_OFF = 0.25;
const FEWEST_ON = 6;
/** The search for a dominant slice peels this share of the rows, this many times. */
const PEEL = { share: 0.05, times: 10, rows: 2000, dims: 32 };

/** On the slice, dimension `dim` equals `offset` plus the sum of `slopes` times the free dimensions. */
export interface Rule {
  readonly dim: number;
  readonly offset: number;
  /** One for each dimension. All are 0 for a held column. */
  readonly slopes: readonly number[];
}

/** The flat on which all, or nearly all, known rows lie. With no `rules`, they fill their space. */
export interface Slice {
  readonly flat: Flat;
  readonly free: readonly number[];
  readonly rules: readonly Rule[];
  readonly on: Int32Array;
  readonly off: Int32Array;
}

export const isHeld = ({ slopes }: Rule): boolean => slopes.every((slope) => slope === 0);

export const heldDims = ({ rules }: Slice): number[] => rules.filter(isHeld).map(({ dim }) => dim);

/** Equal to the rule's dimension on the slice, and made of free ones. */
export function lineOf({ offset, slopes }: Rule): Formula {
  return slopes.reduce(
    (sum, slope, dim) => (slope ? plus(sum, times(fitted(slope), variable(dim))) : sum),
    fitted(offset),
  );
}

/** Without the rows that stand out most. The few rows off a slice are alone in their direction, so they do. */
function peeled(points: Points, rows: Int32Array): Int32Array {
  const chosen = selectPoints(points, rows);
  const basis: Float64Array[] = [];
  const leverage = new Float64Array(rows.length);
  for (let dim = -1; dim < points.dims; dim++) {
    const column = dim < 0 ? new Float64Array(rows.length).fill(1) : coordinate(chosen, dim);
    if (!orthonormalize(column, basis)) continue;
    basis.push(column);
    column.forEach((value, row) => (leverage[row] += value * value));
  }
  return ascendingOrder(leverage)
    .subarray(0, Math.floor(rows.length * (1 - PEEL.share)))
    .map((at) => rows[at]);
}

function rulesOf({ constraints, scaling, origin }: Flat, example: Float64Array): Rule[] {
  const mean = origin.map((value, dim) => scaling.centre[dim] + value * scaling.unit[dim]);
  return constraints.map(({ dims: [dim, ...others], weights, low, high }) => {
    const slopes = Array<number>(origin.length).fill(0);
    others.forEach(
      (other, k) => (slopes[other] = (-weights[k + 1] * scaling.unit[dim]) / scaling.unit[other]),
    );
    // A mean of equal values can differ from them in its last digit.
    const level = others.length === 0 && low === high ? example[dim] : mean[dim];
    return {
      dim,
      slopes,
      offset: slopes.reduce((offset, slope, other) => offset - slope * mean[other], level),
    };
  });
}

/** A line between two columns is turned, if need be, to give the later from the earlier: y from x. */
function forwards(rule: Rule, _: number, rules: readonly Rule[]): Rule {
  const [other, ...more] = rule.slopes.flatMap((slope, dim) => (slope === 0 ? [] : [dim]));
  if (
    !(other > rule.dim) ||
    more.length > 0 ||
    rules.some((next) => next !== rule && next.slopes[other] !== 0)
  )
    return rule;
  const slope = rule.slopes[other];
  return {
    dim: other,
    offset: -rule.offset / slope,
    slopes: rule.slopes.with(other, 0).with(rule.dim, 1 / slope),
  };
}

export function findSlice(points: Points, noise: Noise): Slice {
  const scaling = findScaling(points);
  const flatOf = (rows: Int32Array): Flat =>
    affineFlat(points, rows, shuffle(rows.slice(), seededRandom()), scaling, noise);
  const all = indices(points.count);
  let [on, flat] = [all, flatOf(all)];
  let core = sampleIndices(points.count, PEEL.rows);
  for (let peels = 0; peels <= PEEL.times && points.dims <= PEEL.dims && flat.rank > 1; peels++) {
    if (core.length < FEWEST_ON + points.dims) break;
    const view = new FlatView(flatOf(core));
    core = peeled(points, core);
    if (view.flat.rank === 0 || view.flat.rank >= flat.rank) continue;
    const near = all.filter((row) => {
      view.place(points.values, row * points.dims);
      return !view.isOff(0, noise.rounding, 0);
    });
    if (near.length >= (1 - MOST_OFF) * points.count) [on, flat] = [near, view.flat];
  }
  const rules = rulesOf(flat, pointAt(points, on[0]))
    .map(forwards)
    .sort((a, b) => a.dim - b.dim);
  const free = [...indices(points.dims)].filter((dim) => rules.every((rule) => rule.dim !== dim));
  const isOn = new Set(on);
  return { flat, free, rules, on, off: all.filter((row) => !isOn.has(row)) };
}

/** The nearest point of the slice to each of `points`. */
export function feetOn({ flat }: Slice, points: Points): Points {
  const view = new FlatView(flat);
  const values = new Float64Array(points.values.length);
  for (let start = 0; start < values.length; start += points.dims) {
    view.place(points.values, start);
    values.set(view.pointAt(view.coordinates), start);
  }
  return { ...points, values };
}

/** Whether a formula tells apart columns that the slice ties together. One that does not is an extrusion. */
export function isLifted(formula: Formula, { free, rules }: Pick<Slice, 'free' | 'rules'>): boolean {
  const directions = variablesOf(formula).map((dim) => {
    const rule = rules.find((candidate) => candidate.dim === dim);
    return Float64Array.from(free, (along) => rule?.slopes[along] ?? Number(along === dim));
  });
  return leastSquares(directions, new Float64Array(free.length)).rank < directions.length;
}
