// CSV for exports, safe to open in a spreadsheet.
import Papa from 'papaparse';
import type { Table } from './table.js';

/** `null`, `undefined` and NaN are blank cells. */
export type CsvValue = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run gets an apostrophe in front. Signed numbers, in any spelling, do not. */
const FORMULA = /^(?![-+]\p{Sc}?(?:\.?\d[\d.,' ]*(?:[eE][-+]?\d+)?)? ?[%\p{Sc}]?$)[-+=@\t\r]/u;

/** Lines of CSV, with no line break after the last. */
export function csvLines(rows: readonly (readonly CsvValue[])[]): string {
  const cells = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? null : cell)));
  return Papa.unparse(cells, { newline: '\n', escapeFormulae: FORMULA });
}

export function toCsv(header: readonly string[], rows: readonly (readonly CsvValue[])[]): string {
  return `${csvLines([header, ...rows])}\n`;
}

/** A row's cells as one line of CSV. */
export function csvRow(table: Table, row: number): string {
  return csvLines([table.columns.map((_, column) => table.cellText(row, column))]);
}
