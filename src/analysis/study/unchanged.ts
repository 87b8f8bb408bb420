// Whether an edit left the known points as they were, which spares all work on them.
import type { Column } from '../../data/table.js';

type Numbers = Float64Array | Int16Array;

/** Stretches of rows that are consecutive in both versions: first row now, first row before, and length. */
function sharedRuns(rows: Int32Array, before: Int32Array): [number, number, number][] {
  const runs: [number, number, number][] = [];
  for (let start = 0, end = 1; start < rows.length; end++) {
    if (end < rows.length && rows[end] === rows[end - 1] + 1 && before[end] === before[end - 1] + 1) continue;
    runs.push([rows[start], before[start], end - start]);
    start = end;
  }
  return runs;
}

function bytesOf(
  { buffer, byteOffset, BYTES_PER_ELEMENT: size }: Numbers,
  first: number,
  length: number,
): Buffer {
  return Buffer.from(buffer, byteOffset + first * size, length * size);
}

/** Whether the known rows' features are what they were, wherever in the file the rows now stand. */
export function sameFeatures(
  columns: readonly Column[],
  rows: Int32Array,
  earlier: readonly Column[],
  before: Int32Array,
): boolean {
  if (earlier.length !== columns.length || before.length !== rows.length) return false;
  const runs = sharedRuns(rows, before);
  const same = (now: Numbers, then: Numbers): boolean =>
    runs.every(
      ([row, was, length]) =>
        (now === then && row === was) || bytesOf(now, row, length).equals(bytesOf(then, was, length)),
    );
  const sameLevels = (now: Column, then: Column): boolean =>
    rows.every((row, index) => now.levels[now.values[row]] === then.levels[then.values[before[index]]]);
  return columns.every((now, index) => {
    const then = earlier[index];
    if (now.name !== then.name || now.kind !== then.kind) return false;
    if (now.kind === 'text') return (now === then && same(now.values, then.values)) || sameLevels(now, then);
    return same(now.values, then.values) && same(now.places, then.places);
  });
}
