// Works out from the top of a delimited file what separates its cells, and where its header and rows start.
import { Refusal } from '../core/refusal.js';
import { isDate } from './dates.js';
import { checkLimit } from './limits.js';
import { isMissingNumber, provenMark, readNumber } from './numbers.js';
import { WHITE_SPACE, filledWidth, newlineOf, recordReader, type TextRecord } from './records.js';
import type { DecimalMark, Span } from './table.js';

export interface Layout {
  readonly format: 'delimited';
  readonly delimiter: string;
  readonly decimal?: DecimalMark;
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  readonly headerSpan: Span;
  /** Where the first row may start. */
  readonly bodyStart: number;
  /** Whether the first column holds text, which may then start with a `#`. */
  readonly labelled: boolean;
  /** Whether the rows are labelled vectors, as GloVe and word2vec write them. */
  readonly vectors: boolean;
  readonly newline: string;
}

/** In order of preference. A comma and a space only wins where quoted cells follow the space. */
const DELIMITERS = ['\t', ';', ',', '|', ', ', WHITE_SPACE];
const SAMPLE = { records: 160, fields: 4_000, leastRecords: 8 };
const COMMENT = /^\s*(#(?!(N\/A|NV|[A-Z/0]+!)(\W|$))|\/\/|%(?=\s|%|$))/;
const RULE = /^[-=_+|:\s]*[-=_]{3}[-=_+|:\s]*$/;
const UNIT =
  /^(|[[(].*[\])]|[-%°µ\p{Sc}].{0,3}|[kcmµnMG]?(m|g|s|l|L|N|Pa|J|W|V|A|Hz|K|mol)[23²³]?(\/\w{1,3}[²³]?)?|min|h|days?|years?|deg ?[CF]?|bar|psi|rpm|pp[mb])$/u;

type CellKind = 'blank' | 'value' | 'text';

function kindOf(text: string): CellKind {
  if (isMissingNumber(text)) return 'blank';
  return Number.isFinite(Number(text)) || readNumber(text) || isDate(text) ? 'value' : 'text';
}

export function isComment(text: string, { start, end }: Span): boolean {
  const line = text.slice(start, end);
  return COMMENT.test(line) || RULE.test(line);
}

interface Sample {
  readonly delimiter: string;
  /** Neither empty nor comments. */
  readonly records: readonly TextRecord[];
  readonly comments: readonly TextRecord[];
  readonly width: number;
}

function takeSample(text: string, start: number, delimiter: string): Sample {
  const read = recordReader(text, delimiter);
  const [records, comments]: TextRecord[][] = [[], []];
  const widths = new Map<number, number>();
  let [end, fields] = [start, 0];
  while (end < text.length && records.length < SAMPLE.records) {
    if (fields > SAMPLE.fields && records.length >= SAMPLE.leastRecords) break;
    const record = read(end);
    end = record.next;
    if (isComment(text, record)) comments.push(record);
    else if (filledWidth(record) > 0) {
      records.push(record);
      const count = record.fields.length;
      fields += count;
      // Lines of values outvote the prose above them.
      const values =
        kindOf(record.fields[count - 1].text) !== 'text' && kindOf(record.fields[0].text) !== 'text';
      widths.set(count, (widths.get(count) ?? 0) + (values ? 3 : 1));
    }
  }
  const [[width] = [0]] = [...widths].sort(([a, aVotes], [b, bVotes]) => bVotes - aVotes || b - a);
  return { delimiter, records, comments, width };
}

/** How well a delimiter explains the sample: lines of one width, cells that are values, and a header to match. */
function score({ records, width, delimiter }: Sample): number {
  const even = records.filter(({ fields }) => fields.length === width);
  if (even.length === 0) return 0;
  const kinds = even.slice(-10).flatMap(({ fields }) => fields.slice(-20).map(({ text }) => kindOf(text)));
  const values = kinds.filter((kind) => kind !== 'text').length / kinds.length;
  // Rows may be short of a cell or two, as long as the delimiter is in them.
  const split = records.filter(({ fields }) => fields.length > 1).length;
  const fit = (even.length + split) / 2 / records.length;
  if (width === 1) return values * 0.6 + 0.1;
  return delimiter === WHITE_SPACE ? fit * values * 1.5 : fit * (0.7 + values);
}

function bestSample(text: string, start: number): Sample {
  const top = text.slice(start, start + 100_000);
  const candidates = DELIMITERS.filter((mark) => mark === ',' || top.includes(mark === ', ' ? ', "' : mark));
  const samples = candidates.map((delimiter) => takeSample(text, start, delimiter));
  if (samples.length === 1 && samples[0].width !== 2) return samples[0];
  // One column of decimal commas looks like two columns under a single name.
  const commas = samples[candidates.indexOf(',')];
  const [first, ...rest] = commas.records;
  const lone = ({ start, end }: Span): boolean => kindOf(text.slice(start, end).trim()) !== 'text';
  if (commas.width === 2 && first.fields.length === 1 && !lone(first) && rest.every(lone)) {
    return takeSample(text, start, ';');
  }
  const scores = samples.map(score);
  return samples[scores.indexOf(Math.max(...scores))];
}

const textsOf = ({ fields }: TextRecord): string[] => fields.map(({ text }) => text);

interface Top {
  readonly header?: TextRecord;
  /** The first record that is a row. */
  readonly firstRow: number;
  /** Whether each column holds numbers or dates. */
  readonly valued: readonly boolean[];
}

/** The header is the line, above the first clean row, that puts most names over columns of values. */
function findTop(text: string, { records, width }: Sample): Top {
  const kindsOf = (record: TextRecord): CellKind[] => textsOf(record).map(kindOf);
  const even = records.filter(({ fields }) => fields.length === width);
  const lower = even
    .slice(even.length > 1 ? 1 : 0)
    .slice(-12)
    .map(kindsOf);
  const valued = Array.from({ length: width }, (_, column) => {
    const count = (kind: CellKind): number => lower.filter((kinds) => kinds[column] === kind).length;
    return count('value') > 0 && count('value') >= count('text');
  });
  const over = (record: TextRecord, kind: CellKind): number =>
    kindsOf(record).filter((found, column) => found === kind && valued[Math.min(column, width - 1)]).length;
  const isRow = (record: TextRecord): boolean =>
    record.fields.length >= width && over(record, 'text') === 0 && over(record, 'value') > 0;
  const clean = records.findIndex(isRow);
  const above = clean >= 0 ? records.slice(0, clean) : records.slice(0, 20);
  const named = (record: TextRecord): number => textsOf(record).filter(Boolean).length;
  const merit = (record: TextRecord): number => {
    const count = record.fields.length;
    if (count < width - 1 || (named(record) < 2 && width > 2) || (count === 1 && width > 1)) return 0;
    const prose =
      /, \S/.test(text.slice(record.start, record.end)) &&
      !text.startsWith(' ', (records[clean]?.fields[1]?.start ?? 0) - 1);
    const fits = count === width || filledWidth(record) === width;
    return 1 + (fits ? 2 : 0) + over(record, 'text') / width + named(record) / count - (prose ? 0.5 : 0);
  };
  let [best, most] = [-1, 0];
  above.forEach((record, index) => {
    // Between equals, a gap sets the title apart from the header.
    const apart = clean >= 0 && index > 0 && record.start > above[index - 1].next;
    if (merit(record) > most || (merit(record) === most && most > 0 && apart))
      [best, most] = [index, merit(record)];
  });
  if (best < 0 || (clean >= 0 && over(above[best], 'text') === 0 && over(above[best], 'value') > 0)) {
    return { firstRow: Math.max(0, best < 0 ? clean : best), valued };
  }
  const units = best + 1 < clean && textsOf(records[best + 1]).every((cell) => UNIT.test(cell));
  return { header: records[best], firstRow: best + (units ? 2 : 1), valued };
}

/** Whether a line of numbers names the columns, as pandas' 0,1,2 does. */
function countsColumns([first, ...rest]: readonly TextRecord[]): boolean {
  const names = textsOf(first).filter((name, column) => column > 0 || name !== '');
  const fractional = (record: TextRecord): boolean =>
    textsOf(record)
      .slice(1)
      .some((cell) => cell.includes('.'));
  return (
    names.length > 1 &&
    names.every((name, column) => name === String(column)) &&
    rest.length > 0 &&
    (rest.every(fractional) || first.fields[0].text === '')
  );
}

/** R leaves the column of row names out of the header. */
function hasRowNames(rows: readonly TextRecord[]): boolean {
  const names = rows.map(({ fields }) => fields[0].text);
  const isName = (name: string, row: number): boolean => name === String(row + 1) || kindOf(name) === 'text';
  return new Set(names).size === names.length && names.every(isName);
}

export function findLayout(text: string, lineAt: (offset: number) => number): Layout {
  const [preamble = '', declared] = /^\uFEFF?(?:"?sep=(.)"?\r?\n)?/i.exec(text) ?? [];
  const sample = declared ? takeSample(text, preamble.length, declared) : bestSample(text, preamble.length);
  const { delimiter, records, width } = sample;
  if (records.length === 0) throw new Refusal('There is no table here: the file has no rows.');
  checkLimit('columns', width);

  const top = findTop(text, sample);
  let { header, firstRow } = top;
  if (!header && countsColumns(records.slice(firstRow))) header = records[firstRow++];
  const rows = records.slice(firstRow);
  let names = header && textsOf(header);
  if (!header) {
    // NumPy and gnuplot write the header as a comment.
    const comment = sample.comments.findLast(({ start }) => start < rows[0].start);
    const words = comment ? textsOf(comment) : [];
    if (words[0] !== '#' || delimiter === WHITE_SPACE) words[0] = words[0]?.replace(/^(#+|\/\/|%)\s*/, '');
    if (words[0] === '' && delimiter === WHITE_SPACE) words.shift();
    if (words.length === width && words.every((word) => kindOf(word) === 'text'))
      [header, names] = [comment, words];
  }
  if (header && names && rows.length > 0) {
    if (delimiter === WHITE_SPACE && names.length === width + 1 && names[0].endsWith(':')) names.shift();
    const named = names.length;
    if (rows.every((row) => filledWidth(row) > named) && (rows.length > 1 || hasRowNames(rows))) {
      if (width !== named + 1 || !hasRowNames(rows)) {
        const message = `The header has ${named} names, but the rows have ${width} cells. Name every column.`;
        throw new Refusal(message, { line: lineAt(header.start) });
      }
      names.unshift('');
    }
  }
  const cells = delimiter === ',' ? [] : rows.flatMap(textsOf);
  const { start, end } = header ?? rows[0];
  const vectors = delimiter === WHITE_SPACE && !header && width > 2 && top.valued.lastIndexOf(false) === 0;
  return {
    format: 'delimited',
    delimiter,
    decimal:
      provenMark(cells) ??
      (delimiter === ';' && cells.some((cell) => /^-?\d+,\d+$/.test(cell)) ? 'comma' : undefined),
    names: names ?? Array.from({ length: width }, (_, column) => String(column + 1)),
    hasHeader: header !== undefined,
    headerSpan: { start, end },
    bodyStart: header ? Math.max(header.next, records[firstRow - 1]?.next ?? 0) : start,
    labelled: !top.valued[0],
    vectors,
    newline: newlineOf(text),
  };
}
