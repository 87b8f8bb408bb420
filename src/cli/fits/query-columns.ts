// The columns that predict's and compare's tables share.
import { extent } from 'd3-array';
import { formatWithin } from '../../analysis/fits/format-within.js';
import type { Study } from '../../analysis/study/study.js';
import { textTable, type Cell } from '../text-table.js';

export interface Column {
  readonly name: string;
  readonly cells: readonly Cell[];
}

/** More features than this would crowd the results out of a terminal. */
const SHOWN_FEATURES = 3;

/** The queries' features as they are written, if they are few. */
export function featureColumns({ features, queries }: Study): Column[] {
  if (features.length > SHOWN_FEATURES) return [];
  return features.map(({ name }, index) => {
    const column = queries.columns[index];
    const cells = Array.from(queries.rows, (row) =>
      column < 0 ? null : queries.source.table.cellText(row, column),
    );
    return { name, cells };
  });
}

/** Values of the target, with enough digits to tell them apart within its known range. */
export function targetColumn(
  { known, target }: Study,
  name: string,
  values: readonly (number | null | undefined)[],
): Column {
  const [low = 0, high = 0] = extent(known.targets);
  const texts = values.map((value) => {
    if (typeof value !== 'number') return '-';
    const span = Math.max(high - low, Math.abs(value - low));
    return formatWithin(value, span, target?.kind === 'date', 4);
  });
  const width = texts.reduce((widest, text) => Math.max(widest, text.length), name.length);
  return { name: name.padStart(width), cells: texts.map((text) => text.padStart(width)) };
}

export function columnTable(columns: readonly Column[]): string {
  return textTable(
    columns.map(({ name }) => name),
    columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row])),
  );
}
