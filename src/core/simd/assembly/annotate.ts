// Writes the lines of the annotated table. Each function writes at `out`, and returns where it ended.

const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const EXPONENT = 101;

/** Copies UTF-16 text if it is just `cells` bare numbers, which is safe CSV as it stands. Otherwise returns 0. */
export function copyNumbers(out: usize, text: usize, length: i32, cells: i32): usize {
  let before = COMMA;
  for (const end = text + 2 * length; text < end; text += 2, out++) {
    const code = i32(load<u16>(text));
    const digit = u32(code - ZERO) < 10;
    if (!digit && code !== POINT) {
      if (code === COMMA) cells--;
      else if (code === MINUS ? before !== COMMA && before !== EXPONENT : code !== EXPONENT || before < ZERO)
        return 0;
    }
    store<u8>(out, (before = code));
  }
  return cells === 1 ? out : 0;
}

/** `label` holds its length in its first byte. */
export function writeLabel(out: usize, label: usize): usize {
  const length = load<u8>(label);
  for (let at: usize = 0; at < length; at += 16) v128.store(out + at, v128.load(label + at, 1));
  return out + length;
}

export function writeMeasures(
  out: usize,
  distance: f64,
  offSubspace: f64,
  percentile: f64,
  row: i32,
  nearest: f64,
): usize {
  out = put(writeBrief(out, distance), COMMA);
  out = put(writeBrief(out, offSubspace), COMMA);
  out = put(writeBrief(out, percentile), COMMA);
  out = put(writeWhole(out, row, 0), COMMA);
  return put(writeBrief(out, nearest), 10);
}

function put(out: usize, code: i32): usize {
  store<u8>(out, code);
  return out + 1;
}

/** Puts a point before the last `decimals` digits. */
function writeWhole(out: usize, value: u32, decimals: i32): usize {
  let digits = 1;
  for (let rest = value / 10; rest > 0 || digits <= decimals; rest /= 10) digits++;
  const end = out + digits + i32(decimals > 0);
  for (let at = end, place = 1; at > out; place++, value /= 10) {
    store<u8>(--at, ZERO + (value % 10));
    if (place === decimals) store<u8>(--at, POINT);
  }
  return end;
}

/** Four significant digits of a finite number from 0 up. NaN is left blank. */
function writeBrief(out: usize, value: f64): usize {
  if (!(value > 0)) return value === 0 ? put(out, ZERO) : out;
  let decimals = 0;
  for (; value < 1e3; decimals++) value *= 10;
  for (; value >= 1e4; decimals--) value /= 10;
  let rounded = u32(value + 0.5);
  for (; decimals > 0 && rounded % 10 === 0; decimals--) rounded /= 10;
  if (decimals >= 0) return writeWhole(out, rounded, decimals);
  return writeWhole(put(writeWhole(out, rounded, 3), EXPONENT), 3 - decimals, 0);
}
