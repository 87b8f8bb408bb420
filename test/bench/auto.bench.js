// `polate predict` with its default method, timed as a whole process.
import { range } from 'd3-array';
import { csvFile, gaussianRows, polate, record, time } from './harness.js';

const QUERIES = 20;

/** Positive features and targets, so that the members on logarithms run too. */
function table(count, dims) {
  return gaussianRows(count + QUERIES, dims + 1).map(([noise, ...row]) => [
    ...row.map((value) => 10 + value),
    20 + Math.sin(2 * row[0]) + row.reduce((sum, value) => sum + value) / 3 + noise / 5,
  ]);
}

/** Hourly values with a trend, a daily cycle and a yearly one. */
function series(count) {
  const wave = (hour, period) => Math.sin((2 * Math.PI * hour) / period);
  return gaussianRows(count + QUERIES, 1).map(([noise], hour) => [
    hour,
    10 + hour / 1e4 + wave(hour, 24) + 2 * wave(hour, 8766) + noise / 5,
  ]);
}

async function measure(name, rows, seconds, megabytes) {
  const names = [...range(rows[0].length - 1).map((dim) => `x${dim + 1}`), 'y'];
  const file = csvFile(
    'auto.csv',
    names,
    rows.map((row, i) => (i < rows.length - QUERIES ? row : row.with(-1, null))),
  );
  let peak = 0;
  const ms = await time(
    () => (peak = polate('predict', file, '--format', 'json').megabytes),
    megabytes ? 1 : 5,
  );
  record(`auto, ${name}`, ms / 1000, 's', { under: seconds });
  if (megabytes) record(`auto, ${name}, peak memory`, peak, 'MB', { under: megabytes });
}

await measure('series of 100 rows', series(100), 0.5);
await measure('100 rows by 5 columns', table(100, 5), 0.5);
await measure('100 rows by 10 columns', table(100, 10), 0.5);
await measure('series of 1,500 rows', series(1500), 3);
await measure('1,500 rows by 10 columns', table(1500, 10), 3);
await measure('series of 100,000 rows', series(100_000), 30, 1000);
await measure('scatter of 100,000 rows', table(100_000, 1), 30, 1000);
await measure('100,000 rows by 10 columns', table(100_000, 10), 30, 1000);
