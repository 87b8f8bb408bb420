// What is found about queries, as numbers: these pass between threads, and need no object for each query.
import { FLAGS, REGIMES, type Flag, type Regime } from './regime.js';

/** Where each finding stands among the `FINDINGS` numbers that describe one query. */
export const AT = {
  status: 0,
  flags: 1,
  distance: 2,
  outsideHull: 3,
  offSubspace: 4,
  percentile: 5,
  nearest: 6,
  nearestDistance: 7,
} as const;
export const FINDINGS = 8;

/** A query's status is its index here. */
export const STATUSES = ['waiting', ...REGIMES, 'unreadable', 'empty', 'uncertified', 'too-far'] as const;
export type Status = (typeof STATUSES)[number];
export const STATUS = Object.fromEntries(STATUSES.map((name, code) => [name, code])) as Record<
  Status,
  number
>;

type Mark = Flag | 'unusual';
export const BIT = Object.fromEntries([...FLAGS, 'unusual'].map((name, bit) => [name, 1 << bit])) as Record<
  Mark,
  number
>;

export function regimeOf(status: number): Regime | null {
  return REGIMES[status - STATUS.autopolation] ?? null;
}

const flagLists: (readonly Flag[] | undefined)[] = [];

export function flagsOf(bits: number): readonly Flag[] {
  return (flagLists[bits] ??= FLAGS.filter((flag) => bits & BIT[flag]));
}
