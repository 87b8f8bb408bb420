import type { StudyOptions } from '../analysis/study/study.js';
import { describeKnown, listVerdicts, type Classification } from '../analysis/verdicts/classification.js';
import { modelError } from '../analysis/verdicts/model-error.js';
import { DEFAULT_SUGGESTIONS, suggestRows, type Suggestions } from '../analysis/verdicts/suggest.js';
import { studyOf, type Data } from './data.js';
import { withVerdicts, type Control } from './run.js';

export interface ClassifyOptions extends StudyOptions, Control {
  /** Adds each query's reasons and certificate. */
  readonly explain?: boolean;
}

/** Each query's regime, flags and distances. Without `queries`, they are the rows whose target is missing. */
export async function classify(
  known: Data,
  queries?: Data,
  options: ClassifyOptions = {},
): Promise<Classification> {
  const study = studyOf(known, queries, options);
  return withVerdicts(study, options, false, async (verdicts, _job, classifier) => ({
    ...describeKnown(study, verdicts),
    summary: verdicts.summary,
    modelError: modelError(study, verdicts),
    queries: await listVerdicts(
      study,
      verdicts,
      options.explain ? (query) => classifier.explain(study, query) : undefined,
    ),
  }));
}

export interface SuggestOptions extends StudyOptions, Control {
  readonly count?: number;
}

/** The queries whose measurement would bring the most others into support. */
export async function suggest(
  known: Data,
  queries?: Data,
  options: SuggestOptions = {},
): Promise<Suggestions> {
  const study = studyOf(known, queries, options);
  return withVerdicts(study, options, true, (verdicts, job) =>
    suggestRows(study, verdicts, options.count ?? DEFAULT_SUGGESTIONS, job),
  );
}
