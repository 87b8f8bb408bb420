// After an edit, reads only the rows that it touched, and splices them in among the others.
import { bisectLeft } from 'd3-array';
import { createCells, type Body, type Cells } from './cells.js';
import { readBody } from './delimited.js';
import { rereadJsonRow, type JsonLayout } from './json.js';
import type { Layout } from './layout.js';
import type { Problem } from './table.js';

/** Comparing slices runs at the speed of memory, where a loop over characters would not. */
function sharedLength(most: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 1 << 16; step >= 1; step >>= 4) {
    while (length + step <= most && same(length, length + step)) length += step;
  }
  return length;
}

/** The stretch of `before` that an edit replaced, and how much longer it made the text. */
export function changeBetween(before: string, after: string): { start: number; end: number; growth: number } {
  const shorter = Math.min(before.length, after.length);
  const start = sharedLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const tail = sharedLength(
    shorter - start,
    (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to),
  );
  return { start, end: before.length - tail, growth: after.length - before.length };
}

type Numbers = Float64Array | Int16Array | Int32Array;

function spliceInto<T extends Numbers>(into: T, old: T, first: number, last: number, piece: T): T {
  into.set(old.subarray(0, first));
  into.set(piece, first);
  into.set(old.subarray(last), first + piece.length);
  return into;
}

/** Gives the very same object if nothing changed, which spares all later work on that column. */
function spliceCells(old: Cells, first: number, last: number, piece: Cells): Cells {
  const [from, to] = [bisectLeft(old.textRows, first), bisectLeft(old.textRows, last)];
  const added = piece.values.length - (last - first);
  const same =
    added === 0 &&
    piece.values.every(
      (value, row) =>
        Object.is(value, old.values[first + row]) && piece.places[row] === old.places[first + row],
    ) &&
    piece.texts.every((text, index) => text === old.texts[from + index]);
  if (same) return old;
  const { values, places } = createCells(old.values.length + added);
  return {
    values: spliceInto(values, old.values, first, last, piece.values),
    places: spliceInto(places, old.places, first, last, piece.places),
    // Copies, since a slice would keep this version's whole text alive for as long as the cell lasts.
    texts: old.texts.slice(0, from).concat(structuredClone(piece.texts), old.texts.slice(to)),
    textRows: old.textRows.slice(0, from).concat(
      piece.textRows.map((row) => first + row),
      old.textRows.slice(to).map((row) => row + added),
    ),
  };
}

/** Replaces rows `first` up to `last`. */
function spliceBody(old: Body, first: number, last: number, piece: Body, growth: number): Body {
  const added = piece.starts.length - (last - first);
  const offsets = (earlier: Int32Array, read: Int32Array): Int32Array => {
    const all = spliceInto(new Int32Array(earlier.length + added), earlier, first, last, read);
    for (let row = last + added; row < all.length; row++) all[row] += growth;
    return all;
  };
  const moved = (problem: Problem, rows: number, chars: number): Problem => ({
    ...problem,
    row: (problem.row ?? 0) + rows,
    span: { start: problem.span.start + chars, end: problem.span.end + chars },
  });
  return {
    starts: offsets(old.starts, piece.starts),
    ends: offsets(old.ends, piece.ends),
    cells: old.cells.map((cells, column) => spliceCells(cells, first, last, piece.cells[column])),
    problems: [
      ...old.problems.filter(({ row = 0 }) => row < first),
      ...piece.problems.map((problem) => moved(problem, first, 0)),
      ...old.problems.filter(({ row = 0 }) => row >= last).map((problem) => moved(problem, added, growth)),
    ],
  };
}

/** Undefined when the edit reaches too far to be spliced in. Both texts have this layout. */
export function rereadDelimited(before: string, old: Body, after: string, layout: Layout): Body | undefined {
  const { start, end, growth } = changeBetween(before, after);
  // A quote left open further up may close within the edit.
  const open = old.problems.find(({ code }) => code === 'open-quote')?.row ?? Infinity;
  const first = Math.min(open, bisectLeft(old.starts, start + 1) - 1);
  if (first < 0) return undefined;
  const last = bisectLeft(old.starts, end + 1);
  const to = last < old.starts.length ? old.starts[last] + growth : after.length - layout.footer;
  const piece = readBody(after, layout, old.starts[first], to);
  return Math.min(piece.next, after.length) === to ? spliceBody(old, first, last, piece, growth) : undefined;
}

/** Undefined unless the edit changed nothing but values within one row of a sound file. */
export function rereadJson(before: string, old: Body, after: string, layout: JsonLayout): Body | undefined {
  const { start, end, growth } = changeBetween(before, after);
  const row = bisectLeft(old.starts, start) - 1;
  const sound = !layout.byColumn && old.problems.length === 0;
  if (
    !sound ||
    row < 1 ||
    end >= old.ends[row] ||
    layout.headerSpan.start > start ||
    /[\r\n/]/.test(after.slice(start, end + growth))
  )
    return undefined;
  const span = { start: old.starts[row], end: old.ends[row] };
  const piece = rereadJsonRow(after, { ...span, end: span.end + growth }, before, span, layout);
  return piece && spliceBody(old, row, row + 1, piece, growth);
}
