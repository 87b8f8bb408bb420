// Tells the header of a delimited file from the titles above it and the rows below.
import { readNumber } from './numbers.js';
import { WHITE_SPACE, filledWidth, type TextRecord } from './records.js';
import { kindOf, type CellKind, type Sample } from './sample.js';

const UNIT =
  /^(|[[(].*[\])]|[-%°µ\p{Sc}].{0,3}|[kcmµnMG]?(m|g|s|l|L|N|Pa|J|W|V|A|Hz|K|mol)[23²³]?(\/\w{1,3}[²³]?)?|min|h|days?|years?|deg ?[CF]?|bar|psi|rpm|pp[mb])$/u;
/** A value, even one that is no number, such as <0.1 or 5 kg. */
const MEASURED = /^\W*\d(?!\/\D)/;
/** How many of the last rows of the sample show what each column holds. */
const WITNESSES = 12;

export interface Header {
  readonly record: TextRecord;
  readonly names: readonly string[];
}

export interface Top {
  readonly header?: Header;
  /** The first record of the sample that is a row. */
  readonly firstRow: number;
  /** Whether each column holds numbers or dates. */
  readonly valued: readonly boolean[];
}

export const textsOf = ({ fields }: TextRecord): string[] => fields.map(({ text }) => text);

function valuedColumns({ records, width }: Sample): boolean[] {
  const even = records.filter(({ fields }) => fields.length === width || fields.length === width - 1);
  const lower = even
    .slice(even.length > 1 ? 1 : 0)
    .slice(-WITNESSES)
    .map((record) => textsOf(record).map(kindOf));
  return Array.from({ length: width }, (_, column) => {
    const count = (kind: CellKind): number => lower.filter((kinds) => kinds[column] === kind).length;
    return count('value') > 0 && count('value') >= count('text');
  });
}

/** Whether a line of numbers names the columns, as pandas' 0,1,2 does. */
function countsColumns([first, ...rest]: readonly TextRecord[]): boolean {
  const names = textsOf(first).filter((name, column) => column > 0 || name !== '');
  const fractional = (record: TextRecord): boolean =>
    textsOf(record)
      .slice(0, 3)
      .every((cell) => /\.\d/.test(cell));
  const counts = names.length > 1 && names.every((name, column) => name === String(column));
  return counts && rest.length > 0 && (first.fields[0].text === '' || rest.every(fractional));
}

/** Whether a line of numbers names the columns by years or wavelengths: rising, and far from every value below. */
function marksScale([first, ...rest]: readonly TextRecord[]): boolean {
  const numbersOf = (record: TextRecord): number[] =>
    textsOf(record)
      .map((cell) => readNumber(cell)?.value ?? NaN)
      .filter(Number.isFinite);
  const marks = numbersOf(first);
  const [low, high] = [marks[0], marks[marks.length - 1]];
  const years = marks.length > 1 && marks.every(Number.isInteger) && low >= 1800 && high <= 2200;
  if (!(years || (marks.length > 4 && low >= 100)) || marks.some((mark, at) => mark <= marks[at - 1]))
    return false;
  return rest.length > 1 && rest.flatMap(numbersOf).every((value) => value < low / 2 || value > high * 2);
}

/** NumPy and gnuplot write the header as a comment. */
function commentHeader({ comments, delimiter, width }: Sample, firstRow: TextRecord): Header | undefined {
  const record = comments.findLast(({ start }) => start < firstRow.start);
  if (!record) return undefined;
  const [first, ...rest] = textsOf(record);
  const bare = first.replace(/^(#+|\/\/|%)\s*/, '');
  const names = bare === '' && delimiter === WHITE_SPACE ? rest : [bare || first, ...rest];
  return names.length === width && names.every((name) => kindOf(name) === 'text')
    ? { record, names }
    : undefined;
}

/** The header is the line, above the first clean row, that puts most names over columns of values. */
export function findTop(text: string, sample: Sample): Top {
  const { records, width, delimiter } = sample;
  const valued = valuedColumns(sample);
  const over = (record: TextRecord, kind: CellKind): number =>
    record.fields.filter(({ text }, column) => valued[Math.min(column, width - 1)] && kindOf(text) === kind)
      .length;
  const isClean = (record: TextRecord): boolean => over(record, 'text') === 0 && over(record, 'value') > 0;
  const clean = records.findIndex((record) => record.fields.length >= width && isClean(record));
  const spaced = (record?: TextRecord): boolean =>
    !!record && /, \S/.test(text.slice(record.start, record.end));
  const isUnits = (record: TextRecord): boolean => textsOf(record).every((cell) => UNIT.test(cell));
  // No list holds every unit, and a slip of the hand does not turn all of a row's values into words.
  const isWords = (record: TextRecord): boolean =>
    over(record, 'value') === 0 &&
    over(record, 'text') > 1 &&
    !textsOf(record).some((cell) => MEASURED.test(cell));

  // One word is a title, unless the rows have no more than that.
  const inUse = valued.filter((_, column) => records.some(({ fields }) => fields[column]?.text)).length;
  const leastNames = Math.min(2, width - 1, inUse);

  const merit = (record: TextRecord, index: number): number => {
    const [count, named] = [record.fields.length, textsOf(record).filter(Boolean).length];
    if (count < width - 1 || named < leastNames || (count === 1 && width > 1) || isClean(record)) return 0;
    // Any line of prose splits at spaces, so only those next to the rows count.
    if (
      delimiter === WHITE_SPACE &&
      clean - index > 1 &&
      !records.slice(index + 1, clean).every((below) => isClean(below) || isUnits(below))
    )
      return 0;
    const fits = count === width || filledWidth(record) === width;
    const prose = spaced(record) && !spaced(records[clean]);
    return 1 + (fits ? 2 : 0) + over(record, 'text') / width + named / count - (prose ? 0.5 : 0);
  };
  const merits = records.slice(0, clean >= 0 ? clean : WITNESSES).map(merit);
  const most = Math.max(0, ...merits);
  // Between equals, a gap sets the title apart from the header.
  const apart = merits.findLastIndex(
    (found, index) =>
      found === most && clean > 0 && index > 0 && records[index].start > records[index - 1].next,
  );
  const best = most === 0 ? -1 : apart >= 0 ? apart : merits.indexOf(most);

  if (best >= 0) {
    const names = textsOf(records[best]);
    if (delimiter === WHITE_SPACE && names.length === width + 1 && names[0].endsWith(':')) names.shift();
    const units = best + 1 < clean && [isUnits, isWords].some((is) => is(records[best + 1]));
    return { header: { record: records[best], names }, firstRow: best + (units ? 2 : 1), valued };
  }
  // word2vec's count of rows and columns is no row, but a first row that is short of some cells is.
  const isRow = (record: TextRecord): boolean =>
    isClean(record) &&
    (record.fields.length >= width - 1 ||
      (record.fields.length > 1 && textsOf(record).some((cell) => /^-?\d*\.\d+$/.test(cell))));
  const firstRow = Math.max(0, records.findIndex(isRow));
  if (countsColumns(records.slice(firstRow)) || marksScale(records.slice(firstRow))) {
    return {
      header: { record: records[firstRow], names: textsOf(records[firstRow]) },
      firstRow: firstRow + 1,
      valued,
    };
  }
  return { header: commentHeader(sample, records[firstRow]), firstRow, valued };
}
