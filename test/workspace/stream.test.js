import { expect, test } from 'vitest';
import { findStudy, withQueries } from '../../src/analysis/study/find.ts';
import { sourceFrom } from '../../src/data/read.ts';
import { sourceBatches } from '../../src/workspace/stream.ts';

const known = sourceFrom('k', 'kind,x\n"a\nb",1\n"a\nb",2\nc,3\nc,4\n');
const records = Array.from({ length: 60 }, (_, row) => ({
  kind: row % 3 ? 'c' : 'a\nb',
  x: row === 40 ? 'bad' : row + 0.5,
}));

async function* pieces(text) {
  for (let at = 0; at < text.length; at += 7) yield text.slice(at, at + 7);
}

const said = ({ queries: { source, rows, points }, problems }) => ({
  rows: Array.from(rows, (row) => row + source.table.rowsBefore),
  values: [...points.values],
  lines: problems.map(({ span }) => source.table.lineAt(span.start)),
});

test.each([
  [
    'CSV',
    `Title\r\nkind;x\r\n${records.map(({ kind, x }) => `"${kind}";${String(x).replace('.', ',')}\r\n`).join('')}`,
    true,
  ],
  ['JSON Lines', records.map((record) => JSON.stringify(record)).join('\n'), true],
  ['JSON', JSON.stringify(records, null, 1), false],
])('%s in batches equals the whole', async (_, text, batched) => {
  const studies = [];
  for await (const batch of sourceBatches('q', pieces(text), 100)) {
    studies.push(studies.length > 0 ? withQueries(studies[0], batch) : findStudy(known, batch));
  }
  const joined = (key) => studies.flatMap((study) => said(study)[key]);
  expect({ rows: joined('rows'), values: joined('values'), lines: joined('lines') }).toEqual(
    said(findStudy(known, sourceFrom('q', text))),
  );
  expect(studies.length > 3).toBe(batched);
  expect(studies.at(-1).known).toBe(studies[0].known);
});
