import type { Job } from '../../analysis/engine/engine.js';
import { DEFAULT_SUGGESTIONS, suggestRows } from '../../analysis/verdicts/suggest.js';
import { counted, listed, percent } from '../../core/format.js';
import type { RowList } from '../../protocol/messages.js';
import type { Context } from '../features/context.js';
import { rowLocation } from './rows.js';

export async function suggestions(context: Context, job: Job): Promise<RowList> {
  const { study } = context.snapshot;
  const verdicts = await context.snapshot.allVerdicts();
  const { unsupported, suggestions, notes } = await suggestRows(study, verdicts, DEFAULT_SUGGESTIONS, job);
  const lead = `Measure these in turn, for ${counted(unsupported, 'unsupported query', 'unsupported queries')}.`;
  return {
    title: (suggestions.length > 0 ? [lead, ...notes] : notes).join(' '),
    items: suggestions.map(({ row, supports, closed }) => ({
      label: `Row ${row}`,
      description: `by then, ${percent(closed)} of their distance is closed`,
      detail:
        supports.length > 0
          ? `Also supports ${counted(supports.length, 'query', 'queries')}: ${listed(supports.map((each) => `row ${each}`))}`
          : undefined,
      location: rowLocation(context, study.queries.source, row),
    })),
  };
}
