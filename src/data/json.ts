// Reads the rows of JSON and JSON Lines into columns.
import { bisectLeft } from 'd3-array';
import { Refusal } from '../core/refusal.js';
import { createCells, rowIndex, setCell, setText, type Body, type Cells, type Sheet } from './cells.js';
import { listedRows } from './json-list.js';
import { leavesOf, parseRow, rowEntries, rowsLike, scalarText, type Leaf } from './json-row.js';
import { findShape, isNames, itemsOf, loneRecord, spanOf, type Shape } from './json-shape.js';
import { parseJson, type Node } from './json-tree.js';
import { checkLimit, checkSize } from './limits.js';
import type { Problem, Span } from './table.js';

/** What the rows of a JSON file do not say themselves. */
export interface JsonLayout extends Pick<Sheet, 'names' | 'groups' | 'hasHeader' | 'headerSpan'> {
  readonly format: 'json' | 'jsonl';
  /** Names for the items of rows that are arrays. */
  readonly header?: readonly string[];
  readonly byColumn?: Shape['byColumn'];
}

interface Gathered extends Pick<Sheet, 'names' | 'groups'> {
  readonly body: Body;
}

/** Arrays of numbers that are not as long as most others of their name. */
function raggedProblems(lengths: ReadonlyMap<string, Int32Array>, { groups, body }: Gathered): Problem[] {
  return [...lengths].flatMap(([group, byRow]) => {
    const column = groups?.indexOf(group) ?? -1;
    const filled = byRow.filter((length) => length > 0).sort();
    const usual = filled[filled.length >> 1];
    if (column < 0 || filled[0] === filled.at(-1) || body.cells[column].values.every(Number.isNaN)) return [];
    return Array.from(byRow).flatMap((length, row) => {
      const message = `"${group}" has length ${length} here, but ${usual} in most rows.`;
      const span = { start: body.starts[row], end: body.ends[row] };
      return length > 0 && length !== usual ? [{ code: 'ragged-array', message, span, row, column }] : [];
    });
  });
}

/** `read` gives a row's leaves, and adds any problems of its own. */
function gather(
  text: string,
  rows: readonly Span[],
  problems: Problem[],
  read: (row: number) => Leaf[],
): Gathered {
  const columns = new Map<string, { group?: string; cells: Cells; filled: number }>();
  const lengths = new Map<string, Int32Array>();
  rows.forEach((_, row) => {
    for (const leaf of read(row)) {
      const { name, group } = leaf;
      let column = columns.get(name);
      if (!column) {
        checkSize(rows.length, columns.size + 1);
        // A value takes two characters at least, so any more cells than that must be absent ones.
        checkLimit('textCells', rows.length * columns.size - text.length / 2);
        columns.set(name, (column = { group, cells: createCells(rows.length), filled: 0 }));
        if (group !== undefined && !lengths.has(group)) lengths.set(group, new Int32Array(rows.length));
      }
      if (column.filled > row) {
        if (problems.at(-1)?.row !== row)
          problems.push({
            code: 'repeated-key',
            message: `This row has "${name}" twice.`,
            span: { start: leaf.start, end: leaf.end },
            row,
          });
        continue;
      }
      while (column.filled < row) setText(column.cells, column.filled++, '');
      setCell(column.cells, column.filled++, scalarText(text, leaf));
      const byRow = group === undefined ? undefined : lengths.get(group);
      if (byRow) byRow[row]++;
    }
  });
  for (const column of columns.values())
    while (column.filled < rows.length) setText(column.cells, column.filled++, '');
  const gathered = {
    names: [...columns.keys()],
    groups: Array.from(columns.values(), ({ group }) => group),
    body: {
      starts: Int32Array.from(rows, ({ start }) => start),
      ends: Int32Array.from(rows, ({ end }) => end),
      cells: Array.from(columns.values(), ({ cells }) => cells),
      problems,
    },
  };
  for (const problem of raggedProblems(lengths, gathered)) problems.push(problem);
  problems.sort((a, b) => a.span.start - b.span.start);
  return gathered;
}

const namesOf = (header?: Node): string[] | undefined =>
  header && itemsOf(header).map(({ value }) => String(value).trim());

function opening(text: string): Span {
  const start = text.search(/\S/);
  return { start, end: start + 1 };
}

/** A sound array of rows, read row by row. */
function readList(text: string): { layout: JsonLayout; body: Body } | undefined {
  const rows = listedRows(text);
  if (!rows) return undefined;
  const { names, groups, body } = gatherLines(text, rows);
  if (body.problems.some(({ code }) => code === 'broken-json')) return undefined;
  const hasHeader = text[rows[0].start] === '{';
  return { body, layout: { format: 'json', names, groups, hasHeader, headerSpan: opening(text) } };
}

export function readJson(text: string): { layout: JsonLayout; body: Body } {
  checkLimit('jsonBytes', text.length);
  const list = readList(text);
  if (list) return list;
  const { root, problems: errors } = parseJson(text);
  const {
    rows = [],
    header: headerNode,
    byColumn,
  }: Partial<Shape> = (root && (findShape(root) ?? loneRecord(root))) ?? {};
  if (rows.length === 0 && errors.length === 0)
    throw new Refusal('There is no table here: this JSON has no list of rows.');
  const spans = rows.map((row) => spanOf(row));
  const starts = spans.map(({ start }) => start);
  // One slip sets off several errors, of which the first says most.
  const problems = new Map<number | undefined, Problem>();
  for (const error of errors) {
    const before = bisectLeft(starts, error.span.start) - 1;
    const inRow =
      !byColumn &&
      before >= 0 &&
      (error.span.start < spans[before].end || !/[\]}]/.test(text[spans[before].end - 1]));
    const row = inRow ? before : undefined;
    if (!problems.has(row)) problems.set(row, { ...error, row });
  }
  const header = namesOf(headerNode);
  const byLine = errors.length > 0 ? gatherBrokenLines(text) : undefined;
  const { names, groups, body } =
    byLine ??
    gather(text, spans, [...problems.values()], (row) =>
      leavesOf(byColumn?.entriesAt(row) ?? rowEntries(rows[row], header), 0),
    );
  const hasHeader = !!(header ?? byColumn) || rows[0]?.type === 'object';
  return {
    body,
    layout: {
      format: 'json',
      names,
      groups,
      header,
      byColumn,
      hasHeader,
      headerSpan: headerNode ? spanOf(headerNode) : opening(text),
    },
  };
}

function linesOf(text: string): Span[] {
  const lines = Array.from(text.matchAll(/\S[^\r\n]*/g), ({ index: start, 0: line }) => ({
    start,
    end: start + line.trimEnd().length,
  }));
  return lines.filter(({ start }) => text[start] !== '#' && !text.startsWith('//', start));
}

function gatherLines(text: string, lines: readonly Span[], header?: readonly string[]): Gathered {
  const problems: Problem[] = [];
  let likeLast: ReturnType<typeof rowsLike> | undefined;
  return gather(text, lines, problems, (row) => {
    const alike = likeLast?.(lines[row]);
    if (alike) return alike;
    const { leaves, problems: errors } = parseRow(text, lines[row], header);
    if (errors.length > 0) problems.push({ ...errors[0], row });
    else likeLast = rowsLike(text, lines[row], leaves);
    return leaves;
  });
}

/**
 * A broken array with one record on each line, read line by line. A parser would let a half-typed record swallow
 * the next. Undefined for any other layout, or when the fault is not within a record.
 */
function gatherBrokenLines(text: string): Gathered | undefined {
  const [first, ...lines] = linesOf(text);
  const last = lines.pop();
  const whole = lines.filter(({ start, end }) => /^\{.*\},?$/.test(text.slice(start, end)));
  const bracketed = last && text.slice(first.start, first.end) + text.slice(last.start, last.end) === '[]';
  if (!bracketed || whole.length <= lines.length / 2) return undefined;
  const gathered = gatherLines(
    text,
    lines.map(({ start, end }) => ({ start, end: text[end - 1] === ',' && end > start + 1 ? end - 1 : end })),
  );
  return gathered.body.problems.some(({ code }) => code === 'broken-json') ? gathered : undefined;
}

/** `earlier` is the layout of the file that this text continues. */
export function readJsonLines(text: string, earlier?: JsonLayout): { layout: JsonLayout; body: Body } {
  const lines = linesOf(text);
  const top =
    earlier || lines.length === 0 ? undefined : parseJson(text.slice(lines[0].start, lines[0].end)).root;
  const headerSpan = isNames(top) ? lines.shift() : undefined;
  const header = earlier?.header ?? (headerSpan && namesOf(top));
  const { names, groups, body } = gatherLines(text, lines, header);
  const hasHeader = earlier?.hasHeader ?? (!!header || top?.type === 'object');
  return {
    body,
    layout: { format: 'jsonl', names, groups, header, hasHeader, headerSpan: headerSpan ?? opening(text) },
  };
}

/** One row read again after an edit within it. Undefined unless it is sound, and has the keys that it had. */
export function rereadJsonRow(
  text: string,
  span: Span,
  earlierText: string,
  earlierSpan: Span,
  { names, header }: JsonLayout,
): Body | undefined {
  const [now, before] = [parseRow(text, span, header), parseRow(earlierText, earlierSpan, header)];
  const same =
    now.leaves.length === before.leaves.length &&
    now.leaves.every(({ name }, at) => name === before.leaves[at].name);
  if (!same || now.problems.length + before.problems.length > 0) return undefined;
  const leaves = new Map(now.leaves.map((leaf) => [leaf.name, leaf]));
  const cells = names.map((name) => {
    const [column, leaf] = [createCells(1), leaves.get(name)];
    setCell(column, 0, leaf ? scalarText(text, leaf) : '');
    return column;
  });
  return { starts: Int32Array.of(span.start), ends: Int32Array.of(span.end), cells, problems: [] };
}

export function jsonSheet(text: string, layout: JsonLayout, { starts, ends, cells, problems }: Body): Sheet {
  const { format, names, groups, hasHeader, headerSpan, header, byColumn } = layout;
  const { rowSpan, rowAt } = rowIndex(starts, ends);
  let last: { row: number; leaves: Map<string, Leaf> } | undefined;
  const cellSpan = (row: number, column: number): Span => {
    if (last?.row !== row) {
      const leaves = byColumn
        ? leavesOf(byColumn.entriesAt(row), 0)
        : parseRow(text, rowSpan(row), header).leaves;
      last = { row, leaves: new Map(leaves.reverse().map((leaf) => [leaf.name, leaf])) };
    }
    const { start, end } = last.leaves.get(names[column]) ?? { start: ends[row], end: ends[row] };
    return { start, end };
  };
  return {
    text,
    format,
    names,
    groups,
    hasHeader,
    headerSpan,
    cells,
    problems,
    rowSpan,
    cellSpan,
    delimiter: '',
    rowCount: starts.length,
    rowAt: (offset) => rowAt(offset) ?? byColumn?.rowAt(offset),
    cellText: (row, column) => scalarText(text, cellSpan(row, column)),
  };
}
