import { bisectLeft, least, range } from 'd3-array';
import { call, number, times, type Formula } from './formula.js';

/** A positive number that is short to write, such as 3/2 or 1/sqrt(2*pi). An absent side is 1. */
export interface RoundNumber {
  readonly value: number;
  /** What it takes to single it out among the constants of formulas. */
  readonly bits: number;
  readonly above?: Formula;
  readonly below?: Formula;
}

const BITS_PER_DIGIT = Math.log2(10);
/** A decimal with more significant digits than this is no rounder than any other number. */
const MAX_DIGITS = 6;
const SHORT_DECIMAL_BITS = 16;
/** Dividing by these gives a decimal with no end. */
const ENDLESS_DIVISORS = [3, 7, 9];
/** As shares of a number: a gap that is only floating point, and a reach that singles out few numbers. */
const [SAME, PRECISE] = [1e-12, 1e-5];

const wholeBits = (n: number): number => 2.3 * Math.log2(n);
const whole = (n: number): Formula | undefined => (n === 1 ? undefined : number(n));
const timesPi = (n: number): Formula => (n === 1 ? number(Math.PI) : times(number(n), number(Math.PI)));
const coprime = (a: number, b: number): boolean => (b === 0 ? a === 1 : coprime(b, a % b));

function fractions(p: number, q: number): RoundNumber[] {
  const bits = 1 + wholeBits(p) + wholeBits(q);
  const found: RoundNumber[] = [
    { value: p / q, bits, above: whole(p), below: whole(q) },
    { value: (p * Math.PI) / q, bits: bits + 4, above: timesPi(p), below: whole(q) },
    { value: p / (q * Math.PI), bits: bits + 5, above: whole(p), below: timesPi(q) },
  ];
  if (q > 1 || p > 3) return found;
  const roots = [
    p > 1 ? [{ value: p, formula: number(p) }] : [],
    { value: p * Math.PI, formula: timesPi(p) },
  ].flat();
  return found.concat(
    roots.flatMap(({ value, formula }) => [
      { value: Math.sqrt(value), bits: bits + 7, above: call('sqrt', formula) },
      { value: 1 / Math.sqrt(value), bits: bits + 7, below: call('sqrt', formula) },
    ]),
  );
}

const NAMED = range(1, 13)
  .flatMap((p) => range(1, 13).flatMap((q) => (coprime(p, q) ? fractions(p, q) : [])))
  .filter(({ bits, below }) => bits < 11 || (!below && bits < 12))
  .sort((a, b) => a.value - b.value);
const NAMED_VALUES = NAMED.map(({ value }) => value);

/** The decimal of fewest digits within `reach` of a positive number. */
function shortestDecimal(size: number, reach: number): RoundNumber | undefined {
  const exponent = Math.floor(Math.log10(size));
  for (let digits = 1, unit = 10 ** exponent; digits <= MAX_DIGITS; digits++, unit /= 10) {
    if (Math.abs(Math.round(size / unit) * unit - size) > reach) continue;
    const value = Number(size.toPrecision(digits));
    const bits = 5 + digits * BITS_PER_DIGIT + Math.log2(1 + Math.abs(exponent));
    return { value, bits, above: number(value) };
  }
  return undefined;
}

/** A decimal within `reach`, or else the inverse of one, as a rate is of a time, or a third of one. */
function decimalForm(size: number, reach: number): RoundNumber | undefined {
  const forms = [shortestDecimal(size, reach)];
  if (forms[0] && forms[0].bits < SHORT_DECIMAL_BITS) return forms[0];
  const inverse = shortestDecimal(1 / size, reach / size ** 2);
  if (inverse) forms.push({ value: 1 / inverse.value, bits: inverse.bits + 2, below: inverse.above });
  for (const divisor of ENDLESS_DIVISORS) {
    const part = shortestDecimal(size * divisor, reach * divisor);
    if (part)
      forms.push({
        ...part,
        value: part.value / divisor,
        bits: part.bits + 3 + wholeBits(divisor),
        below: number(divisor),
      });
  }
  return least(forms, (form) => form?.bits ?? Infinity);
}

/** The round numbers within `reach` of a positive number. */
export function roundNumbersNear(size: number, reach: number): RoundNumber[] {
  const near = NAMED.slice(bisectLeft(NAMED_VALUES, size - reach), bisectLeft(NAMED_VALUES, size + reach));
  // With noise, one of the many longer forms is always in reach, and would only be luck.
  const decimal = (reach < PRECISE * size ? decimalForm : shortestDecimal)(size, reach);
  return decimal ? [...near, decimal] : near;
}

/** The shortest way to write a positive number, if it is round. */
export function asRound(size: number): RoundNumber | undefined {
  const named = NAMED[bisectLeft(NAMED_VALUES, size * (1 - SAME))];
  return named?.value <= size * (1 + SAME) ? named : decimalForm(size, size * SAME);
}
