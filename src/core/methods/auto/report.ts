// What a blend tells the user about itself.
import { rollups, sum } from 'd3-array';
import { formatNumber, listed, percent } from '../../format.js';
import type { FitContext, Prediction } from '../method.js';
import { blend, type Beliefs, type Blend, type Case, type Trial } from './blend.js';

export const FOLDS = 3;
/** Members with less weight than this go unnamed. */
export const WORTH_NAMING = 0.08;
const REPORTED_LEVEL = 0.9;

/** In days. */
const TIME_UNITS = [
  [365.25, 'year'],
  [1, 'day'],
  [1 / 24, 'hour'],
  [1 / 1440, 'minute'],
] as const;

export const TOO_FEW_ROWS = 'Too few known rows to calibrate an interval.';

/** A region of queries, with the members that predict there and the backtests that resemble it. */
export interface Zone<Place, Member> {
  readonly members: readonly Member[];
  readonly beliefs: Beliefs;
  readonly trials: readonly Trial[];
  readonly backtests: number;
  readonly blend: Blend;
  caseAt(at: Place): Case;
}

/** One answer, before a level is chosen. */
export interface Answer {
  readonly value: number;
  readonly scale: number;
  /** The blend that calibrated `scale`. */
  readonly source: Blend;
  readonly remark?: string;
}

export function toPrediction(count: number, answer: (index: number) => Answer, level: number): Prediction {
  const [value, lower, upper] = [0, 0, 0].map(() => new Float64Array(count));
  const remarks = new Map<number, string>();
  const reaches = new Map<Blend, number>();
  for (let i = 0; i < count; i++) {
    const { value: centre, scale, source, remark } = answer(i);
    const reach = reaches.get(source) ?? source.reach(level);
    reaches.set(source, reach);
    [value[i], lower[i], upper[i]] = [centre, centre - reach * scale, centre + reach * scale];
    if (Number.isNaN(reach)) remarks.set(i, TOO_FEW_ROWS);
    else if (remark !== undefined) remarks.set(i, remark);
  }
  return { value, lower, upper, remarks };
}

/** How backtests went when each was judged by weights and an interval learnt from the other backtests. */
export interface Audit {
  /** The mean absolute error. */
  readonly error: number;
  /** NaN with too few backtests. */
  coverage(level: number): number;
}

export function audit(trials: readonly Trial[], beliefs: Beliefs): Audit {
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const held = (trial: Trial): boolean => trial.fold % FOLDS === fold;
    const others = blend(
      trials.filter((trial) => !held(trial)),
      beliefs,
    );
    const misses = trials.filter(held).map((trial) => {
      const { value, scale } = others.estimate(trial);
      return { miss: Math.abs(value - trial.truth), scale };
    });
    return { others, misses };
  });
  return {
    error: sum(folds, ({ misses }) => sum(misses, ({ miss }) => miss)) / trials.length,
    coverage(level) {
      let [held, judged] = [0, 0];
      for (const { others, misses } of folds) {
        const reach = others.reach(level);
        if (Number.isNaN(reach)) continue;
        held += misses.filter(({ miss, scale }) => miss <= reach * scale).length;
        judged += misses.length;
      }
      return held / judged;
    },
  };
}

/** The mean coverage of the audits that have one. */
export function meanCoverage(audits: readonly Audit[], level: number): number {
  const shares = audits.map((audit) => audit.coverage(level)).filter((share) => !Number.isNaN(share));
  return sum(shares) / shares.length;
}

/** "theta 52%, damped trend 31% and others 17%". Members of one name count together. */
export function describeWeights(members: readonly { name: string }[], weights: Float64Array): string {
  const named = rollups(
    members.keys(),
    (group) => sum(group, (m) => weights[m]),
    (m) => members[m].name,
  )
    .sort((a, b) => b[1] - a[1])
    .filter(([, weight], rank) => rank === 0 || weight >= WORTH_NAMING);
  const rest = 1 - sum(named, ([, weight]) => weight);
  if (rest >= 0.005) named.push(['others', rest]);
  return listed(named.map(([name, weight]) => `${name} ${percent(weight)}`));
}

/** "missed by 1.2 on average, and the 90% interval held 88% of the hidden values". */
export function describeAudit({ error, coverage }: Audit): string {
  const held = coverage(REPORTED_LEVEL);
  const interval = `, and the ${percent(REPORTED_LEVEL)} interval held ${percent(held)} of the hidden values`;
  return `missed by ${formatNumber(error, 2)} on average${Number.isNaN(held) ? '' : interval}`;
}

function amount(size: number, unit: string): string {
  const text = formatNumber(size);
  return `${text} ${unit}${text === '1' ? '' : 's'}`;
}

/** Writes a distance along one feature. */
export type Length = (length: number) => string;

export function lengthWriter({ names, dates }: FitContext, dim: number): Length {
  if (!dates?.includes(names[dim])) return (length) => `${amount(length, 'unit')} of ${names[dim]}`;
  return (days) => {
    const [size, unit] = TIME_UNITS.find(([size]) => days >= 0.99 * size) ?? [1 / 86_400, 'second'];
    return amount(days / size, unit);
  };
}

export function describePeriods(periods: readonly string[]): string {
  return `${periods.length > 1 ? 'periods' : 'a period'} of ${listed(periods)}`;
}

export function describeSeason(periods: readonly string[]): string {
  return `The target repeats with ${describePeriods(periods)}, and predictions carry that on.`;
}
