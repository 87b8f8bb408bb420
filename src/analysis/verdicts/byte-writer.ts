const DIGITS = 4;
const ZERO = 48;
const POINT = 46;
const encoder = new TextEncoder();

/** Builds UTF-8 text out of many small pieces. Joining strings would spend five times as long collecting garbage. */
export class ByteWriter {
  private bytes: Uint8Array;
  private end = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
  }

  get written(): Uint8Array {
    return this.bytes.subarray(0, this.end);
  }

  /** Makes sure that `size` more bytes fit. No other method checks. */
  reserve(size: number): void {
    if (this.end + size <= this.bytes.length) return;
    const { written } = this;
    this.bytes = new Uint8Array(2 * (this.end + size));
    this.bytes.set(written);
  }

  /** Takes up to three bytes for each character. */
  text(text: string): void {
    const { bytes, end } = this;
    let all = 0;
    for (let i = 0; i < text.length; i++) all |= bytes[end + i] = text.charCodeAt(i);
    this.end += all < 128 ? text.length : encoder.encodeInto(text, bytes.subarray(end)).written;
  }

  byte(code: number): void {
    this.bytes[this.end++] = code;
  }

  /** A whole number from 0 up, with a point before its last `decimals` digits. */
  whole(value: number, decimals = 0): void {
    const { bytes } = this;
    let digits = 1;
    for (let power = 10; power <= value || digits <= decimals; power *= 10) digits++;
    let at = (this.end += digits + (decimals > 0 ? 1 : 0));
    for (let place = 1; place <= digits; place++) {
      const rest = (value / 10) | 0;
      bytes[--at] = ZERO + value - 10 * rest;
      if (place === decimals) bytes[--at] = POINT;
      value = rest;
    }
  }

  /** A number from 0 up, to four significant digits. NaN is left blank. */
  brief(value: number): void {
    if (value === 0) return this.byte(ZERO);
    if (!(value >= 1e-9 && value < 1e9))
      return this.text(Number.isNaN(value) ? '' : value.toExponential(DIGITS - 1));
    let decimals = 0;
    for (; value < 10 ** (DIGITS - 1); decimals++) value *= 10;
    let rounded = Math.round(value) | 0;
    for (; decimals > 0 && rounded % 10 === 0; decimals--) rounded = (rounded / 10) | 0;
    this.whole(rounded, decimals);
  }
}
