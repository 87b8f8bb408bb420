// The fast way through delimited text: regular lines go to a kernel, a window of text at a time.
import { kernels } from '../core/simd/generated/scan.js';
import { setCell, type Cells } from './cells.js';
import type { Layout } from './layout.js';

/** Small enough to stay in the processor's cache. */
const WINDOW = { chars: 65_536, cells: 16_384, leastRows: 32, charsPerCell: 32 };

export interface Scanner {
  /** Scans from an offset, and stops at the first line that is not regular, if not before. */
  scan(from: number): { readonly rows: number; readonly next: number };
  /** Copies the rows of the last scan to `row` and on. */
  copyTo(row: number, starts: Int32Array, ends: Int32Array, cells: readonly Cells[]): void;
}

/** A scanner for the text before offset `to`. */
export function createScanner(
  text: string,
  to: number,
  { names, delimiter, newline, decimal, headerLine }: Layout,
): Scanner {
  const width = names.length;
  const capacity = Math.max(WINDOW.leastRows, Math.floor(WINDOW.cells / width));
  const size = Math.max(WINDOW.chars, width * WINDOW.leastRows * WINDOW.charsPerCell);
  const arena = kernels({
    chars: [Int16Array, size],
    values: [Float64Array, capacity * width],
    places: [Int16Array, capacity * width],
    starts: [Int32Array, capacity],
    ends: [Int32Array, capacity],
    others: [Int32Array, 4 * capacity * width],
    counts: [Int32Array, 2],
  });
  const { chars, values, places, others, counts } = arena;
  const bytes = Buffer.from(chars.buffer, chars.byteOffset, chars.byteLength);
  const marks = [delimiter, newline, decimal === 'comma' ? ',' : '.'].map((mark) => mark.charCodeAt(0));
  let [base, limit] = [0, 0];

  return {
    scan(from) {
      if (from >= limit) {
        const ahead = text.slice(from, Math.min(to, from + size));
        const [window] = headerLine ? ahead.split(headerLine, 1) : [ahead];
        bytes.write(window, 'utf16le');
        [base, limit] = [from, from + window.lastIndexOf(newline) + 1];
      }
      const end = delimiter.length === 1 ? limit - base : 0;
      const next =
        base +
        arena.kernels.scanRows(
          chars.byteOffset,
          from - base,
          end,
          base,
          marks[0],
          marks[1],
          marks[2],
          width,
          capacity,
          values.byteOffset,
          places.byteOffset,
          arena.starts.byteOffset,
          arena.ends.byteOffset,
          others.byteOffset,
          counts.byteOffset,
        );
      return { rows: counts[0], next };
    },
    copyTo(row, starts, ends, cells) {
      const [rows, listed] = counts;
      starts.set(arena.starts.subarray(0, rows), row);
      ends.set(arena.ends.subarray(0, rows), row);
      cells.forEach((column, index) => {
        column.values.set(values.subarray(index * capacity, index * capacity + rows), row);
        column.places.set(places.subarray(index * capacity, index * capacity + rows), row);
      });
      for (let at = 0; at < 4 * listed; at += 4) {
        setCell(
          cells[others[at]],
          row + others[at + 1],
          text.slice(others[at + 2], others[at + 3]).trim(),
          decimal,
        );
      }
    },
  };
}
