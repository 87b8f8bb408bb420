// Finds the rows in a JSON document: records, arrays, columns, or pandas' split and index forms.
import { entriesOf, type Node } from './json-tree.js';
import { checkLimit } from './limits.js';
import type { Span } from './table.js';

/** A row's values by name, wherever in the file they stand. */
export type Entries = readonly (readonly [string, Node])[];

export interface Shape {
  readonly rows: readonly Node[];
  /** Names for rows that are arrays. */
  readonly header?: Node;
  /** Set when the file is stored column by column. `rows` is then the first column. */
  readonly byColumn?: {
    readonly columns: Entries;
    /** Each row's key in a column that is an object. */
    readonly keys: readonly string[];
    entriesAt(row: number): Entries;
    rowAt(offset: number): number | undefined;
  };
}

export const isContainer = ({ type }: Node): boolean => type === 'object' || type === 'array';
export const isNames = (node?: Node): boolean =>
  node?.type === 'array' && !!node.children?.length && node.children.every(({ type }) => type === 'string');
export const itemsOf = (node: Node): Node[] =>
  node.type === 'object' ? entriesOf(node).map(([, value]) => value) : (node.children ?? []);
export const spanOf = ({ offset, length }: Node, base = 0): Span => ({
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
  const entriesAt = (row: number): Entries =>
    columns.flatMap(([name], index) => {
      const value = keyed[index].get(keys[row]);
      return value ? [[name, value] as const] : [];
    });
  const rowAt = (offset: number): number | undefined => {
    const holds = (node?: Node): boolean =>
      !!node && node.offset <= offset && offset <= node.offset + node.length;
    const column = keyed[columns.findIndex(([, node]) => holds(node))];
    const row = column ? keys.findIndex((key) => holds(column.get(key))) : -1;
    return row < 0 ? undefined : row;
  };
  return { rows: [...longest.values()], byColumn: { columns, keys, entriesAt, rowAt } };
}

/** One query is often saved as an object by itself. Unlike settings, its values are mostly numbers. */
export function loneRecord(node: Node): Shape | undefined {
  const leavesOf = (item: Node): Node[] => (isContainer(item) ? itemsOf(item).flatMap(leavesOf) : [item]);
  const leaves = node.type === 'object' ? leavesOf(node) : [];
  return leaves.filter(({ type }) => type === 'number').length > leaves.length / 2
    ? { rows: [node] }
    : undefined;
}

export function findShape(node: Node, depth = 0): Shape | undefined {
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
