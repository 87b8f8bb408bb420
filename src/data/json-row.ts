// Finds the values in one row of JSON, naming nested keys `a.b` and the items of arrays `a[0]`.
import { isContainer, itemsOf, type Entries } from './json-shape.js';
import { entriesOf, parseJson, type Node } from './json-tree.js';
import { checkLimit } from './limits.js';
import type { Problem, Span } from './table.js';

export interface Leaf extends Span {
  readonly name: string;
  readonly group?: string;
}

export function leavesOf(entries: Entries, base: number): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (name: string, node: Node, depth: number, group?: string): void => {
    const start = base + node.offset;
    if (!isContainer(node)) return void leaves.push({ name, group, start, end: start + node.length });
    checkLimit('nesting', depth);
    if (node.type === 'object')
      for (const [key, value] of entriesOf(node)) visit(`${name}.${key}`, value, depth + 1, group);
    else itemsOf(node).forEach((item, at) => visit(`${name}[${at}]`, item, depth + 1, group ?? name));
  };
  for (const [name, node] of entries) visit(name, node, 1);
  return leaves;
}

export function rowEntries(row: Node | undefined, header?: readonly string[]): Entries {
  if (!row) return [];
  if (row.type === 'object') return entriesOf(row);
  return (row.type === 'array' ? itemsOf(row) : [row]).map((item, at) => [
    header?.[at] ?? String(at + 1),
    item,
  ]);
}

export function parseRow(
  text: string,
  { start, end }: Span,
  header?: readonly string[],
): { leaves: Leaf[]; problems: Problem[] } {
  const { root, problems } = parseJson(text.slice(start, end).replace(/,$/, ''), start);
  return { leaves: leavesOf(rowEntries(root, header), start), problems };
}

export function scalarText(text: string, { start, end }: Span): string {
  const written = text.slice(start, end);
  if (!written.startsWith('"')) return written === 'null' ? '' : written;
  return (
    written.includes('\\') ? String(parseJson(written).root?.value ?? '') : written.replace(/^"|"$/g, '')
  ).trim();
}

const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|"[^"\\\p{Cc}]*"|null|true|false/uy;

/**
 * Programs write row after row that differ only in their values. Given one parsed row, this gives a function that
 * finds the leaves of another like it without a parser, or gives up.
 */
export function rowsLike(
  text: string,
  row: Span,
  leaves: readonly Leaf[],
): (other: Span) => Leaf[] | undefined {
  const gaps = leaves.map(({ start }, index) => text.slice(leaves[index - 1]?.end ?? row.start, start));
  const closing = text.slice(leaves.at(-1)?.end ?? row.start, row.end);
  return ({ start, end }) => {
    const found: Leaf[] = [];
    let at = start;
    for (let index = 0; index < leaves.length; index++) {
      const from = (SCALAR.lastIndex = at + gaps[index].length);
      if (!text.startsWith(gaps[index], at) || !SCALAR.test(text)) return undefined;
      at = SCALAR.lastIndex;
      found.push({ name: leaves[index].name, group: leaves[index].group, start: from, end: at });
    }
    return text.slice(at, end) === closing ? found : undefined;
  };
}
