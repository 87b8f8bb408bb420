import { ascendingOrder, indices } from '../../core/linalg/vector.js';
import { coordinate, varyingDims, type Points } from '../../core/points.js';
import { sampleIndices, seededRandom, shuffle } from '../../core/stats/random.js';
import type { Edge } from './edges.js';

/** Known rows to fit on, and hidden ones to be scored on. */
export interface Split {
  readonly shown: Int32Array;
  readonly hidden: Int32Array;
}

const FOLDS = 5;
const BACKTESTS = 4;
/** Backtests hide up to this share of the rows. */
const DEEPEST_CUT = 0.4;
/** A split is scored on at most this many hidden rows, and folds stop once they have hidden as many. */
const SCORED_ROWS = 2000;
/** Past this many rows, half the backtests are run. */
const MANY_ROWS = 20_000;

function splitBy(count: number, isHidden: (row: number) => boolean): Split {
  const rows = indices(count);
  const hidden = rows.filter(isHidden);
  return {
    shown: rows.filter((row) => !isHidden(row)),
    hidden: sampleIndices(hidden.length, SCORED_ROWS).map((index) => hidden[index]),
  };
}

/** Folds for cross-validation. Along a lone feature they are spread evenly, and never hide either end. */
export function foldSplits(points: Points): Split[] {
  const { count } = points;
  const random = seededRandom();
  const [dim, ...others] = varyingDims(points);
  const order =
    others.length > 0
      ? shuffle(indices(count), random)
      : ascendingOrder(coordinate(points, dim)).slice(1, -1);
  const foldOf = new Int32Array(count).fill(-1);
  const deal = indices(FOLDS);
  order.forEach((row, place) => {
    // Dealing in a fixed order would hide one phase of any cycle of five rows.
    if (place % FOLDS === 0) shuffle(deal, random);
    foldOf[row] = deal[place % FOLDS];
  });
  const folds = Math.min(FOLDS, Math.ceil((FOLDS * SCORED_ROWS) / count));
  return Array.from({ length: folds }, (_, fold) => splitBy(count, (row) => foldOf[row] === fold)).filter(
    ({ shown, hidden }) => shown.length > 0 && hidden.length > 0,
  );
}

/** Backtests that each hide the rows past a cut, so that every hidden row is outside the hull of the rest. */
export function edgeSplits(points: Points, edges: readonly Edge[]): Split[] {
  const total = points.count > MANY_ROWS ? BACKTESTS / 2 : BACKTESTS;
  const depths = Math.ceil(total / edges.length);
  return edges.slice(0, total).flatMap(({ dim, side }) => {
    const column = coordinate(points, dim).map((value) => side * value);
    const sorted = column.toSorted();
    const distinct = sorted.filter((value, i) => i === 0 || value > sorted[i - 1]);
    const cuts = Array.from({ length: depths }, (_, depth) => {
      const share = (DEEPEST_CUT * (depth + 1)) / Math.max(depths, 2);
      const cut = sorted[points.count - 1 - Math.round(share * points.count)];
      // Something must be hidden, and what is left must still vary.
      return Math.max(distinct[1], Math.min(cut, distinct[distinct.length - 2]));
    });
    return [...new Set(cuts)].map((cut) => splitBy(points.count, (row) => column[row] > cut));
  });
}
