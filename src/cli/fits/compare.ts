import { compare } from '../../analysis/fits/compare.js';
import { summarizeStudy } from '../../analysis/study/describe.js';
import { Classifier } from '../../analysis/verdicts/classifier.js';
import { parseSpec } from '../../core/methods/spec.js';
import { toCsv } from '../../data/csv-writer.js';
import { runJob } from '../job.js';
import type { StudyFlags } from '../options.js';
import { emit } from '../output.js';
import { inputsOf, loadStudy } from '../study.js';
import { compareTable } from './compare-table.js';

export type CompareFlags = StudyFlags & {
  readonly method?: readonly string[];
  readonly level?: number;
  readonly truth?: string;
};

const FIELDS = [
  'method',
  'inside',
  'beyond',
  'ratio',
  'coverage',
  'coverageInside',
  'basis',
  'problem',
] as const;

export async function run(
  known: string,
  queries: string | undefined,
  { method: methods, level, truth, ...flags }: CompareFlags,
): Promise<void> {
  methods?.forEach(parseSpec);
  const study = await loadStudy(known, queries, flags, { needsQueries: false });
  const comparison = await runJob('Comparing', true, async (job) => {
    const verdicts = await new Classifier(job.engine, true).classify(study, job);
    return compare(study, verdicts, { methods, level, truth }, job);
  });
  const rows = comparison.methods.map((score) => [
    ...FIELDS.map((field) => score[field]),
    score.notes.join(' '),
  ]);
  const result = {
    json: () => ({ study: summarizeStudy(study), ...comparison }),
    csv: () => toCsv([...FIELDS, 'notes'], rows),
    table: () => compareTable(study, comparison),
  };
  await emit(result, flags, inputsOf(study));
}
