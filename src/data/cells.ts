// What every format is first read into: cells that have not yet been given a kind.
import { bisectLeft } from 'd3-array';
import type { DecimalMark, Problem, Table } from './table.js';

/** One column. Plain numbers, which are most cells of most files, never become strings. */
export interface Cells {
  /** NaN for the cells in `texts`. */
  readonly values: Float64Array;
  readonly places: Int16Array;
  /** Every other cell, blanks included, and the row of each, in order. */
  readonly texts: string[];
  readonly textRows: number[];
}

/** Rows as read. Only their own offsets are kept; a cell's follow from reading its row again. */
export interface Body {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly cells: readonly Cells[];
  readonly problems: readonly Problem[];
}

export interface Sheet extends Omit<Table, 'columns' | 'readAs' | 'lineAt' | 'rowsBefore'> {
  readonly names: readonly string[];
  readonly groups?: readonly (string | undefined)[];
  readonly cells: readonly Cells[];
  /** The decimal mark that the file as a whole shows. Plain numbers were read with it, or with a point. */
  readonly decimal?: DecimalMark;
}

export function createCells(rows: number): Cells {
  return { values: new Float64Array(rows), places: new Int16Array(rows), texts: [], textRows: [] };
}

/** The first `rows` cells, with room for that many. */
export function resized(cells: Cells, rows: number): Cells {
  if (rows <= cells.values.length) {
    return { ...cells, values: cells.values.subarray(0, rows), places: cells.places.subarray(0, rows) };
  }
  const { values, places } = createCells(rows);
  values.set(cells.values);
  places.set(cells.places);
  return { ...cells, values, places };
}

export function setText(cells: Cells, row: number, text: string): void {
  cells.values[row] = NaN;
  cells.texts.push(text);
  cells.textRows.push(row);
}

const PLAIN = {
  point: /^[-+]?(?=\.?\d)\d*(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i,
  comma: /^[-+]?(?=,?\d)\d*(?:,(\d*))?(?:e([-+]?\d{1,3}))?$/i,
};

export function setCell(cells: Cells, row: number, text: string, decimal: DecimalMark = 'point'): void {
  const plain = PLAIN[decimal].exec(text);
  const value = plain ? Number(decimal === 'comma' ? text.replace(',', '.') : text) : NaN;
  if (!plain || !Number.isFinite(value)) return setText(cells, row, text);
  const [decimals, exponent] = [plain[1]?.length ?? 0, Number(plain[2] ?? 0)];
  cells.values[row] = value;
  cells.places[row] = decimals === 0 && exponent >= 0 ? 0 : decimals - exponent;
}

/** Row spans and their look-up, from ascending offsets. */
export function rowIndex(
  starts: ArrayLike<number>,
  ends: ArrayLike<number>,
): Pick<Table, 'rowSpan' | 'rowAt'> {
  return {
    rowSpan: (row) => ({ start: starts[row], end: ends[row] }),
    rowAt(offset) {
      const row = bisectLeft(starts, offset + 1) - 1;
      return row >= 0 && offset <= ends[row] ? row : undefined;
    },
  };
}
