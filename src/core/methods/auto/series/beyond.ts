// Predicts past the end of the rows, from backtests that cut the rows short and forecast the rest.
import { bisectLeft, max, sum } from 'd3-array';
import { seededRandom, spreadIndices } from '../../../stats/random.js';
import { FOLDS } from '../audit.js';
import { blend, leastUnit, type Case, type Trial } from '../blend.js';
import type { Zone } from '../zone.js';
import { forecast, membersOf, type Family, type Member } from './forecasters.js';
import { slice, type History } from './history.js';
import type { Rows } from './rows.js';

const MAX_CUTS = 32;
/** A history with more points than this gets half the cuts. */
const MANY_POINTS = 1000;
/** The shortest history that a backtest forecasts from, as a share of the whole. */
const MIN_KEPT = 0.33;
/** A law, or a season, is not held to backtests that keep too little to show it. */
const MIN_KEPT_FOR_LAW = 0.6;
/** Low, since the past misleads about the future more than hidden rows do about their neighbours. */
const SHARPNESS = 0.035;
const TRIALS_PER_OCTAVE = 4;
/** A backtest counts as this power of the share of the rows that it kept: late ones are most like the query. */
const RECENCY = 1;
/** Between a random walk's errors, which grow as the root of the distance, and a wrong slope's. */
const ERROR_GROWTH = 0.8;
/** The share of a history whose moves set the size of the next errors. */
const VOLATILITY_MEMORY = 0.3;
/** How far the size of errors follows those moves rather than the whole history's. */
const LOCALITY = 0.6;
/** A flat stretch still counts as moving by this share of the whole history's moves. */
const CALMEST = 1e-3;

/** The mean move from point to point, the latest counting most. */
function volatility({ y }: History): number {
  const fade = 1 - 1 / (VOLATILITY_MEMORY * y.length + 2);
  let [moves, count] = [0, 0];
  for (let i = 1; i < y.length; i++) {
    moves = fade * moves + Math.abs(y[i] - y[i - 1]);
    count = fade * count + 1;
  }
  return moves / count || 0;
}

/** The fewest points that a backtest keeps. */
function firstCut({ x }: History, families: readonly Family[]): number {
  const belief = (family: Family): number => sum(family.trends, ({ prior }) => prior);
  const lawful =
    sum(families, (family) => (family.season === 'change' ? 0 : belief(family))) / sum(families, belief);
  const turn = bisectLeft(x, x[0] + (max(families, ({ cycles }) => cycles[0]?.period) ?? 0)) / x.length;
  const share = Math.max(MIN_KEPT + lawful * (MIN_KEPT_FOR_LAW - MIN_KEPT), Math.min(1.2 * turn, 0.75));
  return Math.max(Math.round(share * x.length), x.length > 5 ? 4 : 2);
}

export function beyond(
  rows: Rows,
  families: readonly Family[],
  progress?: (share: number) => void,
): Zone<number, Member> {
  const { x, step } = rows;
  const count = x.length;
  const usual = volatility(rows) || leastUnit(rows.y[0]);
  const outlook = (kept: number): ((at: number) => Case) => {
    const history = slice(rows, 0, kept);
    const valuesAt = forecast(history, families);
    const unit = Math.max(volatility(history), usual * CALMEST) ** LOCALITY * usual ** (1 - LOCALITY);
    return (at) => ({ distance: (at - x[kept - 1]) / step, values: valuesAt(at), unit });
  };

  const random = seededRandom();
  const first = firstCut(rows, families);
  const cuts = spreadIndices(first, count, count > MANY_POINTS ? MAX_CUTS / 2 : MAX_CUTS, random);
  const spacing = (x[count - 1] - x[first - 1]) / step / cuts.length;
  const trials: Trial[] = [];
  cuts.forEach((kept, c) => {
    const caseAt = outlook(kept);
    for (let start = kept, limit = Math.SQRT2; start < count; limit *= 2) {
      const end = bisectLeft(x, x[kept - 1] + limit * step, start);
      const hidden = spreadIndices(start, end, TRIALS_PER_OCTAVE, random);
      for (const point of hidden) {
        const { distance, values, unit } = caseAt(x[point]);
        // Forecasts that reach past the next cut share their surprises with that cut's.
        const weight = (Math.min(1, spacing / distance) * (kept / count) ** RECENCY) / hidden.length;
        const truth = rows.at(point)[Math.floor(random() * rows.counts[point])];
        trials.push({ distance, values, unit, truth, weight, fold: Math.floor((FOLDS * c) / cuts.length) });
      }
      start = end;
    }
    progress?.((c + 1) / cuts.length);
  });

  const members = membersOf(families);
  const beliefs = { priors: members.map(({ prior }) => prior), growth: ERROR_GROWTH, sharpness: SHARPNESS };
  return {
    members,
    beliefs,
    trials,
    backtests: cuts.length,
    blend: blend(trials, beliefs),
    caseAt: outlook(count),
  };
}
