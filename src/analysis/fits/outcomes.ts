import { mean } from 'd3-array';
import { isOutsideHull } from '../../core/geometry/regime.js';
import type { Prediction } from '../../core/methods/method.js';
import { REGIMES, type Regime } from '../verdicts/verdict.js';
import type { ErrorSummary, MethodScore } from './results.js';

/** Where a row lies from the rows that a method was fitted on. */
export interface Standing {
  readonly regime: Regime | null;
  /** To their hull, with each column measured in its range. */
  readonly distance: number | null;
}

/** How one prediction went. */
export interface Outcome extends Standing {
  /** NaN if the method gave no value. */
  readonly error: number;
  /** Null if it gave no interval. */
  readonly covered: boolean | null;
}

/** The upper ends of the bands of distance. */
const DISTANCES = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, Infinity];
/** The share of the target's size by which exact fits may still miss. */
const ROUNDING = 1e-11;

export function isBeyond({ regime }: Pick<Standing, 'regime'>): boolean {
  return isOutsideHull(regime);
}

/** The size of an error that is only the arithmetic's own. */
export function roundingOf(targets: Float64Array): number {
  return ROUNDING * targets.reduce((largest, target) => Math.max(largest, Math.abs(target)), 0);
}

export function outcomesOf(
  { value, lower, upper }: Prediction,
  truths: Float64Array,
  standings: readonly Standing[],
): Outcome[] {
  const slack = roundingOf(truths.filter(Number.isFinite));
  return Array.from(truths, (truth, i) => {
    const [low, high] = [lower?.[i] ?? NaN, upper?.[i] ?? NaN];
    const covered = low <= high ? low - slack <= truth && truth <= high + slack : null;
    return { ...standings[i], error: value[i] - truth, covered };
  });
}

export function summarize(outcomes: readonly Outcome[]): ErrorSummary {
  const errors = outcomes.map(({ error }) => error).filter(Number.isFinite);
  // A running hypotenuse survives errors whose squares would overflow.
  const length = errors.reduce((sum, error) => Math.hypot(sum, error), 0);
  return {
    rows: errors.length,
    error: errors.length > 0 ? length / Math.sqrt(errors.length) : null,
    coverage: mean(outcomes, ({ covered }) => (covered === null ? null : Number(covered))) ?? null,
  };
}

export function breakDown(outcomes: readonly Outcome[]): Pick<MethodScore, 'byRegime' | 'byDistance'> {
  const outside = outcomes.filter(isBeyond);
  return {
    byRegime: REGIMES.map((regime) => ({
      regime,
      ...summarize(outcomes.filter((outcome) => outcome.regime === regime)),
    })).filter(({ rows }) => rows > 0),
    byDistance: DISTANCES.map((end, band) => ({
      from: DISTANCES[band - 1] ?? 0,
      to: Number.isFinite(end) ? end : null,
      ...summarize(
        outside.filter(({ distance }) => DISTANCES.findIndex((d) => (distance ?? 0) <= d) === band),
      ),
    })).filter(({ rows }) => rows > 0),
  };
}
