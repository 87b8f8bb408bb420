import { listed } from '../../core/format.js';
import { parseFormula } from '../../core/formula/parse.js';
import type { Knowledge, Sample } from '../../core/methods/method.js';
import { selectSample } from '../../core/methods/shared/sample.js';
import { Refusal } from '../../core/refusal.js';
import { dimensionNames } from '../study/describe.js';
import type { Study } from '../study/study.js';

const LISTED_CHOICES = 12;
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
  if (!target) {
    const numeric = features.filter(({ kind }) => kind !== 'category').map(({ name }) => name);
    const choices = (study.targetChoices.length > 0 ? study.targetChoices : numeric).map(
      (name) => `"${name}"`,
    );
    const among =
      choices.length > 0 && choices.length <= LISTED_CHOICES ? `, from among ${listed(choices)}` : '';
    throw new Refusal(`Which column should be predicted? Choose the target (--target)${among}.`, place);
  }
  if (target.kind === 'text') {
    throw new Refusal(`Predicting needs numbers, and the target "${target.name}" holds text.`, place);
  }
  const names = dimensionNames(features);
  // A slip in the formula should show even if no chosen method reads it.
  if (truth !== undefined) parseFormula(truth, names);
  return {
    sample: rows ? selectSample(known, rows) : { points: known.points, targets: known.targets },
    names,
    dates: features.filter(({ kind }) => kind === 'date').map(({ name }) => name),
    period: options.period,
    bounds: options.bounds,
    truth,
  };
}
