// JSON text to a tree with offsets, as far as it can be read.
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { Place } from '../core/refusal.js';
import { pastLimit } from './limits.js';
import type { Problem } from './table.js';

export type { Node };

/** Python writes these bare. Numbers of the same length stand in for them, and cells are read from the real text. */
const NOT_JSON = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(NaN|-?Infinity)/g;

/** "CommaExpected" as "comma expected". */
function describeJsonError({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/\B(?=[A-Z])/g, ' ')
    .toLowerCase();
}

/** Parses `text`, which starts at `base` in its file. Nodes' offsets are within `text`, problems' within the file. */
export function parseJson(text: string, base = 0, place?: Place): { root?: Node; problems: Problem[] } {
  const errors: ParseError[] = [];
  const strict = /NaN|Infinity/.test(text)
    ? text.replace(NOT_JSON, (found, bare?: string) => (bare ? '1'.repeat(bare.length) : found))
    : text;
  try {
    const root = parseTree(strict.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
    const problems = errors.map((error) => ({
      code: 'broken-json',
      message: `This is not valid JSON: ${describeJsonError(error)}.`,
      span: { start: base + error.offset, end: base + error.offset + error.length },
    }));
    return { root, problems };
  } catch (error) {
    throw error instanceof RangeError ? pastLimit('nesting', place) : error;
  }
}

/** An object's keys with their values. A half-typed property has no value. */
export function entriesOf(object: Node): (readonly [string, Node])[] {
  return (object.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    value ? [[String(key.value), value] as const] : [],
  );
}
