// Reads JSON and JSON Lines in each of the shapes that tables are stored in.
import { Refusal } from '../core/refusal.js';
import { countBelow, createCells, rowIndex, setCell, setText, type Cells, type Sheet } from './cells.js';
import { entriesOf, parseJson, type Node } from './json-tree.js';
import { checkLimit, checkSize } from './limits.js';
import type { Problem, Span } from './table.js';

/** A row's values by name, wherever in the file they stand. */
type Entries = readonly (readonly [string, Node])[];

interface Shape {
  readonly rows: readonly Node[];
  /** Names for rows that are arrays. */
  readonly header?: Node;
  /** Set when the file is stored column by column. `rows` is then the first column. */
  readonly entriesAt?: (row: number) => Entries;
}

const isContainer = ({ type }: Node): boolean => type === 'object' || type === 'array';
const isNames = (node?: Node): boolean =>
  node?.type === 'array' && !!node.children?.length && node.children.every(({ type }) => type === 'string');
const itemsOf = (node: Node): Node[] =>
  node.type === 'object' ? entriesOf(node).map(([, value]) => value) : (node.children ?? []);
const spanOf = ({ offset, length }: Node, base = 0): Span => ({
  start: base + offset,
  end: base + offset + length,
});

/** `{"x": [1, 2]}`, or pandas' `{"x": {"0": 1, "1": 2}}`. */
function columnsShape(columns: Entries): Shape {
  const keyed = columns.map(([, column]) =>
    column.type === 'object'
      ? new Map(entriesOf(column))
      : new Map(itemsOf(column).map((item, row) => [String(row), item])),
  );
  const longest = keyed.reduce((best, column) => (column.size > best.size ? column : best));
  const keys = [...longest.keys()];
  return {
    rows: [...longest.values()],
    entriesAt: (row) =>
      columns.flatMap(([name], index) => {
        const value = keyed[index].get(keys[row]);
        return value ? [[name, value] as const] : [];
      }),
  };
}

function findShape(node: Node, depth = 0): Shape | undefined {
  checkLimit('nesting', depth);
  if (node.type === 'array') {
    const rows = itemsOf(node);
    return isNames(rows[0]) ? { header: rows[0], rows: rows.slice(1) } : { rows };
  }
  const entries = node.type === 'object' ? entriesOf(node) : [];
  const named = new Map(entries);
  const [header, data] = [named.get('columns'), named.get('data') ?? named.get('rows')];
  if (header?.type === 'array' && data?.type === 'array' && itemsOf(data)[0]?.type !== 'object') {
    return { header, rows: itemsOf(data) };
  }
  const arrays = entries.filter(([, value]) => value.type === 'array');
  const lists = arrays.filter(([, value]) => itemsOf(value)[0]?.type !== 'object');
  if (
    lists.length > 1 ||
    (lists.length === 1 && entries.length === 1 && !itemsOf(lists[0][1]).some(isContainer))
  ) {
    if (lists.length === arrays.length) return columnsShape(lists);
  }
  const objects = entries.filter(([, value]) => value.type === 'object');
  if (objects.length > 0 && objects.length === entries.length) {
    const byRow = (object: Node): boolean => entriesOf(object).every(([key]) => /^\d/.test(key));
    if (objects.every(([, object]) => object.children?.length && byRow(object))) return columnsShape(objects);
    const keysOf = ([, object]: Entries[number]): string[] => entriesOf(object).map(([key]) => key);
    if (objects.length > 1 && keysOf(objects[1]).some((key) => keysOf(objects[0]).includes(key))) {
      return { rows: objects.map(([, object]) => object) };
    }
  }
  // The table is wrapped, as in {"meta": ..., "data": [...]}.
  const [largest] = [...arrays, ...objects].sort(([, a], [, b]) => b.length - a.length);
  const inner = data && isContainer(data) ? data : largest?.[1];
  return inner && findShape(inner, depth + 1);
}

interface JsonColumn {
  readonly group?: string;
  readonly cells: Cells;
  /** Start and end of each cell; both 0 where it is absent. */
  readonly spans: Int32Array;
  /** The rows before this one have their cell. */
  filled: number;
}

/** Gathers rows into columns, with nested keys as `a.b` and arrays as `a[0]`. */
class Gatherer {
  readonly columns = new Map<string, JsonColumn>();
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly problems: Problem[] = [];
  /** The names of arrays and objects, in place of which a null stands for all their parts. */
  private readonly containers = new Set<string>();
  private base = 0;

  constructor(
    private readonly text: string,
    private readonly capacity: number,
  ) {}

  addRow(span: Span, entries: Entries, base: number): void {
    this.starts.push(span.start);
    this.ends.push(span.end);
    this.base = base;
    for (const [name, value] of entries) this.add(name, value, 1);
  }

  private add(name: string, node: Node, depth: number, group?: string): void {
    if (isContainer(node)) {
      checkLimit('nesting', depth);
      this.containers.add(name);
      if (node.type === 'array')
        itemsOf(node).forEach((item, at) => this.add(`${name}[${at}]`, item, depth + 1, group ?? name));
      else for (const [key, value] of entriesOf(node)) this.add(`${name}.${key}`, value, depth + 1, group);
      return;
    }
    const row = this.starts.length - 1;
    const column = this.columns.get(name) ?? this.addColumn(name, group);
    const span = spanOf(node, this.base);
    if (column.filled > row) {
      this.problems.push({ code: 'repeated-key', message: `This row has "${name}" twice.`, span, row });
      return;
    }
    this.fill(column, row);
    setCell(column.cells, row, scalarText(this.text, span));
    column.spans[2 * row] = span.start;
    column.spans[2 * row + 1] = span.end;
    column.filled = row + 1;
  }

  private addColumn(name: string, group?: string): JsonColumn {
    checkSize(this.capacity, this.columns.size + 1);
    const column = {
      group,
      cells: createCells(this.capacity),
      spans: new Int32Array(2 * this.capacity),
      filled: 0,
    };
    this.columns.set(name, column);
    return column;
  }

  private fill(column: JsonColumn, rows: number): void {
    while (column.filled < rows) setText(column.cells, column.filled++, '');
  }

  sheet(format: 'json' | 'jsonl', header: Span | undefined, hasHeader: boolean): Sheet {
    const { text, starts, ends } = this;
    for (const column of this.columns.values()) this.fill(column, starts.length);
    const isStandIn = (name: string, { cells }: JsonColumn): boolean =>
      this.containers.has(name) &&
      cells.texts.length === starts.length &&
      cells.texts.every((cell) => cell === '');
    const kept = [...this.columns].filter(([name, column]) => !isStandIn(name, column));
    const cellSpan = (row: number, column: number): Span => {
      const { spans } = kept[column][1];
      return spans[2 * row + 1] > 0
        ? { start: spans[2 * row], end: spans[2 * row + 1] }
        : { start: ends[row], end: ends[row] };
    };
    const first = text.search(/\S/);
    return {
      text,
      format,
      hasHeader,
      cellSpan,
      delimiter: '',
      names: kept.map(([name]) => name),
      groups: kept.map(([, { group }]) => group),
      cells: kept.map(([, { cells }]) => cells),
      rowCount: starts.length,
      problems: this.problems.sort((a, b) => a.span.start - b.span.start),
      headerSpan: header ?? { start: first, end: first + 1 },
      ...rowIndex(starts, ends),
      cellText: (row, column) => scalarText(text, cellSpan(row, column)),
    };
  }
}

function scalarText(text: string, { start, end }: Span): string {
  const written = text.slice(start, end);
  if (!written.startsWith('"')) return written === 'null' ? '' : written;
  return (
    written.includes('\\') ? String(parseJson(written).root?.value ?? '') : written.replace(/^"|"$/g, '')
  ).trim();
}

function rowEntries(row: Node, names: readonly string[] | undefined): Entries {
  if (row.type === 'object') return entriesOf(row);
  return (row.type === 'array' ? itemsOf(row) : [row]).map((item, at) => [
    names?.[at] ?? String(at + 1),
    item,
  ]);
}

const namesOf = (header?: Node): string[] | undefined =>
  header && itemsOf(header).map(({ value }) => String(value));

export function readJson(text: string): Sheet {
  checkLimit('jsonBytes', text.length);
  const { root, problems } = parseJson(text);
  const shape = root && findShape(root);
  const rows = shape?.rows ?? [];
  const gatherer = new Gatherer(text, rows.length);
  const names = namesOf(shape?.header);
  rows.forEach((row, index) =>
    gatherer.addRow(spanOf(row), shape?.entriesAt?.(index) ?? rowEntries(row, names), 0),
  );
  // One slip sets off several errors, of which the first says most.
  const faulted = new Set<number | undefined>();
  for (const problem of problems) {
    const before = countBelow(gatherer.starts, problem.span.start) - 1;
    const row = !shape?.entriesAt && problem.span.start < gatherer.ends[before] ? before : undefined;
    if (!faulted.has(row)) gatherer.problems.push({ ...problem, row });
    faulted.add(row);
  }
  if (rows.length === 0 && problems.length === 0)
    throw new Refusal('There is no table here: this JSON has no list of rows.');
  const hasHeader = !!(names ?? shape?.entriesAt) || rows[0]?.type === 'object';
  return gatherer.sheet('json', shape?.header && spanOf(shape.header), hasHeader);
}

export function readJsonLines(text: string): Sheet {
  const lines = Array.from(text.matchAll(/^\s*(?!#|\/\/)(\S.*)/gm), ({ index, 0: all, 1: line }) => ({
    start: index + all.length - line.length,
    line: line.trimEnd(),
  }));
  const [first] = lines;
  const top = first && parseJson(first.line).root;
  const names = isNames(top) ? namesOf(top) : undefined;
  const rows = names ? lines.slice(1) : lines;
  const gatherer = new Gatherer(text, rows.length);
  rows.forEach(({ start, line }, row) => {
    const { root, problems } = parseJson(line.replace(/,$/, ''), start);
    const entries = root && isContainer(root) ? rowEntries(root, names) : [];
    gatherer.addRow({ start, end: start + line.length }, entries, start);
    if (problems.length > 0) gatherer.problems.push({ ...problems[0], row });
  });
  return gatherer.sheet('jsonl', names && top && spanOf(top, first.start), !!names || top?.type === 'object');
}
