// Changes one value of a polate.json. jsonc-parser's own `modify` drops or moves the comments beside a change.
import { findNodeAtLocation, getNodeValue, stripComments, type Node } from 'jsonc-parser';
import { applyEdits } from '../data/edits.js';
import { parseJson } from '../data/json-tree.js';
import type { TextEdit } from '../data/table.js';

const endOf = ({ offset, length }: Node): number => offset + length;
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

/** Lists of names and numbers stay on one line. */
function written(value: unknown, unit: string): string {
  return JSON.stringify(value, null, unit).replace(/\[\n[^[\]{}]*\]/g, (list) =>
    list.replace(/,\n\s*/g, ', ').replace(/\n\s*/g, ''),
  );
}

/** The offset of the comma that follows a node, or -1. */
function commaAfter(text: string, node: Node): number {
  const gap = /^\s*,/.exec(stripComments(text.slice(endOf(node)), ' '));
  return gap ? endOf(node) + gap[0].length - 1 : -1;
}

function removal(text: string, property: Node): TextEdit[] {
  const siblings = property.parent?.children ?? [];
  const before = siblings[siblings.indexOf(property) - 1];
  const own = commaAfter(text, property);
  const comma = own < 0 && before ? commaAfter(text, before) : own;
  const alone = /^,?[ \t]*[\r\n]/.test(text.slice(endOf(property)));
  const start = alone ? text.slice(0, property.offset).trimEnd().length : property.offset;
  const edits = [
    { start, end: endOf(property), text: '' },
    ...(comma < 0 ? [] : [{ start: comma, end: comma + 1, text: '' }]),
  ];
  return edits.sort((a, b) => a.start - b.start);
}

/** The new item goes on a line of its own, after any comment on the last one. */
function addition(text: string, container: Node, item: string, unit: string, newline: string): TextEdit[] {
  const last = container.children?.at(-1);
  const outer = indentAt(text, container.offset);
  const close = endOf(container) - 1;
  const start = text.slice(0, close).trimEnd().length;
  const lines = `\n${item}`.replaceAll('\n', newline + outer + unit) + newline + outer;
  const comma =
    last && commaAfter(text, last) < 0 ? [{ start: endOf(last), end: endOf(last), text: ',' }] : [];
  return [...comma, { start, end: close, text: lines }];
}

/** The text with the value at `path` set, added or, if `undefined`, removed. Its parent must exist. */
export function withValue(text: string, path: readonly (string | number)[], value: unknown): string {
  const root = parseJson(text).root as Node;
  const node = findNodeAtLocation(root, [...path]);
  if (JSON.stringify(node && getNodeValue(node)) === JSON.stringify(value)) return text;
  if (node?.parent && value === undefined) return applyEdits(text, removal(text, node.parent));
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  if (node) {
    const lines = written(value, unit).replaceAll('\n', newline + indentAt(text, node.offset));
    return applyEdits(text, [{ start: node.offset, end: endOf(node), text: lines }]);
  }
  const container = findNodeAtLocation(root, path.slice(0, -1)) as Node;
  const key = container.type === 'object' ? `${JSON.stringify(path.at(-1))}: ` : '';
  return applyEdits(text, addition(text, container, key + written(value, unit), unit, newline));
}
