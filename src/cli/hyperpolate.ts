import { summarizeStudy } from '../analysis/study/describe.js';
import type { Study } from '../analysis/study/study.js';
import { hyperpolate } from '../analysis/surfaces/hyperpolate.js';
import type { HyperpolateOptions, Hyperpolation } from '../analysis/surfaces/results.js';
import { answersCsv, answersTable } from './fits/answers.js';
import { runJob } from './job.js';
import type { StudyFlags } from './options.js';
import { chosenFormat, emit, note } from './output.js';
import { inputsOf, loadStudy } from './study.js';
import { textTable } from './text-table.js';

export type HyperpolateFlags = StudyFlags &
  Omit<HyperpolateOptions, 'newDimension'> & { readonly new?: HyperpolateOptions['newDimension'] };

function report(study: Study, result: Hyperpolation): string {
  const { summary, candidates, next, queries } = result;
  const ranked = candidates.map(({ weight, error, lifted, formula }) => [
    (weight < 0.001 ? '<0.1%' : `${(100 * weight).toFixed(1)}%`).padStart(6),
    error,
    lifted ? 'surface' : 'extrusion',
    formula,
  ]);
  const parts = [
    summary,
    ranked.length > 0 && textTable(['weight', 'error', 'kind', study.target?.name ?? ''], ranked),
    next?.sentence,
    queries.length > 0 && answersTable(study, queries),
  ];
  return parts.filter(Boolean).join('\n\n');
}

export async function runHyperpolate(
  known: string,
  queries: string | undefined,
  flags: HyperpolateFlags,
): Promise<void> {
  const study = await loadStudy(known, queries, flags);
  // The first Ctrl+C ends the search and prints what it has found; a second ends the command.
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  process.once('SIGINT', interrupt);
  const result = await runJob('Searching', true, (job) =>
    hyperpolate(study, { ...flags, newDimension: flags.new }, { ...job, signal: stop.signal }),
  )
    .catch((error: unknown) => {
      if (stop.signal.aborted) process.kill(process.pid, 'SIGINT');
      throw error;
    })
    .finally(() => process.off('SIGINT', interrupt));
  // CSV has no place for the summary, without which a conjecture would pass for a prediction.
  for (const line of [...(chosenFormat(flags) === 'csv' ? [result.summary] : []), ...result.notes])
    note(line);
  const formats = {
    json: () => ({ study: summarizeStudy(study), ...result }),
    csv: () => answersCsv(study, result.queries),
    table: () => report(study, result),
  };
  await emit(formats, flags, inputsOf(study));
}
