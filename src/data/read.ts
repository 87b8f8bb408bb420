// The way in: text to a table, whatever its format.
import { Refusal } from '../core/refusal.js';
import { countBelow, type Sheet } from './cells.js';
import { readColumn } from './columns.js';
import { delimitedSheet, readBody } from './delimited.js';
import { readJson, readJsonLines } from './json.js';
import { findLayout } from './layout.js';
import { checkLimit } from './limits.js';
import type { Source, Table } from './table.js';

/** Counts lines only once somebody asks. */
export function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n|\r(?!\n)/g), ({ index }) => index);
    return countBelow(breaks, offset) + 1;
  };
}

/** Goes by the content first, since untitled documents and standard input have no telling name. */
function formatOf(text: string, name: string): Table['format'] {
  const top = text.slice(0, 1_000_000);
  const opensJson = /^\s*(\{\s*["}]|\[\s*([[{"\]]|-?\d[^\]]*,))/.test(top);
  if (!opensJson && !/\.(jsonc?|jsonl|ndjson)$/i.test(name)) return 'delimited';
  if (/^\s*(\{.*\}|\[.*\]),?[ \t]*[\r\n]\s*[[{]/.test(top) && !/^\s*\[\s*[[{]/.test(top)) return 'jsonl';
  const oneRecord = /^\s*\{[^[{\n]*\}\s*$/.test(top);
  return oneRecord || /\.(jsonl|ndjson)$/i.test(name) ? 'jsonl' : 'json';
}

function readSheet(text: string, name: string, lineAt: Table['lineAt']): Sheet {
  checkLimit('bytes', text.length);
  if (text.slice(0, 4096).includes('\0')) {
    throw new Refusal('This is not UTF-8 text. Save it as CSV, TSV or JSON in UTF-8.');
  }
  const format = formatOf(text, name);
  if (format !== 'delimited') return format === 'json' ? readJson(text) : readJsonLines(text);
  const layout = findLayout(text, lineAt);
  return delimitedSheet(text, layout, readBody(text, layout, layout.bodyStart, text.length));
}

/**
 * Reads CSV, TSV, JSON, JSON Lines or text in columns. Throws a `Refusal` when there is no table to read;
 * faults within one become its `problems`. Given the table of an earlier version, it reads only what changed.
 */
export function readTable(text: string, name = '', previous?: Table): Table {
  if (previous?.text === text) return previous;
  const lineAt = lineFinder(text);
  try {
    const sheet = readSheet(text, name, lineAt);
    if (sheet.names.length === 0) {
      const [problem] = sheet.problems;
      throw new Refusal(problem?.message ?? 'There is no table here: the file has no rows.', {
        line: problem && lineAt(problem.span.start),
      });
    }
    return {
      ...sheet,
      lineAt,
      columns: sheet.names.map((_, column) => readColumn(sheet, column)),
      readAs: (column, reading) => readColumn(sheet, column, reading),
    };
  } catch (error) {
    throw error instanceof Refusal && name
      ? new Refusal(error.message, { ...error.place, file: name })
      : error;
  }
}

export function sourceFrom(name: string, text: string, previous?: Source): Source {
  return { name, table: readTable(text, name, previous?.table) };
}
