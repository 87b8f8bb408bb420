// Finds the rows of a plain JSON array without a tree of the whole text, which takes some 30 times its size.
import type { Span } from './table.js';

/** Records, or arrays of which the first is no row of names. */
const OPENING = /^\s*\[\s*(?=\{|\[\s*[-\d])/;
const MARK = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[[\]{}]/g;
const BETWEEN = /\s*,\s*(?=[[{])/y;

/** Undefined unless nothing but commas stands between the rows. What is within them is not checked. */
export function listedRows(text: string): Span[] | undefined {
  let start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const rows: Span[] = [];
  MARK.lastIndex = start;
  for (let depth = 0; MARK.test(text);) {
    const end = MARK.lastIndex;
    const mark = text[end - 1];
    depth += mark === '{' || mark === '[' ? 1 : mark === '}' || mark === ']' ? -1 : 0;
    if (depth > 0) continue;
    rows.push({ start, end });
    BETWEEN.lastIndex = end;
    if (!BETWEEN.test(text)) return text.slice(end).trim() === ']' ? rows : undefined;
    start = BETWEEN.lastIndex;
  }
  return undefined;
}
