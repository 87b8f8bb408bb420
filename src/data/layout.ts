// Works out how a delimited file is written, and where its rows start and end.
import { Refusal } from '../core/refusal.js';
import { findTop, textsOf, type Header } from './header.js';
import { checkLimit } from './limits.js';
import { provenMark } from './numbers.js';
import { WHITE_SPACE, filledWidth, newlineOf, recordReader, type TextRecord } from './records.js';
import { bestSample, kindOf, takeSample } from './sample.js';
import type { DecimalMark, Span } from './table.js';

export interface Layout {
  readonly format: 'delimited';
  readonly delimiter: string;
  readonly newline: string;
  readonly decimal?: DecimalMark;
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  readonly headerSpan: Span;
  /** The header as written, where no row could read the same. Files that were joined end to end repeat it. */
  readonly headerLine?: string;
  /** Where the first row may start. */
  readonly bodyStart: number;
  /** How many characters at the end are totals and notes, and not rows. */
  readonly footer: number;
  /** Whether the first column holds text, which may then start with a `#`. */
  readonly labelled: boolean;
  /** Whether the rows are labelled vectors, as GloVe and word2vec write them. */
  readonly vectors: boolean;
}

const TOTAL = /^((grand )?totals?|sum):?$/i;
const MEAN = /^(average|mean):?$/i;
/** "Source: the lab", or psql's "(12 rows)". */
const NOTE = /^(\p{L}[\p{L} ]+: \S|\(\d+ rows?( affected)?\)$)/u;
const MOST_FOOTER_LINES = 10;

/** A total would pass for a row far outside all the others. */
function footerLength(
  text: string,
  delimiter: string,
  bodyStart: number,
  valued: readonly boolean[],
): number {
  const [read, newline] = [recordReader(text, delimiter), newlineOf(text)];
  let [start, footer] = [text.length, text.length];
  for (let lines = 0; lines < MOST_FOOTER_LINES && valued.length > 1; lines++) {
    start = text.lastIndexOf(newline, start - 2) + 1;
    if (start <= bodyStart) break;
    const record = read(start);
    const [first, ...others] = textsOf(record).filter(Boolean);
    // Among labels, "Average" may well be a level. A row of means lies inside the hull, and does no harm.
    if (first === undefined || (MEAN.test(first) && !valued[textsOf(record).indexOf(first)])) continue;
    const total = (TOTAL.test(first) || MEAN.test(first)) && text.indexOf(first, bodyStart) >= start;
    if (!total && !(others.length === 0 && NOTE.test(first) && !text.slice(start, record.end).endsWith('"')))
      break;
    footer = start;
  }
  return text.length - footer;
}

/** R leaves the column of row names out of the header. */
function hasRowNames(rows: readonly TextRecord[]): boolean {
  const names = rows.map(({ fields }) => fields[0].text);
  const isName = (name: string, row: number): boolean => name === String(row + 1) || kindOf(name) === 'text';
  return new Set(names).size === names.length && names.every(isName);
}

function columnNames(
  { record, names }: Header,
  rows: readonly TextRecord[],
  lineAt: (offset: number) => number,
): readonly string[] {
  const longer = rows.filter((row) => row.fields.length > names.length);
  if (
    longer.length < Math.max(2, rows.length) ||
    longer.filter((row) => filledWidth(row) > names.length).length < 2
  )
    return names;
  const { length } = rows[0].fields;
  if (length === names.length + 1 && hasRowNames(rows)) return ['', ...names];
  const message = `The header has ${names.length} names, but the rows have ${length} cells. Name every column.`;
  throw new Refusal(message, { line: lineAt(record.start) });
}

function decimalMark(delimiter: string, rows: readonly TextRecord[]): DecimalMark | undefined {
  // Plain decimals prove a point, but they are read that way anyway.
  const cells = rows.flatMap(textsOf);
  if (!cells.some((cell) => cell.includes(','))) return undefined;
  const european = delimiter === ';' && cells.some((cell) => /^-?\d+,\d+$/.test(cell));
  return provenMark(cells) ?? (european ? 'comma' : undefined);
}

export function findLayout(text: string, lineAt: (offset: number) => number): Layout {
  const [preamble = '', declared] = /^\uFEFF?(?:"?sep=([^"\r\n])"?\r?\n)?/i.exec(text) ?? [];
  const sample = declared ? takeSample(text, preamble.length, declared) : bestSample(text, preamble.length);
  const { delimiter, records, width } = sample;
  if (records.length === 0) throw new Refusal('There is no table here: the file has no rows.');
  checkLimit('columns', width);

  const { header, firstRow, valued } = findTop(text, sample);
  const rows = records.slice(firstRow);
  const names = header
    ? columnNames(header, rows, lineAt)
    : Array.from({ length: width }, (_, column) => String(column + 1));
  const { start, end } = header?.record ?? rows[0];
  const bodyStart = header ? Math.max(header.record.next, records[firstRow - 1]?.next ?? 0) : start;
  const vectors = delimiter === WHITE_SPACE && !header && width > 2 && valued.lastIndexOf(false) === 0;
  const worded = header?.names.some((name, column) => valued[column] && kindOf(name) === 'text');
  return {
    format: 'delimited',
    delimiter,
    names,
    bodyStart,
    vectors,
    newline: newlineOf(text),
    decimal: decimalMark(delimiter, rows),
    hasHeader: header !== undefined,
    headerSpan: { start, end },
    headerLine: worded ? text.slice(start, end).trim() : undefined,
    footer: vectors ? 0 : footerLength(text, delimiter, bodyStart, valued),
    labelled: !valued[0],
  };
}
