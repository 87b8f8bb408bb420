// `polate classify` as a whole process, and the library, on sizes and shapes of data.
// With SCIPY_PYTHON set to a Python that has SciPy, it races the fastest SciPy recipe on the same files.
import { min, range } from 'd3-array';
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { classify } from '../../dist/index.js';
import { csvFile, csvText, gaussianRows, polate, record, scratch, time } from './harness.js';

const count = (value) => value.toLocaleString('en-US');
const namesOf = (row) => row.map((_, j) => `x${j + 1}`);

/** Half the queries are drawn toward the centre and a quarter pushed out, so that both answers occur. */
function workload(known, dims, queries, shape = (row) => row) {
  const pulls = [Math.min(1, 1.6 / Math.sqrt(dims)), 1.5, Math.min(1, 1.6 / Math.sqrt(dims)), 1];
  return [
    gaussianRows(known, dims, 1).map(shape),
    gaussianRows(queries, dims, 2).map((row, i) => shape(row.map((value) => value * pulls[i % 4]))),
  ];
}

const filesOf = (tables) => tables.map((rows, side) => csvFile(`${side}.csv`, namesOf(rows[0]), rows));
const run = (files) => polate('classify', ...files, '--format', 'csv', '--out', join(scratch, 'out.csv'));
const fastest = (runs, work) => min(range(runs), work);

function peerMilliseconds(files) {
  const start = performance.now();
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
  const peer = spawnSync(
    process.env.SCIPY_PYTHON,
    ['test/bench/classify-peer.py', ...files, join(scratch, 'peer.csv')],
    { env },
  );
  if (peer.status !== 0) throw new Error(peer.stderr);
  return performance.now() - start + 1000 * Number(peer.stdout);
}

for (const [known, dims, queries, goal] of [
  [100_000, 2, 100_000, 2],
  [20_000, 4, 20_000, 2],
  [10_000, 8, 10_000, 50],
  [100_000, 16, 10_000, 50],
  [10_000, 32, 2_000, 20],
  [5_000, 128, 500, 4],
]) {
  const files = filesOf(workload(known, dims, queries));
  const name = `${count(known)} × ${dims}, ${count(queries)} queries`;
  const ours = fastest(dims > 4 ? 2 : 5, () => run(files).ms);
  record(name, ours, 'ms');
  if (!process.env.SCIPY_PYTHON) continue;
  const theirs = fastest(dims > 4 ? 1 : 5, () => peerMilliseconds(files));
  record('  SciPy', theirs, 'ms');
  record('  speed-up', theirs / ours, '×', { over: goal });
}

const SHAPES = {
  round: (row) => row,
  skewed: (row) => row.map((value) => Math.exp(1.5 * value)),
  clustered: (row) => row.map((value, j) => value / 10 + (Math.round(row[0] * (j + 1)) % 3)),
  correlated: (row) => row.map((value) => row[0] + value / 30),
  uniform: (row) => row.map((value) => Math.tanh(0.8 * value)),
  'many duplicates': (row) => row.map((value) => Math.round(value / 1.5)),
  'with two categories': (row) => [
    ...row.slice(2),
    ...row.slice(0, 2).map((value) => `level ${Math.round(Math.tanh(value) * 2)}`),
  ],
};
for (const dims of [4, 10]) {
  for (const [name, shape] of Object.entries(SHAPES)) {
    record(
      `50,000 × ${dims}, 10,000 queries, ${name}`,
      run(filesOf(workload(50_000, dims, 10_000, shape))).ms,
      'ms',
    );
  }
}

for (const known of [1_000, 100_000]) {
  const [rows, queries] = workload(known, 8, known / 10);
  record(
    `library: ${count(known)} × 8 as arrays, ${count(known / 10)} queries`,
    await time(() => classify(rows, queries)),
    'ms',
  );
}

/** Writes `batches` times 100,000 rows, without holding them all. */
function largeFile(name, batches, dims) {
  const path = csvFile(name, namesOf(range(dims)), []);
  for (const batch of range(batches))
    appendFileSync(path, csvText([], gaussianRows(100_000, dims, batch + 3)).slice(1));
  return path;
}

const few = csvFile('few.csv', namesOf(range(16)), workload(1, 16, 1_000)[1]);
for (const batches of [1, 10]) {
  const { ms, megabytes } = run([largeFile('large.csv', batches, 16), few]);
  record(`${count(batches * 100_000)} × 16, 1,000 queries`, ms, 'ms');
  record('  peak memory', megabytes, 'MB', { under: 1500 });
}

const small = csvFile('small.csv', namesOf(range(3)), gaussianRows(10_000, 3));
for (const batches of [10, 50]) {
  const { ms, megabytes } = run([small, largeFile('large.csv', batches, 3)]);
  record(`10,000 × 3, ${count(batches * 100_000)} streamed queries`, ms, 'ms');
  record('  peak memory', megabytes, 'MB');
}
