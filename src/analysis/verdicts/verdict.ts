import type { Points } from '../../core/points.js';
import type { HeldOut } from '../../core/geometry/baseline.js';
import type { Flag, Regime } from '../../core/geometry/regime.js';

export { FLAGS, REGIMES, type Flag, type Regime } from '../../core/geometry/regime.js';

/**
 * Where one query stands. Distances to the hull are Euclidean, with each column measured in its known
 * range. Percentiles, from 0 to 100, rank the query among held-out known rows.
 */
export interface Verdict {
  /** In its own file, from 1, header excluded. */
  readonly row: number;
  /** `null` when the row could not be read or certified; `problem` then says why. */
  readonly regime: Regime | null;
  readonly problem?: string;
  readonly flags: readonly Flag[];
  /** Whether it is worse than this data's own rows, and so deserves a warning. */
  readonly unusual: boolean;
  /** To the hull: the hypotenuse of `outsideHull` and `offSubspace`. */
  readonly distance: number | null;
  readonly outsideHull: number | null;
  readonly offSubspace: number | null;
  readonly percentile: number | null;
  /** The nearest known row, from 1, in the metric that `far` uses. */
  readonly nearestRow: number | null;
  readonly nearestDistance: number | null;
  readonly nearestPercentile: number | null;
}

/** How known rows fare when each is held out and judged against the others. */
export interface Baseline {
  readonly rows: readonly HeldOut[];
  readonly outsideShare: number;
  /** The dimension of the known rows' affine hull. */
  readonly rank: number;
  /** Whether hyperpolation only reflects that there are too few rows to span the columns. */
  readonly tooFewRows: boolean;
}

export type Summary = Readonly<Record<Regime | 'unjudged' | 'unusual', number>>;

/** The verdicts of a study, by query index. */
export interface Verdicts {
  readonly count: number;
  /** Undefined only in a partial result, for a query that is still waiting. */
  at(query: number): Verdict | undefined;
  /** The same as numbers, for callers that cannot afford an object for each query. */
  readonly findings: Float64Array;
  /** Counts the queries that are done. */
  readonly summary: Summary;
  readonly baseline: Baseline;
  /**
   * Where to ask a method about each query: the query itself, moved onto the subspace if it is a
   * hyperpolation, with missing features filled in from the nearest known row. NaN if it has no regime.
   */
  readonly grounded: Points;
}

/** Plain text, and known rows (from 1) that an interface may turn into links. */
export type Sentence = readonly (string | { readonly knownRow: number })[];

/** Proof of a regime, over the study's coded dimensions and in the user's units. */
export type Certificate =
  | { readonly kind: 'match'; readonly rows: readonly number[] }
  | { readonly kind: 'weights'; readonly rows: readonly number[]; readonly weights: readonly number[] }
  /** The query lies farther along `normal` than every known row. */
  | { readonly kind: 'plane'; readonly normal: readonly number[] }
  /** The known rows are level along `normal`, and the query is not. */
  | { readonly kind: 'normal'; readonly normal: readonly number[] };

export interface Explanation {
  /** Why it has its regime, in the user's units. */
  readonly why: readonly Sentence[];
  /** Why it has each of its flags. */
  readonly flags: readonly { readonly flag: Flag; readonly why: Sentence }[];
  /** How it compares with held-out known rows. */
  readonly baseline?: string;
  /** Indices of the features most to blame, worst first. */
  readonly blamed: readonly number[];
  /** The changes that take it to the nearest supported point. Every digit counts; a category's is a level. */
  readonly moves: readonly { readonly feature: number; readonly value: number | string }[];
  readonly certificate?: Certificate;
}
