import type { MethodInfo } from '../analysis/fits/catalogue.js';
import type { CompareOptions as Contest } from '../analysis/fits/compare.js';
import type { PredictOptions as Choices } from '../analysis/fits/predict.js';
import type { Comparison, Predictions } from '../analysis/fits/results.js';
import { summarizeStudy, type StudySummary } from '../analysis/study/describe.js';
import type { StudyOptions } from '../analysis/study/study.js';
import { studyOf, type Data } from './data.js';
import { withVerdicts, type Control } from './run.js';

export interface PredictOptions extends StudyOptions, Choices, Control {}
export interface CompareOptions extends StudyOptions, Contest, Control {}

interface Studied {
  readonly study: StudySummary;
}

/** With fewer known rows than this, a fit is over before a worker could start. */
const WORTH_A_WORKER = 200;

/** Each query's value and interval. Without `queries`, they are the rows whose target is missing. */
export async function predict(
  known: Data,
  queries?: Data,
  options: PredictOptions = {},
): Promise<Predictions & Studied> {
  const study = studyOf(known, queries, options);
  const fits = await import('../analysis/fits/predict.js');
  const heavy = study.known.points.count >= WORTH_A_WORKER;
  return withVerdicts(study, options, heavy, async (verdicts, job) => ({
    study: summarizeStudy(study),
    ...(await fits.predict(study, verdicts, options, job)),
  }));
}

/** Each method's error inside and beyond the data, and how far the methods part. */
export async function compare(
  known: Data,
  queries?: Data,
  options: CompareOptions = {},
): Promise<Comparison & Studied> {
  const study = studyOf(known, queries, options);
  const fits = await import('../analysis/fits/compare.js');
  return withVerdicts(study, options, true, async (verdicts, job) => ({
    study: summarizeStudy(study),
    ...(await fits.compare(study, verdicts, options, job)),
  }));
}

/** Every method, with its parameters. */
export async function methods(): Promise<MethodInfo[]> {
  return (await import('../analysis/fits/catalogue.js')).listMethods();
}
