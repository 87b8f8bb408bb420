/** UTF-16 offsets into a table's text; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly span: Span;
  /** The row and column at fault, where there is one. */
  readonly row?: number;
  readonly column?: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

export type DecimalMark = 'point' | 'comma';
export type DateOrder = 'day-first' | 'month-first';

/** How to read a column's cells. `decimal` settles 1,234 and `dateOrder` settles 01/02/2024. */
export interface Reading {
  readonly kind: 'number' | 'date' | 'text' | 'empty';
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
}

export interface Column extends Reading {
  readonly name: string;
  /** Numbers, days since 1970 for dates, indices into `levels` for text. NaN where blank or unreadable. */
  readonly values: Float64Array;
  /** The last written decimal place of each number: 2 for 1.25, -2 for 1.5e3, and 0 for what is exact. */
  readonly places: Int16Array;
  readonly levels: readonly string[];
  /** The rows, in order, whose cell is empty, absent or a spelling of "missing". */
  readonly blanks: readonly number[];
  /** The rows, in order, whose cell is not of the column's kind. */
  readonly unreadable: readonly number[];
  /** The first row with two readings that nothing settles. Its value is then only a guess. */
  readonly ambiguous?: number;
  /** The array that the column is one element of, such as `embedding` for `embedding[3]`. */
  readonly group?: string;
}

/** A data file as columns. Rows and columns count from 0, and the header is not a row. */
export interface Table {
  readonly text: string;
  readonly format: 'delimited' | 'json' | 'jsonl';
  /** What separates cells, with a space for any run of white space. Empty for JSON. */
  readonly delimiter: string;
  readonly rowCount: number;
  /** How many rows of its file come before it. Only a batch of streamed queries has any. */
  readonly rowsBefore: number;
  readonly columns: readonly Column[];
  /** Faults in the file's structure. Cells of the wrong kind are their column's `unreadable`. */
  readonly problems: readonly Problem[];
  /** Without a header, columns are named 1, 2, 3. */
  readonly hasHeader: boolean;
  /** The header, or the start of the data when there is none. */
  readonly headerSpan: Span;
  rowSpan(row: number): Span;
  /** An absent cell has an empty span. */
  cellSpan(row: number, column: number): Span;
  /** The cell as written, without its quotes. */
  cellText(row: number, column: number): string;
  rowAt(offset: number): number | undefined;
  /** The line, from 1, of an offset. */
  lineAt(offset: number): number;
  /** A column read another way than was inferred, such as numbers as text. */
  readAs(column: number, reading: Reading): Column;
}

/** A table with the name that messages call it by. */
export interface Source {
  readonly name: string;
  readonly table: Table;
}
