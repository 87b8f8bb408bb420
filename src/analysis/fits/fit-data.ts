import { formatNumber } from '../../core/format.js';
import { indices } from '../../core/linalg/vector.js';
import type { Knowledge, Sample } from '../../core/methods/method.js';
import { selectSample } from '../../core/methods/shared/sample.js';
import { Refusal } from '../../core/refusal.js';
import { formatDate } from '../../data/dates.js';
import { dimensionNames } from '../study/describe.js';
import type { Study } from '../study/study.js';

/** Dates that span fewer days than this are shown to the minute. */
const WHOLE_DAYS = 30;

/** All that a fit depends on, in a form that can be sent to a worker. */
export interface FitData extends Knowledge {
  readonly sample: Sample;
  /** One for each dimension. */
  readonly names: readonly string[];
  /** The names of the features that hold dates. */
  readonly dates: readonly string[];
}

export interface FitChoices {
  /** Indices of the known rows to fit on, which may repeat. By default, all. */
  readonly rows?: ArrayLike<number>;
  /** The true function, as a formula over the feature names. */
  readonly truth?: string;
}

/** Refuses a study that has no numbers to predict. */
export function fitData(study: Study, { rows, truth }: FitChoices = {}): FitData {
  const { target, known, features, options } = study;
  const place = { file: known.source.name };
  if (!target) throw new Refusal('There is no target to predict. Choose its column (--target).', place);
  if (target.kind === 'text') {
    throw new Refusal(`Predicting needs numbers, and the target "${target.name}" holds text.`, place);
  }
  const usable = Int32Array.from(rows ?? indices(known.points.count)).filter((row) =>
    Number.isFinite(known.targets[row]),
  );
  const whole = !rows && usable.length === known.points.count;
  return {
    sample: whole ? { points: known.points, targets: known.targets } : selectSample(known, usable),
    names: dimensionNames(features),
    dates: features.filter(({ kind }) => kind === 'date').map(({ name }) => name),
    period: options.period,
    bounds: options.bounds,
    truth,
  };
}

/** A place along one dimension, with enough digits to tell it apart within the data's `span`. */
export function formatPlace({ names, dates }: FitData, dim: number, value: number, span: number): string {
  if (dates.includes(names[dim])) {
    const perDay = span < WHOLE_DAYS ? 24 * 60 : 1;
    return formatDate(Math.round(value * perDay) / perDay);
  }
  const offsetDigits = Math.floor(Math.log10(Math.abs(value) / (span || 1)));
  return formatNumber(value, 3 + Math.min(Math.max(offsetDigits, 0), 12));
}
