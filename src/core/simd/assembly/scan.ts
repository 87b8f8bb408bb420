// Reads the numbers of delimited text straight from its characters, with their written decimal places.
// It takes only regular lines, and stops at any other so that the caller can hand that one to a CSV parser.

const TAB = 9;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const PLUS = 43;
const MINUS = 45;
const ZERO = 48;

/** Every power of ten that a double holds exactly. */
const POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
]);

/** What `readNumber` found. The value is NaN unless it is sure to equal JavaScript's `Number(text)`. */
let value: f64 = 0;
let place: i32 = 0;

function charAt(at: usize): i32 {
  return load<u16>(at);
}

/** The upper half of a double's digits (Veltkamp), so that products of halves are exact. */
function upperHalf(x: f64): f64 {
  const spread = x * 134217729;
  return spread - (spread - x);
}

/** `digits / power` for more digits than a double holds, corrected by the exact remainder (Dekker). */
function longQuotient(digits: u64, power: f64): f64 {
  const high = <f64>(digits & ~(<u64>2047));
  const low = <f64>(digits & 2047);
  const guess = high / power;
  const g = upperHalf(guess);
  const p = upperHalf(power);
  const product = guess * power;
  const lost = g * p - product + g * (power - p) + (guess - g) * p + (guess - g) * (power - p);
  const correction = (high - product - lost + low) / power;
  // Near a tie between two doubles, the correction's own error could tip it.
  const margin = guess * 1e-24;
  const result = guess + (correction + margin);
  return result === guess + (correction - margin) ? result : NaN;
}

/** Reads a number at `at`, and gives the address after it. */
function readNumber(at: usize, point: i32): usize {
  const negative = charAt(at) === MINUS;
  at += (<usize>negative) << 1;
  const first = at;
  let digits: u64 = 0;
  let digit: u32;
  while ((digit = charAt(at) - ZERO) < 10) {
    digits = digits * 10 + digit;
    at += 2;
  }
  let count = (<i32>(at - first)) >> 1;
  let decimals = 0;
  let leadingZeros = 0;
  if (charAt(at) === point) {
    const fraction = (at += 2);
    if (digits === 0 && count < 2) {
      while (charAt(at) === ZERO) at += 2;
      leadingZeros = count + ((<i32>(at - fraction)) >> 1);
    }
    while ((digit = charAt(at) - ZERO) < 10) {
      digits = digits * 10 + digit;
      at += 2;
    }
    decimals = (<i32>(at - fraction)) >> 1;
    count += decimals;
  }
  value = NaN;
  if (count === 0 || count - leadingZeros > 19) return at;

  let exponent = 0;
  if ((charAt(at) | 32) === 101) {
    const sign = charAt(at + 2);
    const from = (at += sign === MINUS || sign === PLUS ? 4 : 2);
    for (; (digit = charAt(at) - ZERO) < 10; at += 2) exponent = exponent * 10 + digit;
    if (at === from || at - from > 6) return at;
    if (sign === MINUS) exponent = -exponent;
  }
  const shift = decimals - exponent;
  if (abs(shift) > 22) return at;
  const power = load<f64>(POWERS + ((<usize>abs(shift)) << 3));
  if (digits >> 53 === 0) value = shift < 0 ? <f64>(<i64>digits) * power : <f64>(<i64>digits) / power;
  else if (shift >= 0) value = longQuotient(digits, power);
  if (negative) value = -value;
  place = decimals === 0 && exponent >= 0 ? 0 : shift;
  return at;
}

/**
 * Scans whole lines of UTF-16 `text`, from character `from` to `to`, while they fit in `capacity` rows.
 * Cell (row, column) goes to `values` and `places` at `column * capacity + row`, and a row's bounds to `starts`
 * and `ends`, offset by `base`. A cell that it does not read is NaN, and is listed in `others` as column, row,
 * start and end. `counts` receives the numbers of rows and of others. Gives the character at which it stopped.
 */
export function scanRows(
  text: usize,
  from: i32,
  to: i32,
  base: i32,
  delimiter: i32,
  newline: i32,
  point: i32,
  width: i32,
  capacity: i32,
  values: usize,
  places: usize,
  starts: usize,
  ends: usize,
  others: usize,
  counts: usize,
): i32 {
  const aligned = delimiter === SPACE;
  const limit = text + ((<usize>to) << 1);
  let line = text + ((<usize>from) << 1);
  let rows = 0;
  let listed = 0;
  for (; line < limit && rows < capacity; rows++) {
    let at = line;
    let pending = listed;
    let column = 0;
    let filled = false;
    let next = 0;
    for (; column < width; column++) {
      const quoted = !aligned && charAt(at) === QUOTE;
      at += (<usize>quoted) << 1;
      while (charAt(at) === SPACE || (aligned && charAt(at) === TAB)) at += 2;
      const start = at;
      const afterNumber = readNumber(at, point);
      if (!quoted) at = afterNumber;
      // A line with no digit or letter to start a cell may be an empty row or a rule.
      filled =
        filled || !isNaN(value) || <u32>(charAt(start) - ZERO) < 10 || <u32>((charAt(start) | 32) - 97) < 26;
      for (; (next = charAt(at)) !== newline && next !== RETURN && next !== QUOTE; at += 2) {
        if (!quoted && (next === delimiter || (aligned && next === TAB))) break;
      }
      const cell = <usize>(column * capacity + rows);
      if (at === afterNumber && !isNaN(value)) {
        store<f64>(values + (cell << 3), value);
        store<i16>(places + (cell << 1), place);
      } else {
        if (aligned && at === start) break;
        // A line that starts with punctuation may be a comment.
        if (column === 0 && at !== start && afterNumber === start && charAt(start) < ZERO) break;
        store<f64>(values + (cell << 3), NaN);
        store<i16>(places + (cell << 1), 0);
        const entry = others + ((<usize>pending) << 4);
        pending++;
        store<i32>(entry, column);
        store<i32>(entry, rows, 4);
        store<i32>(entry, base + ((<i32>(start - text)) >> 1), 8);
        store<i32>(entry, base + ((<i32>(at - text)) >> 1), 12);
      }
      if (quoted !== (next === QUOTE)) break;
      if (quoted) next = charAt((at += 2));
      if (column === width - 1) continue;
      if (next !== delimiter && !(aligned && next === TAB)) break;
      at += 2;
    }
    if (aligned) while (next === SPACE || next === TAB) next = charAt((at += 2));
    const end = at;
    if (next === RETURN && newline !== RETURN) next = charAt((at += 2));
    if (column < width || next !== newline || !filled) break;
    store<i32>(starts + ((<usize>rows) << 2), base + ((<i32>(line - text)) >> 1));
    store<i32>(ends + ((<usize>rows) << 2), base + ((<i32>(end - text)) >> 1));
    listed = pending;
    line = at + 2;
  }
  store<i32>(counts, rows);
  store<i32>(counts, listed, 4);
  return (<i32>(line - text)) >> 1;
}
