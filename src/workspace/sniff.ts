// The light tests that decide whether a document is worth starting the server for. The extension host runs them.
import { dirname, join, relative, resolve } from 'node:path';

/** Of the files that may hold a table. */
export const DATA_EXTENSIONS = ['csv', 'tsv', 'tab', 'psv', 'dat', 'txt', 'json', 'jsonl', 'ndjson'];
export const DATA_FILE = new RegExp(`\\.(${DATA_EXTENSIONS.join('|')})$`, 'i');
export const CONFIG_NAME = 'polate.json';

const TOOL_FILE =
  /(^|[\\/])(package(-lock)?|[jt]sconfig[^\\/]*|composer|settings|launch|tasks|manifest|polate|\.[^\\/]*)\.json$/i;
/** A long text is judged by this many evenly spaced stretches, the first and last at its ends. */
const SAMPLE = { stretches: 8, chars: 30_000 };
/** Searching more than this for one blank would hold up the editor, so a longer table is assumed to have one. */
const MOST_SEARCHED = 5_000_000;
const BLANK_CELL = /[,;|\t](\?|NA|NaN|null|"")?[,;|\t\r\n]|\n[,;|\t]/;
const SPLIT = /\btrain(ing)?\b/i;
const MISSING = /^(|[-?.–—]|n\/?a|nan|null|none|<na>|#n\/a)$/i;
const NUMBER = /^[-−+(\p{Sc} ]{0,3}\.?\d[\d.,:/'\sTZeE+-]*[ %)\p{Sc}]{0,2}$/u;

/** Whole lines only. */
function sampleOf(text: string): string[] {
  const { stretches, chars } = SAMPLE;
  if (text.length <= stretches * chars) return [text];
  return Array.from({ length: stretches }, (_, index) => {
    const start = Math.round((index * (text.length - chars)) / (stretches - 1));
    const stretch = text.slice(start, start + chars);
    const end = index === stretches - 1 ? chars : stretch.lastIndexOf('\n');
    return stretch.slice(index === 0 ? 0 : stretch.indexOf('\n') + 1, end < 0 ? chars : end);
  });
}

function couldBeJsonStudy(stretches: readonly string[], blankElsewhere: () => boolean): boolean {
  const sample = stretches.join('\n');
  const numbers = sample.match(/[:,[]\s*"?-?\d[\d.eE+-]*"?(?=\s*[,\]}])/g)?.length ?? 0;
  if (numbers < 3 || !/\}[\s,]*\{|\][\s,]*[["]|"\d+"\s*:/.test(sample)) return false;
  if (/[:,[]\s*(null|NaN|"(\??|NA)")\s*[,\]}]/.test(sample) || SPLIT.test(sample)) return true;
  // A record that lacks its target is shorter than the others.
  const records = stretches.flatMap(
    (stretch) => stretch.match(/\}[\s,]*[{"]/.test(stretch) ? /\{[^{}]*\}/g : /\[[^[\]]*\]/g) ?? [],
  );
  return (
    new Set(records.map((record) => record.split(record[0] === '{' ? /"\s*:/ : ',').length)).size > 1 ||
    blankElsewhere()
  );
}

function couldBeDelimitedStudy(sample: string, blankElsewhere: () => boolean): boolean {
  const lines = sample
    .replace(/"([^"]*)"/g, (_, cell: string) => cell.replace(/[,;|\t\r\n]/g, ' '))
    .split(/[\r\n]+/)
    .filter((line) => /[^\s,;|]/.test(line) && !line.startsWith('#'));
  const separator = ['\t', ';', '|', ','].find(
    (mark) => lines.filter((line) => line.includes(mark)).length > lines.length / 2,
  );
  const rows = lines
    .map((line) => (separator ? line.split(separator) : line.trim().split(/\s+/)))
    .filter((cells) => cells.slice(0, 50).some((cell) => NUMBER.test(cell.trim())));
  if (rows.length < 3 || rows.length < lines.length / 2) return false;
  const hasGap = (cells: string[]): boolean =>
    cells.length !== rows[0].length || cells.some((cell) => MISSING.test(cell.trim()));
  return rows.some(hasGap) || SPLIT.test(sample) || blankElsewhere();
}

/** Whether a text looks like a table of numbers with queries in it. A false yes only starts a silent server. */
export function couldBeStudy(name: string, text: string): boolean {
  if (TOOL_FILE.test(name)) return false;
  const stretches = sampleOf(text);
  const search = (pattern: RegExp) => () =>
    stretches.length > 1 && (text.length > MOST_SEARCHED || pattern.test(text));
  return /^\s*(\/\/.*\n\s*)*(\{\s*"|\[\s*[[{"])/.test(stretches[0])
    ? couldBeJsonStudy(stretches, search(/null|NaN/))
    : couldBeDelimitedStudy(stretches.join('\n'), search(BLANK_CELL));
}

/** Whether the text of a polate.json may name a file, by its name or by a glob. */
export function couldList(config: string, path: string): boolean {
  const name = path.split(/[\\/]/).at(-1) ?? '';
  return config.includes(`${name}"`) || (DATA_FILE.test(name) && /"queries"\s*:\s*"[^"]*[*?{[]/.test(config));
}

/** Everywhere that a polate.json about this file could be, nearest first. */
export function configPaths(path: string, root?: string): string[] {
  const folder = dirname(resolve(path));
  const top = folder === dirname(folder) || (root !== undefined && relative(root, folder) === '');
  return [join(folder, CONFIG_NAME), ...(top ? [] : configPaths(folder, root))];
}
