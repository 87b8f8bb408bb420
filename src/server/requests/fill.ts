import type { WorkspaceEdit } from 'vscode-languageserver';
import type { Job } from '../../analysis/engine/engine.js';
import { predict } from '../../analysis/fits/predict.js';
import { counted, exactPercent } from '../../core/format.js';
import { Refusal } from '../../core/refusal.js';
import { columnEdits } from '../../data/edits.js';
import { documentEdit } from '../edits.js';
import type { Context } from '../features/context.js';

const COLUMNS = { predicted: 'value', lower: 'lower', upper: 'upper' } as const;

/** One edit that writes the predictions beside the target, which stays blank, and a sentence on what it writes. */
export async function fillEdit(
  { snapshot, files }: Context,
  job: Job,
): Promise<{ edit: WorkspaceEdit; summary: string }> {
  const { queries, target, options } = snapshot.study;
  if (queries.rows.length === 0)
    throw new Refusal('There are no queries. Leave the target blank in the rows to predict.');
  const { level } = snapshot.settings;
  const { method, queries: predicted } = await predict(
    snapshot.study,
    await snapshot.allVerdicts(),
    { level },
    job,
  );
  const columns = Object.entries(COLUMNS).map(([suffix, field]) => ({
    name: `${target?.name}_${suffix}`,
    values: new Map(predicted.map((query) => [query.row - 1, query[field]])),
    like: queries.targetColumn,
  }));
  const edits = columnEdits(queries.source.table, columns, options.dateOrder);
  const valued = predicted.filter(({ value }) => value !== null);
  const unbounded = valued.filter(({ lower }) => lower === null).length;
  const summary = [
    `Filled in ${counted(valued.length, 'prediction')} by ${method}, with ${exactPercent(level)} intervals.`,
    unbounded > 0 && `${counted(unbounded, 'has', 'have')} no interval.`,
    valued.length < predicted.length &&
      `${counted(predicted.length - valued.length, 'query has', 'queries have')} no value.`,
  ];
  return {
    edit: { documentChanges: [documentEdit(files, files.textOf(queries.source), edits)] },
    summary: summary.filter(Boolean).join(' '),
  };
}
