// Finds what separates the cells of a file, by trying each delimiter on its first lines.
import { isDate } from './dates.js';
import { LIMITS } from './limits.js';
import { isMissingNumber, readNumber } from './numbers.js';
import { WHITE_SPACE, filledWidth, recordReader, type TextRecord } from './records.js';
import type { Span } from './table.js';

/** In order of preference. A comma and a space only wins where quoted cells follow the space. */
const DELIMITERS = ['\t', ';', ',', '|', ', ', WHITE_SPACE];
const SAMPLE = {
  records: 160,
  fields: 600,
  valueRows: 12,
  mostFields: 40_000,
  comments: 10_000,
  chars: 100_000,
};
const COMMENT = /^\s*(#(?!(N\/A|NV|[A-Z/0]+!)(\W|$))|\/\/|%(?=\s|%|$)|```)/;
const RULE = /^(?=.*[-=_]{3})[-=_+|:\s]+$/;

export type CellKind = 'blank' | 'value' | 'text';

export function kindOf(text: string): CellKind {
  if (text !== '' && Number.isFinite(Number(text))) return 'value';
  return isMissingNumber(text) ? 'blank' : readNumber(text) || isDate(text) ? 'value' : 'text';
}

export function isRule(text: string, { start, end }: Span): boolean {
  return RULE.test(text.slice(start, end));
}

export function isComment(text: string, { start, end }: Span): boolean {
  return COMMENT.test(text.slice(start, end));
}

export interface Sample {
  readonly delimiter: string;
  /** Neither empty nor comments. */
  readonly records: readonly TextRecord[];
  readonly comments: readonly TextRecord[];
  /** The usual number of cells in a row. */
  readonly width: number;
}

const onlyValues = ({ fields }: TextRecord): boolean =>
  fields.slice(0, 20).every(({ text }) => kindOf(text) !== 'text');

/** The commonest width, the wider of equals. */
function usualWidth(records: readonly TextRecord[]): number {
  const counts = new Map<number, number>();
  for (const { fields } of records) counts.set(fields.length, (counts.get(fields.length) ?? 0) + 1);
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || b - a)[0]?.[0] ?? 0;
}

export function takeSample(text: string, start: number, delimiter: string): Sample {
  const read = recordReader(text, delimiter);
  const [records, comments, valueRows]: TextRecord[][] = [[], [], []];
  let fields = 0;
  for (let at = start; at < text.length && records.length < SAMPLE.records;) {
    const enough = valueRows.length >= SAMPLE.valueRows ? SAMPLE.fields : SAMPLE.mostFields;
    if (fields > enough && records.length >= SAMPLE.valueRows) break;
    const record = read(at);
    at = record.next;
    if (record.fields.length > LIMITS.columns.most)
      return { delimiter, records: [record], comments, width: record.fields.length };
    if (isComment(text, record)) {
      if (comments.push(record) > SAMPLE.comments) comments.shift();
    } else if (filledWidth(record) > 0 && !isRule(text, record)) {
      records.push(record);
      fields += record.fields.length;
      if (record.fields.length > 1 && onlyValues(record)) valueRows.push(record);
    }
  }
  // Lines of values outvote any prose above them.
  const prose = valueRows.length >= 3 && valueRows.at(-1) === records.at(-1);
  const width = usualWidth(prose ? valueRows : records);
  // Rows often stop short of a blank last cell, so a header that is wider than most has the last word.
  const wide = records.filter((record) => record.fields.length === width + 1);
  return {
    delimiter,
    records,
    comments,
    width: wide.length > 2 && wide[0] === records[0] && !onlyValues(wide[0]) ? width + 1 : width,
  };
}

/** How well a delimiter explains the sample: lines of one width, and cells that are values. */
function score({ records, width, delimiter }: Sample): number {
  const isEven = ({ fields }: TextRecord): boolean => fields.length === width;
  const firstValues = records.findIndex((record) => isEven(record) && onlyValues(record));
  const body =
    delimiter === WHITE_SPACE && firstValues < records.length - 2
      ? records.slice(Math.max(0, firstValues - 1))
      : records;
  const even = body.filter(isEven);
  if (even.length === 0) return 0;
  const kinds = even.slice(-10).flatMap(({ fields }) => fields.slice(-20).map(({ text }) => kindOf(text)));
  const values = kinds.filter((kind) => kind !== 'text').length / kinds.length;
  // Rows may be short of a cell or two, as long as the delimiter is in them.
  const split = body.filter(({ fields }) => fields.length > 1).length;
  const fit = (even.length + split) / 2 / body.length;
  if (width === 1) return values * 0.6 + 0.1;
  if (delimiter !== WHITE_SPACE) return fit * (0.7 + values);
  // Spaces also stand within cells, in dates and names, so they must do clearly better.
  const others = even
    .slice(-10)
    .some(({ fields }) => fields.slice(1).some(({ text }) => /[;|]|,(?!\d+$)/.test(text)));
  return fit * values * (others ? 0.5 : 1.5);
}

export function bestSample(text: string, start: number): Sample {
  const top = text.slice(start, start + SAMPLE.chars);
  const candidates = DELIMITERS.filter((mark) => mark === ',' || top.includes(mark === ', ' ? ', "' : mark));
  const samples = candidates.map((delimiter) => takeSample(text, start, delimiter));
  // One column of decimal commas, or of dates and times, looks like several under a single name.
  const [first, ...rest] = samples[candidates.indexOf(',')].records;
  const line = ({ start, end }: Span): string => text.slice(start, end).trim();
  const lone = (record: Span): boolean =>
    kindOf(line(record)) !== 'text' && !/\t|\d \d{3}$/.test(line(record));
  if (first && /^[^\s,;|]+$/.test(line(first)) && !lone(first) && rest.every(lone)) {
    return takeSample(text, start, rest.some(({ fields }) => fields.length > 1) ? ';' : ',');
  }
  const scores = samples.length > 1 ? samples.map(score) : [0];
  return samples[scores.indexOf(Math.max(...scores))];
}
