import { formatNumber } from '../../core/format.js';
import { indices } from '../../core/linalg/vector.js';
import type { Knowledge, Sample } from '../../core/methods/method.js';
import { selectSample } from '../../core/methods/shared/sample.js';
import { Refusal } from '../../core/refusal.js';
import type { Study } from '../study/study.js';

/** All that a fit depends on, in a form that can be sent to a worker. */
export interface FitData extends Knowledge {
  readonly sample: Sample;
  /** One for each dimension; a category's are `column=level`. */
  readonly names: readonly string[];
  /** The dimensions that hold dates. */
  readonly dates: readonly number[];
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
    names: features.flatMap(({ name, kind, levels }) =>
      kind === 'category' ? levels.map((level) => `${name}=${level}`) : [name],
    ),
    dates: features.filter(({ kind }) => kind === 'date').map(({ dim }) => dim),
    period: options.period,
    bounds: options.bounds,
    truth,
  };
}

/** A place along one dimension, for people to read. `span` is the data's extent, which sets the digits. */
export function formatPlace(value: number, isDate: boolean, span: number): string {
  const date = new Date(value * 86_400_000);
  if (isDate && date.getTime()) return date.toISOString().slice(0, span < 30 ? 16 : 10);
  return formatNumber(
    value,
    Math.min(15, 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(value / (span || 1)))) - 1)),
  );
}
