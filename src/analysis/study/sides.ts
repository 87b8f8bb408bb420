// Reads a study's columns on each side, and finds the rows that cannot be used.
import { Refusal, type Place } from '../../core/refusal.js';
import { pointOrThousands } from '../../data/columns.js';
import type { Column, Problem, Reading, Source } from '../../data/table.js';
import type { StudyOptions } from './study.js';

/** A column in use, and where it stands in its table. Absent from that table when `index` is -1. */
export interface Used {
  readonly index: number;
  readonly column?: Column;
}

/** A refusal to guess, with the settings that would each settle it. */
export class Ambiguity extends Refusal {
  constructor(
    message: string,
    place: Place,
    readonly choices: readonly StudyOptions[],
  ) {
    super(message, place);
  }
}

/** A cell's text, short enough for a message. */
function quotedCell({ table }: Source, row: number, column: number): string {
  const text = table.cellText(row, column);
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

/**
 * Reads a column as `kind`. What its own cells prove about 1,234 and 01/02/2024 comes first, then the
 * user's settings, then what the same column proves in the other file.
 */
export function readSettled(
  source: Source,
  index: number,
  kind: Reading['kind'],
  options: StudyOptions,
  other?: Reading,
): Column {
  const { table } = source;
  const inferred = table.columns[index];
  let column = inferred.kind === kind ? inferred : table.readAs(index, { kind });
  if (kind === 'number' && options.decimal && options.decimal !== (column.decimal ?? 'point')) {
    return table.readAs(index, { kind, decimal: options.decimal });
  }
  if (column.ambiguous !== undefined) {
    const decimal = options.decimal ?? other?.decimal;
    column = table.readAs(index, { kind, decimal, dateOrder: options.dateOrder ?? other?.dateOrder });
  }
  // Beside a file with decimal commas, 1.200 may well be twelve hundred.
  const clash =
    other?.decimal === 'comma' && !column.decimal && !options.decimal && /^[;\t]$/.test(table.delimiter);
  const row = column.ambiguous ?? (clash ? pointOrThousands(column) : undefined);
  if (row === undefined) return column;
  const cell = `${quotedCell(source, row, index)} in "${column.name}"`;
  throw new Ambiguity(
    kind === 'date'
      ? `${cell} could be day-first or month-first. Say which with --date-order, or "dateOrder" in polate.json.`
      : `${cell} could have decimals or thousands. Name the decimal mark with --decimal point or comma, or "decimal" in polate.json.`,
    { file: source.name, line: table.lineAt(table.cellSpan(row, index).start) },
    kind === 'date'
      ? [{ dateOrder: 'day-first' }, { dateOrder: 'month-first' }]
      : [{ decimal: 'point' }, { decimal: 'comma' }],
  );
}

/** Bad input in the columns in use. A row that stops short of nothing but the target has none. */
export function problemsIn(source: Source, features: readonly Used[], others: readonly Used[]): Problem[] {
  const { table } = source;
  const lastFeature = features.reduce((last, { index }) => Math.max(last, index), -1);
  const inUse = new Set(features.map(({ index }) => index));
  const problems = table.problems.filter(
    ({ code, column }) =>
      column === undefined || (code === 'short-row' ? column <= lastFeature : inUse.has(column)),
  );
  const broken = new Set(problems.map(({ row }) => row));
  for (const { index, column } of [...features, ...others]) {
    for (const row of column?.unreadable ?? []) {
      if (!column || broken.has(row)) continue;
      problems.push({
        code: `not-a-${column.kind}`,
        message: `${quotedCell(source, row, index)} in "${column.name}" is not a ${column.kind}.`,
        span: table.cellSpan(row, index),
        row,
        column: index,
      });
    }
  }
  return problems.sort((a, b) => a.span.start - b.span.start);
}

/** The first problem of each row that has one. */
export function problemsByRow(problems: readonly Problem[]): Map<number, string> {
  const byRow = new Map<number, string>();
  for (const { row, message } of problems) if (row !== undefined && !byRow.has(row)) byRow.set(row, message);
  return byRow;
}

/** The rows of a table that are in none of the lists. */
export function rowsBut(rowCount: number, ...lists: (readonly number[])[]): Int32Array {
  const skipped = Int32Array.from([rowCount].concat(...lists)).sort();
  const rows = new Int32Array(rowCount);
  let [count, row] = [0, 0];
  for (const next of skipped) {
    while (row < next) rows[count++] = row++;
    row = next + 1;
  }
  return rows.subarray(0, count);
}
