import { formatNumber } from '../core/format.js';

export type Cell = string | number | null | undefined;

/** Aligned columns for a terminal. Numbers get four digits and stand to the right; no value is a dash. */
export function textTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const show = (cell: Cell): string => (typeof cell === 'number' ? formatNumber(cell, 4) : (cell ?? '-'));
  const lines = [header, ...rows].map((row) => row.map((cell) => show(cell).replace(/\s/g, ' ')));
  const pads = header.map((_, column) => {
    const width = lines.reduce((widest, line) => Math.max(widest, line[column].length), 0);
    const numeric = rows.some((row) => typeof row[column] === 'number');
    return (text: string): string => (numeric ? text.padStart(width) : text.padEnd(width));
  });
  return lines
    .map((line) =>
      line
        .map((text, column) => pads[column](text))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
