import type { Prediction } from '../../core/methods/method.js';
import type { Regime } from '../verdicts/verdict.js';

/** The share of truths that an interval should hold, unless another is asked for. */
export const DEFAULT_LEVEL = 0.9;

/** One method's answers at some points. */
export interface Values extends Prediction {
  readonly notes: readonly string[];
  /** The share of hidden truths that the method's own backtests held, where it runs any. */
  readonly coverage?: number;
}

export interface PredictedQuery {
  readonly row: number;
  readonly regime: Regime | null;
  readonly value: number | null;
  readonly lower: number | null;
  readonly upper: number | null;
  /** Why a value or an interval is missing, or should be read with care. */
  readonly remark?: string;
}

export interface Predictions {
  readonly method: string;
  readonly level: number;
  readonly notes: readonly string[];
  /** The share of hidden truths that the method's own backtests held, where it runs any. */
  readonly coverage?: number;
  readonly queries: readonly PredictedQuery[];
}

export interface ErrorSummary {
  readonly rows: number;
  /** The root mean square, in the target's units. */
  readonly error: number | null;
  /** The share of truths that the interval held. */
  readonly coverage: number | null;
}

/** Errors are root mean squares, in the target's units. */
export interface MethodScore {
  readonly method: string;
  readonly inside: number | null;
  readonly beyond: number | null;
  readonly ratio: number | null;
  /** The share of the truths beyond the data that the interval held. */
  readonly coverage: number | null;
  readonly coverageInside: number | null;
  /** What `beyond` and `coverage` were measured against. */
  readonly basis: 'backtests' | 'targets' | 'formula';
  /** Over every query whose truth is known, whatever its regime. */
  readonly onQueries?: ErrorSummary;
  readonly byRegime: readonly (ErrorSummary & { readonly regime: Regime })[];
  /** Outside the hull, in bands of distance from it. */
  readonly byDistance: readonly (ErrorSummary & { readonly from: number; readonly to: number | null })[];
  /** Why the method does not apply. */
  readonly problem?: string;
  readonly notes: readonly string[];
}

/** How far past one edge of the data the methods agree. */
export interface Agreement {
  readonly feature: string;
  /** The feature's last known value on that side. */
  readonly edge: number;
  /** Where the divergence first exceeds the noise; null if it never does along `curve`. */
  readonly limit: number | null;
  readonly statement: string;
  /** `distance` is past the edge, in the feature's known range. */
  readonly curve: readonly {
    readonly at: number;
    readonly distance: number;
    readonly divergence: number | null;
  }[];
}

export interface ComparedQuery {
  readonly row: number;
  readonly regime: Regime | null;
  readonly distance: number | null;
  /** By method. */
  readonly values: Readonly<Record<string, number | null>>;
  /** The standard deviation of the values of the methods in `Comparison.divergence`. */
  readonly divergence: number | null;
  readonly truth?: number;
}

export interface Comparison {
  readonly level: number;
  readonly methods: readonly MethodScore[];
  readonly divergence: {
    /** The methods that were asked for; failing that, those that fit the known rows well. */
    readonly methods: readonly string[];
    readonly noise: number | null;
    readonly agreement: readonly Agreement[];
    readonly caveat: string;
  };
  readonly queries: readonly ComparedQuery[];
}
