// Edits that change a table's text in its own format, and leave the rest of it alone.
import { jsonEdits, type Addition } from './json-edits.js';
import { WHITE_SPACE, filledWidth, recordReader } from './records.js';
import { blankCell, cellWriter, textCell, type CellValue } from './style.js';
import type { DateOrder, Table, TextEdit } from './table.js';

export type { CellValue };

export interface NewColumn {
  readonly name: string;
  /** By table row. Other rows are left as they are, or blank if the column is new. */
  readonly values: ReadonlyMap<number, CellValue>;
  /** The column whose style and precision the values take, such as the target. */
  readonly like?: number;
}

function delimitedEdits(table: Table, { names, cells }: Addition): TextEdit[] {
  const { text, delimiter, headerSpan, columns } = table;
  const read = recordReader(text, delimiter);
  const edits: TextEdit[] = [];
  if (names.length > 0) {
    const added = names.map((name) => delimiter + textCell(table, name)).join('');
    const newline = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    // Without a header, the new columns would be taken for data.
    const header = columns.map(({ name }) => name).join(delimiter) + added + newline;
    const at = table.hasHeader ? headerSpan.end : headerSpan.start;
    edits.push({ start: at, end: at, text: table.hasHeader ? added : header });
  }
  for (const [row, written] of cells) {
    const record = read(table.rowSpan(row).start);
    const { fields, end } = record;
    // New cells would land in the wrong columns of a row that cannot be read.
    const broken = record.openQuote || filledWidth(record) > columns.length;
    let tail = '';
    let width = fields.length;
    for (const [column, cell] of [...written].sort(([a], [b]) => a - b)) {
      if (broken && column >= columns.length) break;
      if (column < fields.length)
        edits.push({ start: fields[column].start, end: fields[column].end, text: cell });
      else tail += (delimiter + blankCell(table)).repeat(column - width) + delimiter + cell;
      width = Math.max(width, column + 1);
    }
    const at = delimiter === WHITE_SPACE ? (fields.at(-1)?.end ?? end) : end;
    if (tail) edits.push({ start: at, end: at, text: tail });
  }
  return edits;
}

/** In order, with touching edits joined, since editors disagree on the order of two at one place. */
function editsFor(table: Table, addition: Addition): TextEdit[] {
  const edits = table.format === 'delimited' ? delimitedEdits(table, addition) : jsonEdits(table, addition);
  const joined: TextEdit[] = [];
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last?.end === edit.start)
      joined[joined.length - 1] = { ...last, end: edit.end, text: last.text + edit.text };
    else joined.push(edit);
  }
  return joined;
}

function writerFor(
  table: Table,
  index: number,
  round: boolean,
  dateOrder?: DateOrder,
): (value: CellValue) => string {
  const unsettled = table.columns[index]?.kind === 'date' && !table.columns[index].dateOrder;
  return cellWriter(
    table,
    index,
    round,
    unsettled ? table.readAs(index, { kind: 'date', dateOrder }) : undefined,
  );
}

/** Sets cells of one row. Numbers are written in full, so round them first. `dateOrder` is the study's. */
export function cellEdits(
  table: Table,
  row: number,
  changes: readonly { readonly column: number; readonly value: CellValue }[],
  dateOrder?: DateOrder,
): TextEdit[] {
  const written = changes.map(
    ({ column, value }) => [column, writerFor(table, column, false, dateOrder)(value)] as const,
  );
  return editsFor(table, { names: [], cells: new Map([[row, new Map(written)]]) });
}

/** Adds columns at the end, or fills in those that the table already has by these names. */
export function columnEdits(table: Table, columns: readonly NewColumn[], dateOrder?: DateOrder): TextEdit[] {
  const names: string[] = [];
  const cells = new Map<number, Map<number, string>>();
  const set = (row: number, column: number, cell: string): void =>
    void cells.set(row, (cells.get(row) ?? new Map<number, string>()).set(column, cell));
  for (const { name, values, like = -1 } of columns) {
    let column = table.columns.findIndex((other) => other.name.toLowerCase() === name.toLowerCase());
    if (column < 0) {
      column = table.columns.length + names.push(name) - 1;
      // A record can do without the key; any other row needs its cell.
      for (let row = 0; row < table.rowCount; row++) {
        if (table.format === 'delimited' || table.text[table.rowSpan(row).start] !== '{')
          set(row, column, blankCell(table));
      }
    }
    const write = writerFor(table, like, true, dateOrder);
    for (const [row, value] of values) set(row, column, write(value));
  }
  return editsFor(table, { names, cells });
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? 0);
}
