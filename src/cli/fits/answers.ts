// Predicted values, as `predict` and `hyperpolate` both print them.
import type { PredictedQuery } from '../../analysis/fits/results.js';
import { columnIndex } from '../../analysis/study/names.js';
import type { Study } from '../../analysis/study/study.js';
import { toCsv, type CsvValue } from '../../data/csv-writer.js';
import { formatDate } from '../../data/dates.js';
import { columnTable, featureColumns, targetColumn } from './query-columns.js';

/** Only those of `predict` have regimes. */
type Answer = Omit<PredictedQuery, 'regime'> & Partial<PredictedQuery>;

const hasRegimes = (answers: readonly Answer[]): boolean =>
  answers.some(({ regime }) => regime !== undefined);

/** Many queries share a remark, so each is printed once, below the table. */
export function answersTable(study: Study, answers: readonly Answer[]): string {
  const remarks = new Set(answers.flatMap(({ remark }) => remark ?? []));
  const marks = new Map([...remarks].map((remark, index) => [remark, `[${index + 1}]`]));
  const cellsOf = <Key extends keyof Answer>(key: Key): Answer[Key][] => answers.map((answer) => answer[key]);
  const sides = answers.some(({ lower }) => lower !== null) ? (['lower', 'upper'] as const) : [];
  const table = columnTable([
    { name: 'row', cells: cellsOf('row') },
    ...featureColumns(study),
    ...(hasRegimes(answers) ? [{ name: 'regime', cells: cellsOf('regime') }] : []),
    targetColumn(study, study.target?.name ?? '', cellsOf('value')),
    ...sides.map((side) => targetColumn(study, side, cellsOf(side))),
    { name: '', cells: answers.map(({ remark = '' }) => marks.get(remark) ?? '') },
  ]);
  return [table, '', ...[...marks].map(([remark, mark]) => `${mark} ${remark}`)].join('\n');
}

/** The queries' own cells, then the results, which replace any earlier predictions among them. */
export function answersCsv({ queries: { source, rows }, target }: Study, answers: readonly Answer[]): string {
  const { table } = source;
  const regimes = hasRegimes(answers);
  const values = ['predicted', 'lower', 'upper'].map((end) => `${target?.name}_${end}`);
  // Readers keep one column of each name, and the user's must not be the one that is lost.
  const unused = (name: string): string => (columnIndex(table, name) < 0 ? name : `polate_${name}`);
  const added = [...(regimes ? [unused('regime')] : []), ...values, unused('remark')];
  const replaced = new Set(added.map((name) => columnIndex(table, name)));
  const kept = [...table.columns.keys()].filter((column) => !replaced.has(column));
  const show = (value: number | null): CsvValue =>
    value !== null && target?.kind === 'date' ? formatDate(value) : value;
  return toCsv(
    [...kept.map((column) => table.columns[column].name), ...added],
    answers.map(({ regime, value, lower, upper, remark }, index) => [
      ...kept.map((column) => table.cellText(rows[index], column)),
      ...(regimes ? [regime] : []),
      ...[value, lower, upper].map(show),
      remark,
    ]),
  );
}
