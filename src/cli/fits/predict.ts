import { inlineEngine } from '../../analysis/engine/engine.js';
import { predict, type PredictOptions } from '../../analysis/fits/predict.js';
import { summarizeStudy } from '../../analysis/study/describe.js';
import { Classifier } from '../../analysis/verdicts/classifier.js';
import { exactPercent } from '../../core/format.js';
import { parseSpec } from '../../core/methods/spec.js';
import { runJob } from '../job.js';
import type { StudyFlags } from '../options.js';
import { emit, note } from '../output.js';
import { inputsOf, loadStudy } from '../study.js';
import { answersCsv, answersTable } from './answers.js';

export type PredictFlags = StudyFlags & PredictOptions;

export async function run(known: string, queries: string | undefined, flags: PredictFlags): Promise<void> {
  // A slip in the spec is better found before a large file is read.
  if (flags.method !== undefined) parseSpec(flags.method);
  const study = await loadStudy(known, queries, flags);
  const predictions = await runJob('Predicting', true, async (job) => {
    const verdicts = await new Classifier(job.engine, true).classify(study, job);
    // One fit is one task, which a worker would only delay.
    return predict(study, verdicts, flags, { ...job, engine: inlineEngine });
  });
  const { method, level, notes } = predictions;
  const banded = predictions.queries.some(({ lower }) => lower !== null);
  const interval = banded ? `a ${exactPercent(level)} interval` : 'no interval';
  note([`${method}, with ${interval}.`, ...notes].join('\n'));
  const result = {
    json: () => ({ study: summarizeStudy(study), ...predictions }),
    csv: () => answersCsv(study, predictions.queries),
    table: () => answersTable(study, predictions.queries),
  };
  await emit(result, flags, inputsOf(study));
}
