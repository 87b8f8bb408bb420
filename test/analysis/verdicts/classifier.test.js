import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { WorkerEngine } from '../../../src/analysis/engine/worker-engine.js';
import { listVerdicts } from '../../../src/analysis/verdicts/classification.js';
import { Classifier } from '../../../src/analysis/verdicts/classifier.js';
import { judgeFrom, preparedBy } from '../../../src/analysis/verdicts/prepare.js';
import { queriesIn, referenceIn, subspaceOf } from '../../../src/analysis/verdicts/subspace.js';
import { Judge } from '../../../src/core/geometry/judge.js';
import { pointsFrom } from '../../../src/core/points.js';
import { judged, seeded, studyOf, verdictsOf } from './helpers.js';

test('after any edits, the verdicts are those of a fresh start', async () => {
  const cell = fc.integer({ min: 0, max: 6 });
  const edit = fc.record({
    side: fc.constantFrom('known', 'queries', 'queries'),
    at: fc.nat(12),
    removed: fc.nat(2),
    added: fc.array(fc.tuple(cell, cell, fc.oneof(cell, fc.constant(''))), { maxLength: 2 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 3, maxLength: 6 }), async (edits) => {
      const rows = {
        known: range(8).map((i) => [i % 5, (i * 3) % 7, i % 3]),
        queries: range(8).map((i) => [i, 2, 1]),
      };
      const classifier = new Classifier(inlineEngine);
      for (const { side, at, removed, added } of edits) {
        rows[side].splice(at + 1, removed, ...added);
        const study = studyOf(rows.known, rows.queries);
        expect(await listVerdicts(study, await classifier.classify(study))).toEqual(
          await verdictsOf(rows.known, rows.queries),
        );
      }
    }),
    { numRuns: 15 },
  );
});

test('an edit to one query judges that query alone', async () => {
  const { cloud } = seeded(1);
  const [known, queries] = [cloud(100, 3), cloud(50, 3)];
  const { classifier } = await judged(known, queries);
  const judgeAll = vi.spyOn(Judge.prototype, 'judgeAll');
  await classifier.classify(studyOf(known, queries.toSpliced(20, 0, [1, 2, 3])));
  expect(judgeAll.mock.calls.map(([{ points }]) => [...points.values])).toEqual([[1, 2, 3]]);
  judgeAll.mockRestore();
});

test('visible queries come first, and an aborted run keeps what it finished', async () => {
  const { cloud } = seeded(2);
  const study = studyOf(cloud(200, 3), cloud(500, 3));
  const classifier = new Classifier(inlineEngine);
  const stop = new AbortController();
  let partial;
  const onPartial = (verdicts) => {
    partial = verdicts;
    stop.abort();
  };
  await expect(
    classifier.classify(study, { first: [400, 401], onPartial, signal: stop.signal }),
  ).rejects.toThrow('abort');
  expect(range(500).filter((query) => partial.at(query))).toEqual([400, 401]);
  const shares = [];
  await classifier.classify(study, { onProgress: (share) => shares.push(share) });
  expect([shares[0], shares.at(-1)]).toEqual([6 / 500, 1]);
});

test('any points can be judged, and the shortcut for plain ones changes nothing', async () => {
  const { cloud } = seeded(3);
  const [known, queries] = [cloud(2000, 3), cloud(300, 3)];
  const { study, classifier, verdicts } = await judged(known, [...queries, known[5]]);
  const subspace = subspaceOf(study, '');
  const judge = judgeFrom(await inlineEngine.run('verdicts.prepare', referenceIn(study, subspace)));
  const oneByOne = range(301).flatMap((query) => [...judge.judgeOne(queriesIn(study, subspace, [query]))]);
  expect([...verdicts.findings]).toEqual(oneByOne);
  expect([...(await classifier.judge(study, pointsFrom([...queries, known[5]]))).findings]).toEqual(oneByOne);
});

test('workers find what this thread does', async () => {
  const { cloud } = seeded(4);
  const { study, verdicts } = await judged(cloud(500, 6), cloud(80, 6));
  const subspace = subspaceOf(study, '');
  const engine = new WorkerEngine(2, './dist/worker.js');
  try {
    const prepared = preparedBy(
      judgeFrom(await engine.run('verdicts.prepare', referenceIn(study, subspace))),
    );
    const queries = queriesIn(study, subspace, range(80));
    expect(await engine.run('verdicts.judge', { id: 0, prepared, queries })).toEqual(verdicts.findings);
  } finally {
    await engine.close();
  }
});
