// Numbers as people and spreadsheets write them.
import type { DecimalMark } from './table.js';

export interface WrittenNumber {
  readonly value: number;
  /** See `Column.places`. */
  readonly places: number;
  /** The decimal mark that the spelling proves, or `either` for 1,234 and 1.234. */
  readonly mark?: DecimalMark | 'either';
}

/** Missing in a column of any kind. */
const MISSING = /^(|\?|n\/?a|n\.a\.?|nan|nat|null|<na>|\\N|#(n\/a|nv|null!|div\/0!|value!|num!|ref!))$/i;
/** Missing among numbers and dates, but fair names for the level of a category. */
const NO_NUMBER = /^([-–—.]+|none|nil|missing|unknown|undefined|n\.?d\.?|tbd|\?+|\((blank|null)\))$/i;

export const isMissing = (text: string): boolean => MISSING.test(text);
export const isMissingNumber = (text: string): boolean => MISSING.test(text) || NO_NUMBER.test(text);

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł)`;
const LONGEST = 400;
/** Rules out most words without the cost of compiling the patterns below. */
const WORD = /^(?!kr|z\u0142)[a-z_]/;
const FULL_WIDTH = /[\uFF01-\uFF5E]+/g;
const SIGN = '[-+−–]';
const NUMBER = new RegExp(
  String.raw`^'?(${SIGN}?)\s*(?:${CURRENCY}\s*)?(${SIGN}?)([\d.,](?:[\d.,'’\s]*[\d.,])?)` +
    String.raw`(?:[eED](${SIGN}?\d{1,4}))?\s*(?:%|${CURRENCY})?(-?)$`,
  'u',
);
/** A negative amount in accounts: (12.50) or $(12.50). */
const BRACKETED = /^(\p{Sc}?)\s*\((.+)\)$/u;
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;
/** Whole digits, in thousands or in lakhs, then decimals. */
const DIGITS = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d+))?$/,
};

/** Reads a number in any usual spelling. `decimal` matters only where the text could mean two things. */
export function readNumber(written: string, decimal: DecimalMark = 'point'): WrittenNumber | undefined {
  if (written.length > LONGEST || WORD.test(written)) return undefined;
  const text = written.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
  const bracketed = BRACKETED.exec(text);
  const parts = NUMBER.exec(bracketed ? `-${bracketed[1]}${bracketed[2]}` : text);
  if (!parts) return undefined;
  const [, before, after, digits, power = '0', trailing] = parts;
  const sign = before + after + trailing;
  const either = EITHER.test(digits);
  const mark = either ? decimal : DIGITS.point.test(digits) ? 'point' : 'comma';
  const [, whole = '', fraction = ''] = DIGITS[mark].exec(digits) ?? [];
  if (sign.length > 1 || whole + fraction === '') return undefined;
  const exponent = Number(power.replace(/[−–]/, '-'));
  const size = Number(`${whole.replace(/\D/g, '')}.${fraction}e${exponent}`);
  if (size === Infinity) return undefined;
  return {
    value: sign === '' || sign === '+' ? size : -size,
    places: fraction === '' && exponent >= 0 ? 0 : fraction.length - exponent,
    mark: either ? 'either' : /[.,]/.test(digits) ? mark : undefined,
  };
}

/** The decimal mark that most of these spellings prove, if any does. */
export function provenMark(texts: Iterable<string>): DecimalMark | undefined {
  let lead = 0;
  for (const text of texts) {
    const mark = readNumber(text)?.mark;
    lead += mark === 'point' ? 1 : mark === 'comma' ? -1 : 0;
  }
  return lead === 0 ? undefined : lead > 0 ? 'point' : 'comma';
}
