// Writes values the way that a column's own cells are written.
import Papa from 'papaparse';
import { formatDateLike } from './dates.js';
import { WHITE_SPACE } from './records.js';
import type { Column, Table } from './table.js';

/** A number (days, in a column of dates), a level, or `null` for a blank. */
export type CellValue = number | string | null;

/** Digits that a double holds without noise. */
const CLEAN_DIGITS = 15;
/** A computed value keeps this many digits even where the column has fewer. */
const LEAST_DIGITS = 4;

/** Text as a cell of this table. */
export function textCell({ format, delimiter }: Table, text: string): string {
  if (format !== 'delimited') return JSON.stringify(text);
  return Papa.unparse([[text]], { delimiter });
}

export function blankCell({ format, delimiter }: Table): string {
  return format !== 'delimited' ? 'null' : delimiter === WHITE_SPACE ? 'NA' : '';
}

/** Rounds to a column's decimals, of which `most` is the greatest count. */
function rounded(value: number, most: number): number {
  const digits = Math.floor(Math.log10(Math.abs(value))) + 1 + most;
  return Number(value.toPrecision(Math.min(CLEAN_DIGITS, Math.max(LEAST_DIGITS, digits))));
}

/** Gives a writer of cells in the style of column `index`. With `round`, numbers also take on its precision. */
export function cellWriter(
  table: Table,
  index: number,
  round: boolean,
  column: Column | undefined = table.columns[index],
): (value: CellValue) => string {
  const row =
    column?.values.findIndex((value) => (column.kind === 'date' ? !Number.isNaN(value) : value >= 0)) ?? -1;
  const example = row < 0 ? '' : table.cellText(row, index);
  const [, prefix = '', suffix = ''] =
    /^([^\d.,+]*)[\d.,].*?([^\d.,]*)$/.exec(column?.kind === 'number' ? example : '') ?? [];
  const quoted = row >= 0 && table.text[table.cellSpan(row, index).start] === '"';
  const most = column?.places.reduce((a, b) => Math.max(a, b), 0) ?? CLEAN_DIGITS;
  const decimal = column?.decimal ?? table.columns.find((other) => other.decimal)?.decimal;

  return (value) => {
    if (value === null || (typeof value === 'number' && !Number.isFinite(value))) return blankCell(table);
    if (typeof value === 'string') return textCell(table, value);
    if (column?.kind === 'date') {
      const wholeDays = round && !example.includes(':');
      return textCell(
        table,
        formatDateLike(wholeDays ? Math.round(value) : value, example, column.dateOrder),
      );
    }
    const digits = String(round ? rounded(value, most) : value);
    if (table.format !== 'delimited' && !quoted) return digits;
    const marked = decimal === 'comma' ? digits.replace('.', ',') : digits;
    return textCell(table, marked.replace(/^-?/, (sign) => sign + prefix) + suffix);
  };
}
