// Reads the rows of delimited text. Only rows' offsets are kept; a cell's follow from splitting its row again.
import { createCells, resized, rowIndex, setCell, type Cells, type Sheet } from './cells.js';
import { isComment, type Layout } from './layout.js';
import { checkSize } from './limits.js';
import { filledWidth, recordReader, type TextRecord } from './records.js';
import type { Problem } from './table.js';

export interface Body {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly cells: readonly Cells[];
  readonly problems: readonly Problem[];
}

function problemOf(record: TextRecord, row: number, width: number): Problem | undefined {
  const { start, end, fields } = record;
  if (record.openQuote) {
    const from = fields.findLast(({ text }) => text.startsWith('"'))?.start ?? start;
    return { code: 'open-quote', message: 'This quote is never closed.', span: { start: from, end }, row };
  }
  if (fields.length >= width && filledWidth(record) <= width) return undefined;
  const message = `This row has ${fields.length} ${fields.length === 1 ? 'cell' : 'cells'}, but the table has ${width} columns.`;
  return fields.length < width
    ? { code: 'short-row', message, span: { start, end }, row, column: fields.length }
    : { code: 'long-row', message, span: { start: fields[width].start, end }, row };
}

export function readBody(text: string, layout: Layout, from: number, to: number): Body {
  const width = layout.names.length;
  const read = recordReader(text, layout.delimiter);
  const [starts, ends]: number[][] = [[], []];
  const problems: Problem[] = [];
  let cells = layout.names.map(() => createCells(16));
  for (let at = from; at < to;) {
    const record = read(at);
    at = record.next;
    const { fields } = record;
    if (filledWidth(record) === 0) continue;
    if (isComment(text, record) && !(layout.labelled && fields.length === width)) continue;
    const row = starts.length;
    checkSize(row + 1, width);
    if (row === cells[0].values.length) cells = cells.map((column) => resized(column, row * 2));
    starts.push(record.start);
    ends.push(record.end);
    cells.forEach((column, index) => setCell(column, row, fields[index]?.text ?? '', layout.decimal));
    const problem = problemOf(record, row, width);
    if (problem) problems.push(problem);
  }
  cells = cells.map((column) => resized(column, starts.length));
  return { starts: Int32Array.from(starts), ends: Int32Array.from(ends), cells, problems };
}

export function delimitedSheet(text: string, layout: Layout, { starts, ends, cells, problems }: Body): Sheet {
  const { delimiter, decimal, names, hasHeader, headerSpan } = layout;
  const read = recordReader(text, delimiter);
  let last: TextRecord | undefined;
  const fieldsOf = (row: number): TextRecord['fields'] =>
    (last = last?.start === starts[row] ? last : read(starts[row])).fields;
  return {
    text,
    format: 'delimited',
    delimiter,
    decimal,
    names,
    hasHeader,
    headerSpan,
    cells,
    problems,
    rowCount: starts.length,
    ...rowIndex(starts, ends),
    cellText: (row, column) => fieldsOf(row)[column]?.text ?? '',
    cellSpan(row, column) {
      const { start, end } = fieldsOf(row)[column] ?? { start: ends[row], end: ends[row] };
      return { start, end };
    },
  };
}
