// Reads the rows of delimited text.
import { createCells, resized, rowIndex, setCell, type Body, type Sheet } from './cells.js';
import type { Layout } from './layout.js';
import { LIMITS, checkLimit, checkSize } from './limits.js';
import { filledWidth, recordReader, type TextRecord } from './records.js';
import { isComment, isRule } from './sample.js';
import { createScanner } from './scanner.js';
import type { Problem } from './table.js';

/** Room is made for this much more than the rows so far suggest. */
const SPARE_ROOM = 1.1;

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

/** Whether a record is something other than a row: empty, a ruled line, a comment, or the header again. */
function isSkipped(text: string, record: TextRecord, { names, labelled, headerLine }: Layout): boolean {
  return (
    filledWidth(record) === 0 ||
    isRule(text, record) ||
    text.slice(record.start, record.end).trim() === headerLine ||
    (isComment(text, record) && !(labelled && record.fields.length === names.length))
  );
}

function withLength(array: Int32Array, length: number): Int32Array {
  const longer = new Int32Array(length);
  longer.set(array);
  return longer;
}

/** Reads the rows that start from `from` and before `to`. `next` is where the line after them starts. */
export function readBody(
  text: string,
  layout: Layout,
  from: number,
  to: number,
): Body & { readonly next: number } {
  const width = layout.names.length;
  const read = recordReader(text, layout.delimiter);
  const scanner = createScanner(text, to, layout);
  const problems: Problem[] = [];
  let [starts, ends]: Int32Array[] = [new Int32Array(0), new Int32Array(0)];
  let cells = layout.names.map(() => createCells(0));
  let [at, count, openQuotes] = [from, 0, 0];

  const makeRoom = (rows: number): void => {
    if (rows <= starts.length) return;
    checkSize(rows, width);
    const likely = Math.min(
      (SPARE_ROOM * rows * (to - from)) / (at - from),
      LIMITS.cells.most / width,
      LIMITS.rows.most,
    );
    const room = Math.ceil(Math.max(rows, likely));
    [starts, ends] = [withLength(starts, room), withLength(ends, room)];
    cells = cells.map((column) => resized(column, room));
  };
  while (at < to) {
    const { rows, next } = scanner.scan(at);
    if (rows > 0) {
      at = next;
      makeRoom(count + rows);
      scanner.copyTo(count, starts, ends, cells);
      count += rows;
    } else {
      const record = read(at);
      at = record.next;
      if (record.openQuote) checkLimit('openQuotes', ++openQuotes);
      if (isSkipped(text, record, layout)) continue;
      makeRoom(count + 1);
      [starts[count], ends[count]] = [record.start, record.end];
      cells.forEach((column, index) =>
        setCell(column, count, record.fields[index]?.text ?? '', layout.decimal),
      );
      const problem = problemOf(record, count++, width);
      if (problem) checkLimit('badRows', problems.push(problem));
    }
    checkLimit(
      'textCells',
      cells.reduce((sum, { texts }) => sum + texts.length, 0),
    );
  }
  return {
    starts: starts.subarray(0, count),
    ends: ends.subarray(0, count),
    cells: cells.map((column) => resized(column, count)),
    problems,
    next: at,
  };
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
    groups: layout.vectors ? names.map((_, column) => (column > 0 ? 'vector' : undefined)) : undefined,
    rowCount: starts.length,
    ...rowIndex(starts, ends),
    cellText: (row, column) => fieldsOf(row)[column]?.text ?? '',
    cellSpan(row, column) {
      const { start, end } = fieldsOf(row)[column] ?? { start: ends[row], end: ends[row] };
      return { start, end };
    },
  };
}
