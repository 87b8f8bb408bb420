import Papa from 'papaparse';
import { post } from '../shell/host.js';
import type { Cell } from './table.js';

/** "runs.csv" and "fits.png" give "runs-fits.png". */
export function exportName(file: string, suffix: string): string {
  return `${file.replace(/^.*[\\/]|\.\w+$/g, '')}-${suffix}`;
}

export function saveText(name: string, content: string): void {
  post({ type: 'save', name, content, encoding: 'utf8' });
}

/** Text that a spreadsheet would run as a formula is written so that it stays text. */
export function saveCsv(name: string, rows: readonly (readonly Cell[])[]): void {
  const options = { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ };
  saveText(name, `${Papa.unparse(rows as Cell[][], options)}\n`);
}

export function copy(text: string): void {
  post({ type: 'copy', text });
}
