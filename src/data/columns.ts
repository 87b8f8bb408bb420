// Gives a column of cells its kind, and reads the cells that are not plain numbers.
import type { Cells, Sheet } from './cells.js';
import { isDate, needsOrder, readDate } from './dates.js';
import { isMissing, isMissingNumber, provenMark, readNumber } from './numbers.js';
import type { Column, DateOrder, DecimalMark, Reading } from './table.js';

/** How many cells that are not plain numbers get a vote on the kind. */
const VOTERS = 300;
const DATE_NAME = /date|day|time|datum|fecha|^(dt|ds|when)$/i;

/** A category of numbers and words has few levels, and more words than slips would explain. */
const CODES = { mostLevels: 12, leastWords: 0.05 };

/** Whether the cells are a few values that each recur, like the levels 0, 1, 2 and 3+. */
function areCodes(values: Float64Array, texts: readonly string[]): boolean {
  const counts = new Map<number | string, number>();
  for (const cell of [...values.filter(Number.isFinite), ...texts]) {
    if (counts.set(cell, (counts.get(cell) ?? 0) + 1).size > CODES.mostLevels) return false;
  }
  return [...counts.values()].every((count) => count > 1);
}

function inferKind(name: string, { values, texts }: Cells): Reading['kind'] {
  const plain = values.length - texts.length;
  const filled = texts.filter((text) => text !== '' && !isMissingNumber(text));
  const step = Math.max(1, filled.length / VOTERS);
  const votes = { number: plain, date: 0, text: 0 };
  for (let at = 0; at < filled.length; at += step) {
    const text = filled[Math.floor(at)];
    votes[readNumber(text) ? 'number' : isDate(text) ? 'date' : 'text'] += step;
  }
  if (plain + filled.length === 0) return 'empty';
  if (votes.text > votes.number + votes.date) return 'text';
  if (votes.date > votes.number) return 'date';
  if (votes.text > CODES.leastWords * (plain + filled.length) && areCodes(values, filled)) return 'text';
  return plain > 0 && DATE_NAME.test(name) && values.every(isCompactDate) ? 'date' : 'number';
}

/** Such as 20240131. Blanks pass. */
function isCompactDate(value: number): boolean {
  return Number.isNaN(value) || (value > 1500_00_00 && value < 2200_00_00 && isDate(String(value)));
}

/** Every cell as text. */
function allTexts(sheet: Sheet, column: number): readonly string[] {
  const { texts, textRows } = sheet.cells[column];
  if (texts.length === sheet.rowCount) return texts;
  let next = 0;
  return Array.from({ length: sheet.rowCount }, (_, row) =>
    textRows[next] === row ? texts[next++] : sheet.cellText(row, column),
  );
}

type Content = Omit<Column, 'name' | 'kind' | 'group'>;

/** Whether a number with decimals is one like 1.234, whose mark could also stand between thousands. */
const couldBeThousands = (value: number, place: number): boolean =>
  place === 3 && Math.abs(value) >= 1 && Math.abs(value) < 1000;

function hasSureDecimals({ values, places }: Pick<Cells, 'values' | 'places'>): boolean {
  return places.some((place, row) => place > 0 && !couldBeThousands(values[row], place));
}

/** The first row like 1.234, if no other cell shows that its point marks decimals. */
export function pointOrThousands(column: Column): number | undefined {
  const row = column.places.findIndex((place) => place > 0);
  return row < 0 || hasSureDecimals(column) ? undefined : row;
}

/** The mark that a column's own cells prove, or else the file's. */
function columnMark(sheet: Sheet, cells: Cells): DecimalMark | undefined {
  return hasSureDecimals(cells) ? (sheet.decimal ?? 'point') : (provenMark(cells.texts) ?? sheet.decimal);
}

function readNumbers(sheet: Sheet, column: number, stated?: DecimalMark): Content {
  const cells = sheet.cells[column];
  const plainMark = sheet.decimal ?? 'point';
  const spelled = cells.texts.some((text) => text !== '' && !isMissingNumber(text));
  const decimal = stated ?? (spelled ? columnMark(sheet, cells) : sheet.decimal);
  const otherMark = decimal !== undefined && decimal !== plainMark;
  if (!spelled && !otherMark) {
    const { values, places, textRows } = cells;
    return { values, places, levels: [], blanks: textRows, unreadable: [], decimal };
  }
  const [values, places] = [cells.values.slice(), cells.places.slice()];
  const [blanks, unreadable]: number[][] = [[], []];
  let ambiguous: number | undefined;
  (otherMark ? allTexts(sheet, column) : cells.texts).forEach((text, index) => {
    const row = otherMark ? index : cells.textRows[index];
    const number = readNumber(text, decimal);
    if (!number) return void (isMissingNumber(text) ? blanks : unreadable).push(row);
    [values[row], places[row]] = [number.value, number.places];
    // Where commas separate cells, they hardly mark decimals too.
    if (number.mark === 'either' && !decimal && text.includes(',') && sheet.delimiter !== ',')
      ambiguous ??= row;
  });
  return { values, places, levels: [], blanks, unreadable, decimal, ambiguous };
}

/** The order under which more of the cells are dates. Dots are only written day first. */
function provenOrder(texts: readonly string[]): DateOrder | undefined {
  const open = [...new Set(texts.filter(needsOrder))];
  const failures = (order: DateOrder): number =>
    open.filter((text) => Number.isNaN(readDate(text, order))).length;
  const lead = failures('month-first') - failures('day-first');
  if (lead !== 0) return lead > 0 ? 'day-first' : 'month-first';
  return open.length > 0 && open.every((text) => /^\d+\.\s?\d+\./.test(text)) ? 'day-first' : undefined;
}

function readDates(texts: readonly string[], stated?: DateOrder): Content {
  const dateOrder = stated ?? provenOrder(texts);
  const values = new Float64Array(texts.length);
  const [blanks, unreadable]: number[][] = [[], []];
  let ambiguous: number | undefined;
  texts.forEach((text, row) => {
    values[row] = text === texts[row - 1] ? values[row - 1] : readDate(text, dateOrder);
    if (Number.isNaN(values[row])) (isMissingNumber(text) ? blanks : unreadable).push(row);
    else if (!dateOrder && ambiguous === undefined && needsOrder(text)) {
      if (readDate(text, 'month-first') !== values[row]) ambiguous = row;
    }
  });
  return {
    values,
    places: new Int16Array(texts.length),
    levels: [],
    blanks,
    unreadable,
    dateOrder,
    ambiguous,
  };
}

/** What two spellings of one level share. Case only tells apart short codes, such as genotypes Aa and AA. */
export function levelKey(text: string): string {
  if (/^-?(0|[1-9]\d{0,14})([.,]0+)$/.test(text)) return text.replace(/[.,]0+$/, '');
  const word = text.normalize('NFKC').replace(/(?<=\p{L})\.$/u, '');
  return word.length <= 2 && !/^no$/i.test(word) ? word : word.toLowerCase().replace(/\s+/g, ' ');
}

function readLevels(texts: readonly string[]): Content {
  const values = new Float64Array(texts.length);
  const levels: string[] = [];
  const blanks: number[] = [];
  const [byText, byKey] = [new Map<string, number>(), new Map<string, number>()];
  texts.forEach((text, row) => {
    let level = byText.get(text);
    if (level === undefined) {
      const key = levelKey(text);
      level = isMissing(text) ? NaN : (byKey.get(key) ?? levels.push(text) - 1);
      byKey.set(key, level);
      byText.set(text, level);
    }
    values[row] = level;
    if (Number.isNaN(level)) blanks.push(row);
  });
  return { values, places: new Int16Array(texts.length), levels, blanks, unreadable: [] };
}

/** Reads a column as `reading` says, or as its cells suggest. */
export function readColumn(sheet: Sheet, column: number, reading?: Reading): Column {
  const name = sheet.names[column];
  const kind = reading?.kind ?? inferKind(name, sheet.cells[column]);
  const content =
    kind === 'text'
      ? readLevels(allTexts(sheet, column))
      : kind === 'date'
        ? readDates(allTexts(sheet, column), reading?.dateOrder)
        : readNumbers(sheet, column, reading?.decimal);
  return { name, kind, group: sheet.groups?.[column], ...content };
}
