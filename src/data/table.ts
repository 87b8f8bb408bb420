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

export interface Column {
  readonly name: string;
  readonly kind: 'number' | 'date' | 'text' | 'empty';
  /** Numbers, days since 1970 for dates, indices into `levels` for text. NaN where blank or unreadable. */
  readonly values: Float64Array;
  readonly levels: readonly string[];
}

/** A data file as columns. Rows and columns count from 0, and the header is not a row. */
export interface Table {
  readonly text: string;
  readonly format: 'delimited' | 'json' | 'jsonl';
  readonly rowCount: number;
  readonly columns: readonly Column[];
  readonly problems: readonly Problem[];
  /** The header, or the start of the data when there is none. */
  readonly headerSpan: Span;
  rowSpan(row: number): Span;
  /** An absent cell has an empty span. */
  cellSpan(row: number, column: number): Span;
  /** The cell as written, without its quotes. */
  cellText(row: number, column: number): string;
  rowAt(offset: number): number | undefined;
}

/** A table with the name that messages call it by. */
export interface Source {
  readonly name: string;
  readonly table: Table;
}
