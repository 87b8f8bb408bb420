// The light test that decides whether a document is worth starting the server for. It imports nothing.

/** Names of the files that may hold a table. */
export const DATA_FILE = /\.(csv|tsv|tab|psv|dat|txt|json|jsonl|ndjson)$/i;
export const CONFIG_NAME = 'polate.json';

const TOOL_FILE =
  /(^|[\\/])(package(-lock)?|[jt]sconfig[^\\/]*|composer|settings|launch|tasks|extensions|manifest|\.[^\\/]*)\.json$/i;
/** Only this much of each end of a text is looked at. */
const SAMPLE = 100_000;

const NUMBER_CELL = /(^|[,;|\t ])"?[-+($€£]{0,2}\.?\d[\d.,:/eE+-]*[ %)€]{0,2}"?([,;|\t ]|$)/;
const JSON_NUMBER = /[:,[]\s*"?-?\d[\d.eE+-]*"?\s*[,\]}]/g;
const JSON_ROWS = /\}\s*,?\s*\{|\]\s*,?\s*\[|\[\s*-?\d[^\]]*\]\s*,\s*"|"\d+"\s*:/;

/** Whether a text looks like a table of numbers. A false yes only starts the server, which then stays silent. */
export function couldBeStudy(name: string, text: string): boolean {
  if (TOOL_FILE.test(name)) return false;
  const sample = text.length > 2 * SAMPLE ? `${text.slice(0, SAMPLE)}\n${text.slice(-SAMPLE)}` : text;
  if (/^\s*(\{\s*"|\[\s*[[{])/.test(sample))
    return (sample.match(JSON_NUMBER)?.length ?? 0) >= 3 && JSON_ROWS.test(sample);
  const lines = sample.split(/[\r\n]+/).filter((line) => /\S/.test(line) && !line.startsWith('#'));
  const rows = lines.filter((line) => /[,;|\t]|\d\s+[-\d?N]/.test(line) && NUMBER_CELL.test(line));
  return rows.length >= 2 && rows.length >= lines.length / 2;
}
