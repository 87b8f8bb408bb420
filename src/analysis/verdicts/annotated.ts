// The queries' own cells with their verdicts beside them, as CSV.
import { csvLines, rowWriter } from '../../data/csv-writer.js';
import { columnIndex } from '../study/names.js';
import type { Study } from '../study/study.js';
import type { Verdicts } from './verdict.js';

const COLUMNS = [
  'regime',
  'flags',
  'unusual',
  'distance',
  'off_subspace',
  'percentile',
  'nearest_row',
  'nearest_distance',
];

export function annotatedHeader({ queries: { source } }: Study): string {
  const own = source.table.columns.map(({ name }) => name);
  // Readers keep one column of each name, and the user's must not be the one that is lost.
  const prefix = COLUMNS.some((name) => columnIndex(source.table, name) >= 0) ? 'polate_' : '';
  return `${csvLines([[...own, ...COLUMNS.map((name) => prefix + name)]])}\n`;
}

const brief = (value: number | null): string | number =>
  value ? Number(value.toPrecision(4)) : (value ?? '');

export function annotatedRows({ queries: { source, rows } }: Study, verdicts: Verdicts): string {
  const cellsOf = rowWriter(source.table);
  let text = '';
  for (let query = 0; query < verdicts.count; query++) {
    const verdict = verdicts.at(query);
    if (!verdict) continue;
    const { regime, flags, unusual, distance, offSubspace, percentile, nearestRow, nearestDistance } =
      verdict;
    text += `${cellsOf(rows[query])},${regime ?? ''},${flags.join(' ')},${unusual},${brief(distance)},${brief(offSubspace)},${brief(percentile)},${nearestRow ?? ''},${brief(nearestDistance)}\n`;
  }
  return text;
}

export function annotatedCsv(study: Study, verdicts: Verdicts): string {
  return annotatedHeader(study) + annotatedRows(study, verdicts);
}
