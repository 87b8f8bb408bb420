// Dates and times as days since 1970. A time without a zone is taken as UTC, so results are the same anywhere.
import { utcFormat, utcParse } from 'd3-time-format';
import type { DateOrder } from './table.js';

const DAY_MS = 86_400_000;
const LONGEST = 64;

const TIME =
  /(?:^|[T_]|(?<=\d{4}):|,?\s+(?:at\s+)?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
/** Rarer spellings, each with the way to write it as a usual one. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^(\d{8}T\d\d)(\d\d)(\d\d)/, '$1:$2:$3'], // 20240315T143000
  [/(\dT\d\d)(Z?)$/, '$1:00$2'], // 2024-03-15T14
  [/(?<=^|\s)(\d\d?) ?([ap]m)$/i, '$1:00 $2'], // 2 PM
  [/^(.+) (\d\d:\d\d:\d\d)(?: UTC| GMT)? (\d{4})$/, '$1 $3 $2'], // Fri Mar 15 14:30:00 2024
  [/^(\d{4}):(\d\d):(\d\d) /, '$1-$2-$3 '], // Exif
  [/^(\d{4})年(\d\d?)月(\d\d?)日/, '$1-$2-$3'],
  [/^(\d{4})M(\d\d)$/, '$1-$2'], // 2024M03
  [/^([1-4])Q ?(\d{4})$/, '$2Q$1'],
];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const MONTH =
  /\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)\b/;

/** Spellings, once every separator is a space. A second layout is the month-first one. */
const LAYOUTS: readonly (readonly [RegExp, string, string?])[] = [
  [/^\d{4} \d\d? \d\d?$/, '%Y %m %d'],
  [/^\d\d? \d\d? \d{4}$/, '%d %m %Y', '%m %d %Y'],
  [/^\d\d? \d\d? \d\d$/, '%d %m %y', '%m %d %y'],
  [/^(\d{4} \d\d|(19|20)\d\d \d)$/, '%Y %m'],
  [/^\d\d? \d{4}$/, '%m %Y'],
  [/^\d{8}$/, '%Y%m%d'],
  [/^\d\d? [a-z]{3} \d{4}$/, '%d %b %Y'],
  [/^\d\d? [a-z]{3} \d\d$/, '%d %b %y'],
  [/^[a-z]{3} \d\d? \d{4}$/, '%b %d %Y'],
  [/^\d{4} [a-z]{3} \d\d?$/, '%Y %b %d'],
  [/^[a-z]{3} \d{4}$/, '%b %Y'],
  [/^[a-z]{3} \d\d$/, '%b %y'],
  [/^\d{4} [a-z]{3}$/, '%Y %b'],
  [/^\d{4} q \d$/, '%Y q %q'],
  [/^q \d \d{4}$/, 'q %q %Y'],
  [/^\d{4} w \d\d$/, '%G w %V'],
];

const readers = new Map<string, (text: string) => number>();

function readerOf(layout: string): (text: string) => number {
  const [parse, format] = [utcParse(layout), utcFormat(layout)];
  const unpadded = (text: string): string => text.toLowerCase().replace(/\b0/g, '');
  const reader = (text: string): number => {
    const date = parse(text);
    // Parsing alone would roll 31 February over into March.
    return date && unpadded(format(date)) === unpadded(text) ? date.getTime() : NaN;
  };
  readers.set(layout, reader);
  return reader;
}

function spelling(text: string, order: DateOrder): { words: string; layout?: string } {
  const words = text
    .replace(WEEKDAY, '')
    .toLowerCase()
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .replace(/[-/.,\s]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/g, ' ')
    .replace(MONTH, (month) => month.slice(0, 3));
  const [, layout, monthFirst = layout] = LAYOUTS.find(([shape]) => shape.test(words)) ?? [];
  return { words, layout: order === 'month-first' ? monthFirst : layout };
}

/** Days repeat within a column, and from one edit to the next. */
const knownDays = new Map<string, number>();
const MOST_KNOWN_DAYS = 100_000;

function readDay(text: string, order: DateOrder): number {
  const key = order + text;
  let day = knownDays.get(key);
  if (day === undefined) {
    const { words, layout } = spelling(text, order);
    day = layout ? (readers.get(layout) ?? readerOf(layout))(words) : NaN;
    if (knownDays.size >= MOST_KNOWN_DAYS) knownDays.clear();
    knownDays.set(key, day);
  }
  return day;
}

function readTime([, hour, minute, second = '0', half, sign, zoneHour, zoneMinute]: RegExpExecArray): number {
  const seconds = Number(second.replace(',', '.'));
  if (Number(minute) > 59 || seconds >= 61 || (half && Number(hour) > 12)) return NaN;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const zone = sign ? Number(`${sign}1`) * (Number(zoneHour) * 60 + Number(zoneMinute ?? 0)) : 0;
  return ((hours * 60 + Number(minute) - zone) * 60 + seconds) * 1000;
}

/** Days since 1970, or NaN. A time alone falls on day 0. */
export function readDate(text: string, order: DateOrder = 'day-first'): number {
  if (text.length > LONGEST || !/\d\d|\d ?[ap]m$/i.test(text)) return NaN;
  const days = readUsual(text, order);
  if (!Number.isNaN(days)) return days;
  const respelling = RESPELLINGS.find(([shape]) => shape.test(text));
  return respelling ? readUsual(text.replace(...respelling), order) : NaN;
}

function readUsual(text: string, order: DateOrder): number {
  const time = TIME.exec(text);
  if (!time) return readDay(text, order) / DAY_MS;
  return ((time.index === 0 ? 0 : readDay(text.slice(0, time.index), order)) + readTime(time)) / DAY_MS;
}

export function isDate(text: string): boolean {
  return !Number.isNaN(readDate(text)) || !Number.isNaN(readDate(text, 'month-first'));
}

/** Whether the day and month could stand in either order, going by the spelling alone. */
export function needsOrder(text: string): boolean {
  return /^(?:[a-z]+\.?,?\s+)?\d\d?[-/. ]+\d\d?[-/. ]+\d\d/i.test(text);
}

/** ISO 8601, no longer than it needs to be: 2024-03-01, or 2024-03-01 14:30. */
export function formatDate(days: number): string {
  const date = new Date(Math.round(days * DAY_MS));
  if (Number.isNaN(date.getTime())) return String(days);
  return date
    .toISOString()
    .replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, '')
    .replace('T', ' ');
}

/** Writes a date the way that `example` is written, or in ISO 8601 where that would lose something. */
export function formatDateLike(days: number, example: string, order: DateOrder = 'day-first'): string {
  const iso = formatDate(days);
  const time = TIME.exec(example);
  const day = example.slice(0, time?.index);
  const fields = spelling(day, order).layout?.split(' ') ?? [];
  const layout = day.replace(/\d+|[a-z]+/gi, (word) => {
    const field = fields.shift() ?? '';
    if (!field.startsWith('%')) return word;
    return word.length === 1 ? field.replace('%', '%-') : field === '%b' && word.length > 3 ? '%B' : field;
  });
  const clock = iso.split(' ')[1] ?? (time ? '00:00' : '');
  const gap = !clock || !day ? '' : time?.[0].startsWith('T') ? 'T' : ' ';
  const written = utcFormat(layout)(new Date(Math.round(days * DAY_MS))) + gap + clock;
  return readDate(written, order) === readDate(iso) ? written : iso;
}
