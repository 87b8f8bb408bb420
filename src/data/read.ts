// The way in: text to a table, whatever its format.
import { bisectLeft } from 'd3-array';
import { Refusal } from '../core/refusal.js';
import type { Body } from './cells.js';
import { readColumn } from './columns.js';
import { delimitedSheet, readBody } from './delimited.js';
import { jsonSheet, readJson, readJsonLines, type JsonLayout } from './json.js';
import { findLayout, type Layout } from './layout.js';
import { checkLimit } from './limits.js';
import { rereadDelimited, rereadJson } from './splice.js';
import type { Column, Source, Table } from './table.js';

/** What a table was made from, which a later version or a later batch builds on. */
interface Parsed {
  readonly layout: Layout | JsonLayout;
  readonly body: Body;
}
const parsedOf = new WeakMap<Table, Parsed>();

/** Finds the line of an offset. It counts lines only once somebody asks. */
export function lineFinder(text: string, linesBefore = 0): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n|\r(?!\n)/g), ({ index }) => index);
    return linesBefore + bisectLeft(breaks, offset) + 1;
  };
}

/** Goes by the content first, since untitled documents and standard input have no telling name. */
export function formatOf(text: string, name: string): Table['format'] {
  const top = text
    .slice(0, 1_000_000)
    .trimStart()
    .replace(/^(?:(?:\/\/|#)[^\n]*\n\s*){1,100}(?=[[{])/, '');
  const opensJson = /^(\{\s*["}]|\[\s*([[{"\]]|-?\d[^\]]*,))/.test(top);
  if (!opensJson && !/\.(jsonc?|jsonl|ndjson)$/i.test(name)) return 'delimited';
  if (/^(\{.*\}|\[.*\]),?[ \t]*[\r\n]\s*[[{]/.test(top) && !/^\[\s*[[{]/.test(top)) return 'jsonl';
  const oneRecord = /^\{[^[{\n]*\}\s*$/.test(top);
  return oneRecord || (/\.(jsonl|ndjson)$/i.test(name) && !/^\[\s*(\{|$)/m.test(top)) ? 'jsonl' : 'json';
}

function parse(text: string, name: string, previous?: Table): Parsed {
  checkLimit('bytes', text.length);
  if (text.slice(0, 4096).includes('\0')) {
    throw new Refusal('This holds NUL bytes, so it is not UTF-8 text. Save it as CSV, TSV or JSON in UTF-8.');
  }
  if (!/\S/.test(text)) throw new Refusal('There is no table here: the file is empty.');
  const format = formatOf(text, name);
  const earlier = previous?.format === format ? parsedOf.get(previous) : undefined;
  if (format === 'delimited') {
    const layout = findLayout(text, lineFinder(text));
    const alike = previous && earlier && JSON.stringify(layout) === JSON.stringify(earlier.layout);
    const body = alike ? rereadDelimited(previous.text, earlier.body, text, layout) : undefined;
    return { layout, body: body ?? readBody(text, layout, layout.bodyStart, text.length - layout.footer) };
  }
  if (previous && earlier && earlier.layout.format !== 'delimited') {
    const body = rereadJson(previous.text, earlier.body, text, earlier.layout);
    if (body) return { layout: earlier.layout, body };
  }
  return format === 'json' ? readJson(text) : readJsonLines(text);
}

/** `known` gives the columns that need not be read again. */
function tableOf(
  text: string,
  parsed: Parsed,
  known: (column: number) => Column | undefined,
  rowsBefore = 0,
  linesBefore = 0,
): Table {
  const { layout, body } = parsed;
  const sheet =
    layout.format === 'delimited' ? delimitedSheet(text, layout, body) : jsonSheet(text, layout, body);
  const columns: Column[] = [];
  for (let column = 0; column < sheet.names.length; column++)
    columns.push(known(column) ?? readColumn(sheet, column));
  const table: Table = {
    ...sheet,
    columns,
    rowsBefore,
    lineAt: lineFinder(text, linesBefore),
    readAs: (column, reading) => readColumn(sheet, column, reading),
  };
  parsedOf.set(table, parsed);
  return table;
}

function naming<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal && file ? new Refusal(error.message, { ...error.place, file }) : error;
  }
}

/**
 * Reads CSV, TSV, JSON, JSON Lines or text in columns. Throws a `Refusal` when there is no table to read;
 * faults within one become its `problems`. Given the table of an earlier version, it reads only what changed.
 */
export function readTable(text: string, name = '', previous?: Table): Table {
  if (previous?.text === text) return previous;
  return naming(name, () => {
    const parsed = parse(text, name, previous);
    const { cells, problems } = parsed.body;
    if (cells.length === 0) {
      const line = problems[0] && lineFinder(text)(problems[0].span.start);
      throw new Refusal(problems[0]?.message ?? 'There is no table here: the file has no rows.', { line });
    }
    const earlier = previous && parsedOf.get(previous)?.body.cells;
    return tableOf(text, parsed, (column) =>
      earlier?.[column] === cells[column] ? previous?.columns[column] : undefined,
    );
  });
}

export function sourceFrom(name: string, text: string, previous?: Source): Source {
  const table = readTable(text, name, previous?.table);
  return previous?.table === table && previous.name === name ? previous : { name, table };
}

/** Reads the whole lines that follow a batch of delimited text or of JSON Lines, the way that it was read. */
export function continueSource({ name, table }: Source, text: string): Source {
  return naming(name, () => {
    const layout = parsedOf.get(table)?.layout;
    const parsed =
      layout?.format === 'delimited'
        ? { layout, body: readBody(text, layout, 0, text.length) }
        : readJsonLines(text, layout);
    const linesBefore = table.lineAt(table.text.length) - 1;
    return {
      name,
      table: tableOf(text, parsed, () => undefined, table.rowsBefore + table.rowCount, linesBefore),
    };
  });
}
