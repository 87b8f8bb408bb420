// The formulas that are one step away from a given one.
import { leastSquares } from '../../linalg/least-squares.js';
import { dot } from '../../linalg/vector.js';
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
} from '../formula.js';
import type { Formula, FunctionName } from '../formula.js';
import { loosen } from '../simplify.js';
import type { Linearization } from './fitter.js';
import { matchValues, product, remainderOf, type Match, type Remainder, type Scanner } from './scanner.js';
import { raised } from './seeds.js';

/** How many dictionary entries are tried at the top of a formula, inside it, and as the angle of a wave. */
const REACH = { top: 3000, inside: 400, wave: 24 };
/** How many of the matches of each kind, over all nodes, go on to be fitted. */
const KEPT = 8;
const ONE = number(1);

/** A node, with its values and how the whole formula changes with them. */
interface Site {
  readonly node: Formula;
  readonly place: number;
  readonly values: Float64Array;
  readonly slope: Float64Array;
  readonly reach: number;
}

interface Proposal {
  readonly place: number;
  readonly bits: number;
  replacements(): Formula[];
}

/** The coefficient that a match would get. */
function strength(match: Match, weights: Float64Array, { basis, residual }: Remainder): number {
  const fresh = remainderOf(product(matchValues(match), weights), basis).residual;
  return dot(fresh, residual) / dot(fresh, fresh);
}

function additions(scanner: Scanner, { node, place, slope, reach }: Site, remainder: Remainder): Proposal[] {
  return scanner.matches(remainder, slope, false, reach, 2).map((match) => ({
    place,
    bits: match.bits,
    replacements: () => [
      plus(node, times(free(strength(match, slope, remainder) / 100), match.entry.formula)),
    ],
  }));
}

function factors(scanner: Scanner, site: Site, remainder: Remainder, logged: boolean): Proposal[] {
  const { node, place, reach } = site;
  const weights = product(site.slope, site.values);
  return scanner.matches(remainder, weights, logged, reach, 2).map((match) => ({
    place,
    bits: match.bits,
    replacements() {
      const full = strength(match, weights, remainder);
      if (logged) return [times(node, raised(match.entry, match.entry.low < 0 ? full : full / 100))];
      const small = times(free(full / 100), match.entry.formula);
      return [times(node, plus(ONE, small)), over(node, minus(ONE, small)), times(node, call('exp', small))];
    },
  }));
}

/** Entries that could take a node's place. `others` are the slopes of the constants outside it. */
function swaps(
  scanner: Scanner,
  site: Site,
  residuals: Float64Array,
  others: readonly Float64Array[],
): Proposal[] {
  const { place, values, slope, reach } = site;
  const target = residuals.map((residual, row) => residual + slope[row] * values[row]);
  return scanner
    .matches(remainderOf(target, [slope, ...others]), slope, false, reach, 2)
    .map(({ entry, bits }) => ({
      place,
      bits,
      replacements() {
        const [offset, scale] = leastSquares(
          [slope, product(slope, entry.values)],
          product(slope, values),
        ).coefficients;
        return [plus(times(free(scale), entry.formula), free(offset))];
      },
    }));
}

/** A node inside a function that starts out nearly straight, so that fitting can bend it. */
function bends({ node, values }: Site): Formula[] {
  const largest = values.reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most));
  const rate = 0.6 / largest;
  const inner = (sign: number): Formula => times(free(sign * rate), node);
  const bent = (formula: Formula, slope: number): Formula => times(free(1 / (rate * slope)), formula);
  const found = (['sin', 'tanh', 'asin', 'atan'] satisfies FunctionName[]).map((name) =>
    bent(call(name, inner(1)), 1),
  );
  for (const sign of [1, -1]) {
    found.push(
      bent(minus(call('exp', inner(sign)), free(1)), sign),
      bent(call('log', plus(ONE, inner(sign))), sign),
      bent(minus(binary('^', plus(ONE, inner(sign)), free(-0.5)), free(1)), -sign / 2),
    );
  }
  if (values.every((value) => value * largest >= 0)) {
    const sign = number(Math.sign(largest));
    found.push(times(sign, binary('^', times(sign, node), free(1))));
    found.push(times(sign, call('sqrt', plus(power(node, 2), free((largest / 10) ** 2)))));
  }
  return found;
}

/** The node's own exponent or offset set free. */
function releases({ node }: Site): Formula[] {
  const shifted = plus(node, free(0));
  if (node.kind === 'call' && node.name === 'sqrt') return [shifted, binary('^', node.argument, free(0.5))];
  return [shifted];
}

/** Fresh starts that keep only one function call, as a factor. A right wave often sits in a wrong envelope. */
function restarts(scanner: Scanner, { node, values }: Site, targets: Float64Array): Formula[] {
  if (node.kind !== 'call' || node.name === 'neg') return [];
  const scaled = times(free(leastSquares([values], targets).coefficients[0]), node);
  const decaying = scanner.entries
    .slice(0, 4)
    .map(({ formula }) => times(scaled, call('exp', times(free(0), formula))));
  const matched = scanner
    .matches(remainderOf(targets, [values]), values, false, REACH.inside, 4)
    .map(({ entry }) => {
      const [offset, scale] = leastSquares([values, product(values, entry.values)], targets).coefficients;
      return times(node, loosen(plus(times(free(scale), entry.formula), free(offset))));
    });
  return [...decaying, ...matched];
}

/** Variations on a loosened formula, which `around` describes. Each starts close to it, ready for fitting. */
export function variations(
  scanner: Scanner,
  formula: Formula,
  around: Linearization,
  targets: Float64Array,
): Formula[] {
  const { values, slopes, residuals } = around;
  const nodes = nodesOf(formula);
  const root = nodes.length - 1;
  const constants = nodes.flatMap((node, place) => (node.kind === 'number' && node.free ? [place] : []));
  const remainder = remainderOf(
    residuals,
    constants.map((place) => slopes[place]),
  );
  const sites = nodes.flatMap((node, place): Site[] => {
    const onTop = slopes[place].every((slope) => Math.abs(slope) === 1);
    const site = {
      node,
      place,
      values: values[place],
      slope: slopes[place],
      reach: onTop ? REACH.top : REACH.inside,
    };
    return node.kind === 'number' ? [] : [site];
  });
  const adding = distinct(sites, ({ slope }) => slope);
  const scaling = distinct(sites, ({ slope, values }) => product(slope, values));
  const outside = ({ node, place }: Site): Float64Array[] =>
    constants.filter((at) => at > place || at <= place - nodesOf(node).length).map((at) => slopes[at]);

  const proposals = [
    adding.flatMap((site) => additions(scanner, site, remainder)),
    scaling.flatMap((site) => factors(scanner, site, remainder, false)),
    scaling.flatMap((site) => factors(scanner, site, remainder, true)),
    scaling.flatMap((site) => swaps(scanner, site, residuals, outside(site))),
  ].flatMap((kind) => kind.sort((a, b) => a.bits - b.bits).slice(0, KEPT));
  const put = (place: number, replacements: Formula[]): Formula[] =>
    replacements.map((node) => replaceAt(formula, place, node));
  return [
    ...proposals.flatMap(({ place, replacements }) => put(place, replacements())),
    ...scaling.flatMap((site) => put(site.place, bends(site))),
    ...adding.flatMap((site) => put(site.place, releases(site))),
    ...sites.flatMap((site) => restarts(scanner, site, targets)),
    ...scanner
      .waves(remainder.residual, () => slopes[root], REACH.wave, 2)
      .map(({ wave }) => plus(formula, wave)),
    ...scanner
      .waves(targets, () => values[root], REACH.wave, 2)
      .map(({ wave, offset }) => times(formula, plus(wave, offset))),
  ];
}

/** Of sites whose vectors are multiples of one another, the outermost. */
function distinct(sites: readonly Site[], vectorOf: (site: Site) => Float64Array): Site[] {
  const direction = (vector: Float64Array): number => {
    const along = vector.reduce((sum, value, row) => sum + value * (1 + (row % 7)), 0);
    return Math.round((1e8 * along * along) / dot(vector, vector));
  };
  return [...new Map(sites.map((site) => [direction(vectorOf(site)), site])).values()];
}
