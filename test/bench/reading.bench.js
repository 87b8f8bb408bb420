// Reading tables and finding their study: from a cold start, after an edit, and at scale.
import { min } from 'd3-array';
import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvFile, csvText, gaussianRows, load, record, scratch, time } from './harness.js';

const { sourceFrom, findStudy, couldBeStudy } = await load(
  'src/data/read.ts',
  'src/analysis/study/find.ts',
  'src/workspace/sniff.ts',
);
const namesOf = (dims) => Array.from({ length: dims }, (_, dim) => `x${dim + 1}`);

const reader = join(scratch, 'reader.cjs');
buildSync({
  stdin: {
    resolveDir: process.cwd(),
    contents: `const start = performance.now();
      (async () => {
        const { streamStudies } = require('./src/workspace/stream.ts');
        for await (const study of streamStudies(process.argv[2], process.argv[3]));
        console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS / 1024]));
      })();`,
  },
  outfile: reader,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
});

/** Milliseconds and peak megabytes for a new process to read a study. */
const cold = (...files) => JSON.parse(execFileSync(process.execPath, [reader, ...files]));

const pair = [1, 2].map((seed) => csvFile(`${seed}.csv`, namesOf(2), gaussianRows(100_000, 2, seed)));
record(
  'read 100,000 × 2 and 100,000 queries, in a new process',
  min([1, 2, 3, 4, 5], () => cold(...pair)[0]),
  'ms',
);

const names = [...namesOf(16), 'y'];
const rows = gaussianRows(110_000, 17).map((row, index) =>
  index < 100_000 ? row : [...row.slice(0, 16), null],
);
const recordOf = (row) =>
  JSON.stringify(
    Object.fromEntries(row.map((value, at) => [names[at], value && Number(value.toPrecision(9))])),
  );

for (const [format, text] of [
  ['CSV', csvText(names, rows)],
  ['JSON Lines', `${rows.map(recordOf).join('\n')}\n`],
]) {
  let study;
  const open = (version, previous) =>
    (study = findStudy(sourceFrom('t', version, previous?.known.source), undefined, {}, previous));
  record(`${format}: read 100,000 × 16 with 10,000 queries`, await time(() => open(text)), 'ms');
  const { table } = study.known.source;
  const edits = {
    'an edited query': (run) => [table.cellSpan(105_000, 3), `${run}.5`],
    'an edited known row': (run) => [table.cellSpan(50_000, 3), `${run}.5`],
    'a new query': (run) => [
      table.rowSpan(105_000),
      Array(run + 2)
        .fill(text.slice(table.rowSpan(105_000).start, table.rowSpan(105_000).end))
        .join('\n'),
    ],
  };
  for (const [name, edit] of Object.entries(edits)) {
    const versions = Array.from({ length: 9 }, (_, run) => edit(run)).map(([{ start, end }, put]) =>
      [text.slice(0, start), put, text.slice(end)].join(''),
    );
    open(text, study);
    record(
      `${format}: read again after ${name}`,
      await time((run) => open(versions[run], study), versions.length),
      'ms',
      name === 'an edited query' ? { under: 15 } : {},
    );
  }
  record(`${format}: could it be a study?`, await time(() => couldBeStudy('t', text)), 'ms', { under: 50 });
}

const vectors = gaussianRows(20_000, 384).map((vector) => vector.map((value) => Number(value.toFixed(6))));
for (const [format, line] of [
  ['GloVe text', (vector, row) => `w${row} ${vector.join(' ')}`],
  ['JSON Lines', (vector, row) => JSON.stringify({ word: `w${row}`, vector })],
]) {
  const text = vectors.map(line).join('\n');
  record(
    `${format}: read 20,000 vectors of 384`,
    await time(() => findStudy(sourceFrom('t', text), undefined), 1),
    'ms',
  );
}

const block = gaussianRows(100_000, 16);
const [small, large] = ['small.csv', 'large.csv'].map((name) => csvFile(name, namesOf(16), block));
const body = csvText([], block).slice(1);
for (let copy = 1; copy < 10; copy++) appendFileSync(large, body);
const few = csvFile('few.csv', namesOf(16), block.slice(0, 100));
const [ms, megabytes] = cold(large, few);
record('read 1,000,000 known rows × 16', ms, 'ms');
record('read 1,000,000 known rows × 16, peak memory', megabytes, 'MB', { under: 1000 });
record('stream 100,000 queries × 16, peak memory', cold(few, small)[1], 'MB');
record('stream 1,000,000 queries × 16, peak memory', cold(few, large)[1], 'MB');
