// Splits delimited text into records, and finds where each cell stands.
import Papa from 'papaparse';
import { LIMITS, checkLimit } from './limits.js';
import type { Span } from './table.js';

/** The delimiter of cells that any run of white space separates. */
export const WHITE_SPACE = ' ';

/** A quote that is still open after this many lines with quotes in them was never meant to be. */
const MOST_QUOTED_LINES = 50;

export interface Field extends Span {
  /** Trimmed, and without its quotes. */
  readonly text: string;
}

export interface TextRecord extends Span {
  readonly fields: readonly Field[];
  /** Where the following line starts. */
  readonly next: number;
  /** Set when a quote never closes. The record is then its first line alone. */
  readonly openQuote?: boolean;
}

export function newlineOf(text: string): '\n' | '\r' {
  return text.includes('\n') || !text.includes('\r') ? '\n' : '\r';
}

function field(text: string, start: number, end: number, unquoted?: string): Field {
  const written = text.slice(start, end);
  const trimmed = written.trim();
  const from = trimmed === '' ? start : start + written.indexOf(trimmed);
  // A parser takes a quote after a space, or Excel's ="007", for part of the text.
  const content = unquoted ?? (trimmed.endsWith('"') ? trimmed.replace(/^=?"(.*)"$/, '$1') : trimmed);
  return { start: from, end: from + trimmed.length, text: content.trim() };
}

/** Gives a function that reads the record at an offset. */
export function recordReader(text: string, delimiter: string): (start: number) => TextRecord {
  const newline = newlineOf(text);
  const parser = new Papa.Parser({ delimiter, newline });
  const lineEnd = (from: number): number => {
    const end = text.indexOf(newline, from);
    return end < 0 ? text.length : end;
  };
  const withoutReturn = (end: number): number => (newline === '\n' && text[end - 1] === '\r' ? end - 1 : end);

  /** The parser gives no offsets, but they follow from the lengths of the cells. */
  const locate = (cells: readonly string[], start: number, end: number, quotes: boolean): Field[] => {
    let at = start;
    return cells.map((cell, index) => {
      const quoted = quotes && text[at] === '"';
      const least = at + cell.length + (quoted ? cell.split('"').length + 1 : 0);
      const stop = index === cells.length - 1 ? end : quoted ? text.indexOf(delimiter, least) : least;
      const found = field(text, at, stop, quoted ? cell : undefined);
      at = stop + delimiter.length;
      return found;
    });
  };

  const quotedRecord = (start: number): TextRecord | 'open' | undefined => {
    for (let stop = lineEnd(start), lines = 0; lines < MOST_QUOTED_LINES; lines++) {
      const end = withoutReturn(stop);
      const { data, errors }: Papa.ParseResult<string[]> = parser.parse(
        text.slice(start, end).replace(/" +$/, '"'),
        0,
        false,
      );
      if (errors.length === 0)
        return { start, end, next: stop + 1, fields: locate(data[0], start, end, true) };
      if (errors[0].code !== 'MissingQuotes') return lines === 0 ? undefined : 'open';
      const quote = text.indexOf('"', stop);
      if (quote < 0) break;
      stop = lineEnd(quote);
      if (stop - start > LIMITS.line.most) break;
    }
    return 'open';
  };

  return (start) => {
    const stop = lineEnd(start);
    const end = Math.max(start, withoutReturn(stop));
    checkLimit('line', end - start);
    const line = text.slice(start, end);
    if (delimiter === WHITE_SPACE) {
      const fields = Array.from(line.matchAll(/"[^"]*"(?![^ \t])|[^ \t]+/g), ({ index, 0: word }) =>
        field(text, start + index, start + index + word.length),
      );
      return { start, end, next: stop + 1, fields };
    }
    const quoted = line.includes('"') ? quotedRecord(start) : undefined;
    if (typeof quoted === 'object') return quoted;
    const fields = locate(line.split(delimiter), start, end, false);
    return { start, end, next: stop + 1, fields, openQuote: quoted === 'open' };
  };
}

/** How many fields there are up to the last that holds something. */
export function filledWidth({ fields }: TextRecord): number {
  return fields.findLastIndex(({ text }) => text !== '') + 1;
}
