import { Classifier } from '../analysis/verdicts/classifier.js';
import { DEFAULT_SUGGESTIONS, suggestRows } from '../analysis/verdicts/suggest.js';
import { counted, percent } from '../core/format.js';
import { toCsv } from '../data/csv-writer.js';
import { runJob } from './job.js';
import type { StudyFlags } from './options.js';
import { emit, note } from './output.js';
import { inputsOf, loadStudy } from './study.js';
import { textTable } from './text-table.js';

export interface SuggestFlags extends StudyFlags {
  readonly count?: number;
}

const MOST_LISTED = 12;

export async function runSuggest(
  known: string,
  queries: string | undefined,
  flags: SuggestFlags,
): Promise<void> {
  const study = await loadStudy(known, queries, flags);
  const result = await runJob('Choosing rows', true, async (job) => {
    const verdicts = await new Classifier(job.engine, true).classify(study, job);
    return suggestRows(study, verdicts, flags.count ?? DEFAULT_SUGGESTIONS, job);
  });
  const { unsupported, suggestions, notes } = result;
  if (unsupported > 0) note(`${counted(unsupported, 'query is', 'queries are')} outside the hull.`);
  notes.forEach(note);
  const shortList = (rows: readonly number[]): string =>
    rows.slice(0, MOST_LISTED).join(' ') + (rows.length > MOST_LISTED ? ' …' : '');
  await emit(
    {
      json: () => result,
      csv: () =>
        toCsv(
          ['row', 'supports', 'closed'],
          suggestions.map(({ row, supports, closed }) => [row, supports.join(' '), closed]),
        ),
      table: () =>
        textTable(
          ['measure row', 'distance gone', 'brings in', 'rows'],
          suggestions.map(({ row, supports, closed }) => [
            row,
            percent(closed),
            supports.length,
            shortList(supports),
          ]),
        ),
    },
    flags,
    inputsOf(study),
  );
}
