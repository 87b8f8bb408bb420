import type { Regime } from '../verdicts/verdict.js';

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
  readonly queries: readonly PredictedQuery[];
}

/** Errors are root mean squares, in the target's units. */
export interface MethodScore {
  readonly method: string;
  readonly inside: number | null;
  readonly beyond: number | null;
  readonly ratio: number | null;
  readonly coverage: number | null;
  /** Why the method does not apply. */
  readonly problem?: string;
  readonly notes: readonly string[];
}
