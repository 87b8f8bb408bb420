// Whether the regime matters for the user's own model.
import { formatNumber } from '../../core/format.js';
import { isOutsideHull } from '../../core/geometry/regime.js';
import { breakDown, outcomesOf, summarize, type Outcome } from '../fits/outcomes.js';
import type { ErrorSummary, MethodScore } from '../fits/results.js';
import type { Study } from '../study/study.js';
import type { Verdicts } from './verdict.js';

/** With fewer rows on either side, a ratio of errors is mostly chance. */
const LEAST_ROWS = 5;

/** The error of the `prediction` column, over the queries that have both it and a true target. */
export interface ModelError extends Pick<MethodScore, 'byRegime' | 'byDistance'> {
  readonly column: string;
  readonly all: ErrorSummary;
  readonly ordinary: ErrorSummary;
  readonly unusual: ErrorSummary;
  /** The error outside the hull, as a multiple of that for interpolation. */
  readonly ratio: number | null;
  readonly statement: string;
}

export type Scored = Outcome & { readonly unusual: boolean };

/** How the `prediction` column did on each query. */
export function scoreQueries({ queries: { predictions, targets } }: Study, verdicts: Verdicts): Scored[] {
  if (!predictions) return [];
  const standings = Array.from(targets, (_, query) => {
    const { regime = null, distance = null, unusual = false } = verdicts.at(query) ?? {};
    return { regime, distance, unusual };
  });
  return outcomesOf({ value: predictions }, targets, standings) as Scored[];
}

/** Undefined unless the study names a `prediction`. */
export function modelError(study: Study, verdicts: Verdicts): ModelError | undefined {
  const column = study.options.prediction;
  return column === undefined ? undefined : errorOf(column, scoreQueries(study, verdicts));
}

export function errorOf(column: string, outcomes: readonly Scored[]): ModelError {
  const where = (test: (outcome: Scored) => boolean): ErrorSummary => summarize(outcomes.filter(test));
  const inside = where(({ regime }) => regime === 'interpolation');
  const outside = where(({ regime }) => isOutsideHull(regime));
  const total = summarize(outcomes);
  const ratio =
    Math.min(inside.rows, outside.rows) >= LEAST_ROWS && inside.error
      ? (outside.error ?? 0) / inside.error
      : null;
  const statement =
    total.error === null
      ? `No query has both ${column} and a true numeric target, so its error is unknown.`
      : ratio === null
        ? `The error of ${column} is ${formatNumber(total.error)}. Too few queries lie on both sides of the hull to compare them.`
        : `The error of ${column} is ${formatNumber(outside.error ?? NaN)} outside the hull and ${formatNumber(inside.error ?? NaN)} for interpolation: ${formatNumber(ratio, 2)} times as large.`;
  return {
    column,
    all: total,
    ordinary: where(({ unusual }) => !unusual),
    unusual: where(({ unusual }) => unusual),
    ratio,
    statement,
    ...breakDown(outcomes),
  };
}
