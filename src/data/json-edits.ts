// Writes cells into JSON of each shape.
import { Refusal } from '../core/refusal.js';
import { findShape, itemsOf, spanOf, type Shape } from './json-shape.js';
import { parseJson, type Node } from './json-tree.js';
import type { Span, Table, TextEdit } from './table.js';

export interface Addition {
  /** Of the columns to add after the table's own. */
  readonly names: readonly string[];
  /** Finished cell texts, by row and then by column. */
  readonly cells: ReadonlyMap<number, ReadonlyMap<number, string>>;
}

/** Adds items after the last child of an array or object, spaced like the children that are there. */
function append(text: string, container: Node, items: readonly string[], base = 0): TextEdit {
  const last = container.children?.at(-1);
  const at = last ? spanOf(last, base).end : base + container.offset + 1;
  const before = last ? text.slice(base + container.offset, base + last.offset) : '';
  const gap = before.slice(before.trimEnd().length);
  return {
    start: at,
    end: at,
    text: items.map((item, index) => (last || index > 0 ? `,${gap}${item}` : item)).join(''),
  };
}

function property(text: string, { start, end }: Span, name: string, value: string): string {
  return `${JSON.stringify(name)}:${text.slice(start, end).includes('": ') ? ' ' : ''}${value}`;
}

function rowEdits(
  table: Table,
  row: number,
  written: ReadonlyMap<number, string>,
  names: readonly string[],
): TextEdit[] {
  const { text, columns } = table;
  const span = table.rowSpan(row);
  const edits: TextEdit[] = [];
  const absent = new Map<number, string>();
  for (const [column, cell] of written) {
    const place = column < columns.length ? table.cellSpan(row, column) : undefined;
    if (place && place.end > place.start) edits.push({ ...place, text: cell });
    else absent.set(column, cell);
  }
  const { root, problems } = parseJson(text.slice(span.start, span.end).replace(/,$/, ''));
  if (absent.size === 0 || !root?.children || problems.length > 0) return edits;
  const count = root.children.length;
  const items =
    root.type === 'object'
      ? Array.from(absent, ([column, cell]) => property(text, span, names[column], cell))
      : Array.from(
          { length: Math.max(...absent.keys()) + 1 - count },
          (_, at) => absent.get(count + at) ?? 'null',
        );
  return [...edits, append(text, root, items, span.start)];
}

/** Where a file is stored by column, cells are added to its columns, and columns to their parent. */
function columnwiseEdits(
  table: Table,
  { columns, keys }: NonNullable<Shape['byColumn']>,
  { cells }: Addition,
  names: readonly string[],
): TextEdit[] {
  const { text } = table;
  const [, first] = columns[0];
  const changed = new Set([...cells.values()].flatMap((written) => [...written.keys()]));
  const item = (row: number, cell: string): string =>
    first.type === 'object' ? property(text, spanOf(first), keys[row], cell) : cell;
  const edits: TextEdit[] = [];
  const added: string[] = [];
  for (const column of [...changed].sort((a, b) => a - b)) {
    const [, node] = columns.find(([name]) => name === names[column]) ?? [];
    const items: string[] = [];
    for (let row = 0; row < table.rowCount; row++) {
      const cell = cells.get(row)?.get(column);
      const place = column < table.columns.length ? table.cellSpan(row, column) : undefined;
      if (!place || place.start === place.end) items.push(item(row, cell ?? 'null'));
      else if (cell !== undefined) edits.push({ ...place, text: cell });
    }
    if (node && items.length > 0) edits.push(append(text, node, items));
    else if (column >= table.columns.length) {
      added.push(
        property(
          text,
          spanOf(first.parent ?? first),
          names[column],
          first.type === 'object' ? `{${items.join(', ')}}` : `[${items.join(', ')}]`,
        ),
      );
    }
  }
  const parent = first.parent?.parent;
  return parent && added.length > 0 ? [...edits, append(text, parent, added)] : edits;
}

export function jsonEdits(table: Table, addition: Addition): TextEdit[] {
  const { text, headerSpan } = table;
  const names = [...table.columns.map(({ name }) => name), ...addition.names];
  const root = table.format === 'json' ? parseJson(text).root : undefined;
  const shape = root && findShape(root);
  if (shape?.byColumn) return columnwiseEdits(table, shape.byColumn, addition, names);

  const edits = [...addition.cells].flatMap(([row, written]) => rowEdits(table, row, written, names));
  const { start } = table.rowSpan(0);
  if (addition.names.length === 0 || text[start] === '{') return edits;
  if (text[start] !== '[') throw new Refusal('A list of bare values has no room for more columns.');
  const header = table.hasHeader ? parseJson(text.slice(headerSpan.start, headerSpan.end)).root : undefined;
  if (!header)
    return [{ start, end: start, text: `${JSON.stringify(names)}${shape ? ',' : ''}\n` }, ...edits];
  const quoted = names.slice(itemsOf(header).length).map((name) => JSON.stringify(name));
  return [append(text, header, quoted, headerSpan.start), ...edits];
}
