import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { randomInt, randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { csvText, gaussianRows } from '../bench/harness.js';
import { EXAMPLE, SQUARE, STUDY, brief, editorWith, regimesByLine } from './setup.js';

const nodeFlags = ['--import', new URL('fixtures/faulty-worker.js', import.meta.url).href];

/** Large enough to be judged in workers. */
function largeStudy(queries) {
  const rows = gaussianRows(4000 + queries, 13).map((row, index) =>
    index < 4000 ? row : row.with(12, null),
  );
  return csvText([...'abcdefghijkl', 'target'], rows);
}

test('rapid edits never leave a verdict on the wrong row', async () => {
  const editor = await editorWith({ 'a.csv': `${SQUARE}15,5,\n` });
  const draw = randomInt.source(randomLcg(7))(1000);
  const texts = new Map([[1, editor.document('a.csv').getText()]]);
  const outside = (text) =>
    text.split('\n').flatMap((line, index) => (/^\d\d+,5,$/.test(line) ? [index] : []));
  const answers = [];
  for (let edit = 0; edit < 200; edit++) {
    const document = editor.document('a.csv');
    const at = { line: 6 + (draw() % (document.lineCount - 6)), character: 0 };
    const text = draw() % 2 ? `${11 + draw()},5,\n` : `${1 + (draw() % 9)},3,\n`;
    await editor.change('a.csv', [{ range: { start: at, end: at }, text }]);
    const now = document.getText();
    texts.set(document.version, now);
    answers.push(
      editor.lenses('a.csv').then(
        (lenses) => ({ now, lenses }),
        ({ code }) => ({ code }),
      ),
    );
    if (edit % 20 === 0) await editor.diagnostics('a.csv');
  }
  for (const { now, lenses, code } of await Promise.all(answers)) {
    if (!lenses) expect(code).toBe(LSPErrorCodes.ContentModified);
    for (const [line, regime] of Object.entries(regimesByLine(lenses ?? {}))) {
      expect(regime).toBe(outside(now).includes(Number(line)) ? 'extrapolation' : 'interpolation');
    }
  }
  const linesOf = (diagnostics) => diagnostics.map(({ range }) => range.start.line).sort((a, b) => a - b);
  expect(linesOf(await editor.diagnostics('a.csv'))).toEqual(outside(texts.get(201)));
  for (const { version, diagnostics } of editor.sent('textDocument/publishDiagnostics')) {
    expect(outside(texts.get(version))).toEqual(expect.arrayContaining(linesOf(diagnostics)));
  }
});

test('an edited file ends up with the lenses of a fresh one', async () => {
  const editor = await editorWith({ 'a.csv': EXAMPLE });
  for (const [before, after] of [
    ['95,55', '65,55'],
    ['100,20,2', '140,20,2'],
    ['60,10,2,18.7', '60,10,2,'],
    ['33.2', '35'],
    ['130,15,2,\n', ''],
    ['75,30,5,', '75,30,5,\n61,11,2,\n75,30,5,'],
    ['65,55', '65,5x'],
  ]) {
    await editor.lensesWhen('a.csv', /≈/, 22);
    await editor.replace('a.csv', before, after);
  }
  await editor.open('fresh.csv', editor.document('a.csv').getText());
  expect(await editor.lensesWhen('a.csv', /≈/, 22)).toEqual(await editor.lensesWhen('fresh.csv', /≈/, 22));
});

test('memory does not grow with edits, and is released when the file closes', async () => {
  const editor = await editorWith({ 'warm.csv': EXAMPLE }, { settings: { predictions: false } });
  await editor.lensesWhen('warm.csv', /hyper$/);
  const { held: before, reserved } = await editor.memory();
  const rows = gaussianRows(100_000, 3).map((row) => [...row, 1]);
  await editor.open('a.csv', `${csvText([...'abc', 'target'], rows)}9,9,9,\n`);
  const afterEdits = async (count) => {
    for (let edit = 0; edit < count; edit++) {
      await editor.replace('a.csv', '9,9,9,', '9,9,9.0,');
      await editor.replace('a.csv', '9,9,9.0,', '9,9,9,');
      await editor.lensesWhen('a.csv', /hyper$/);
    }
    return (await editor.memory()).held - before;
  };
  const used = await afterEdits(2);
  expect(await afterEdits(20)).toBeLessThan(1.5 * used);
  await editor.close('a.csv');
  await expect
    .poll(async () => (await editor.memory()).held - before, { timeout: 15_000, interval: 300 })
    .toBeLessThan(used / 5);
  // A kernel's long-lived arena may have opened another shared memory, but not one for each edit.
  expect((await editor.memory()).reserved - reserved).toBeLessThan(40);
});

describe('workers that die', () => {
  const settings = { predictions: false };

  test('are replaced, with the same results', async () => {
    const [hit, spared] = await Promise.all([
      editorWith({ 'a.csv': largeStudy(20) }, { nodeFlags, settings, files: { 'die-once': '' } }),
      editorWith({ 'a.csv': largeStudy(20) }, { settings }),
    ]);
    expect(await hit.lensesWhen('a.csv', /hyper$/)).toEqual(await spared.lensesWhen('a.csv', /hyper$/));
    expect(() => rmSync(join(hit.folder, 'die-once'))).toThrow('ENOENT');
  });

  test('every time are shown as a failure, until the user tries again', async () => {
    const editor = await editorWith(
      { 'a.csv': largeStudy(20) },
      { nodeFlags, settings, files: { 'die-always': '' }, faults: true },
    );
    expect(Object.keys(await editor.lensesWhen('a.csv', /Polate failed/))).toEqual(['0']);
    expect(brief(await editor.diagnostics('a.csv'))).toEqual([[0, 'failure', 1]]);
    expect(editor.sent('polate/status').at(-1).state).toBe('failed');
    rmSync(join(editor.folder, 'die-always'));
    await editor.request('annotate', 'a.csv');
    expect(Object.keys(await editor.lensesWhen('a.csv', /hyper$/))).toHaveLength(21);
  });
});

describe('work that takes long', () => {
  const options = { nodeFlags, files: { hang: '' }, settings: { predictions: false } };

  test('shows progress, says so when it is stopped, and can be resumed', async () => {
    const editor = await editorWith({ 'a.csv': largeStudy(20) }, options);
    await editor.until(() => editor.sent('window/workDoneProgress/create').length);
    expect((await editor.lenses('a.csv'))[4001]).toEqual(['judging…']);
    await editor.notify('polate/stop', {});
    expect((await editor.lensesWhen('a.csv', /stopped/))[4001]).toEqual(['not judged']);
    rmSync(join(editor.folder, 'hang'));
    await editor.request('annotate', 'a.csv');
    expect(Object.keys(regimesByLine(await editor.lensesWhen('a.csv', /hyper$/)))).toHaveLength(20);
  });

  test('lets a request be cancelled', async () => {
    const editor = await editorWith({ 'a.csv': largeStudy(20) }, options);
    const asking = new CancellationTokenSource();
    const answer = editor.request('fill', 'a.csv', {}, asking.token);
    await editor.lensesWhen('a.csv', /judging/);
    asking.cancel();
    await expect(answer).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  });

  test('never keeps regimes waiting for predictions', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE }, { ...options, settings: {} });
    await editor.replace('runs.csv', '130,15', '70,15');
    const lenses = await editor.lensesWhen('runs.csv', /2 inter/);
    expect(Object.values(lenses).join()).not.toContain('≈');
    await editor.notify('polate/stop', {});
    expect((await editor.lenses('runs.csv'))[0]).toContain('No predictions: Predicting was stopped.');
  });
});

describe('a study in two files', () => {
  const open = { 'test.csv': 'x,y\n15,5\n' };
  const files = { 'train.csv': SQUARE, 'polate.json': STUDY };

  test('follows its known file, on disk and as it is edited', async () => {
    const editor = await editorWith(open, { files });
    expect((await editor.lensesWhen('test.csv', /1 extra/))[0][0]).toContain('train.csv');
    editor.write('train.csv', `${SQUARE}20,5,25\n`);
    await editor.lensesWhen('test.csv', /1 inter/);
    await editor.open('train.csv', `${SQUARE}20,5,25\n`);
    await editor.replace('train.csv', '20,5,25', '15,5,20');
    await editor.lensesWhen('test.csv', /1 auto/);
    expect((await editor.lenses('train.csv'))[0][0]).toBe(
      'predicting z from 2 columns · 6 known rows · for test.csv',
    );
    await editor.close('train.csv');
    await editor.lensesWhen('test.csv', /1 inter/);
  });

  test('points from the queries to bad input in the known file', async () => {
    const editor = await editorWith(open, { files: { ...files, 'train.csv': `${SQUARE}1,oops,2\n` } });
    const [summary] = await editor.diagnostics('test.csv');
    expect(summary.message).toContain('train.csv has 1 problem');
    expect(summary.relatedInformation[0].location).toMatchObject({
      uri: editor.uri('train.csv'),
      range: { start: { line: 6 } },
    });
  });

  test('names a known file that was renamed, and recovers when it is back', async () => {
    const editor = await editorWith(open, { files });
    await editor.lensesWhen('test.csv', /1 extra/);
    renameSync(join(editor.folder, 'train.csv'), join(editor.folder, 'old.csv'));
    expect(Object.keys(await editor.lensesWhen('test.csv', /"train.csv" does not exist/))).toEqual(['0']);
    renameSync(join(editor.folder, 'old.csv'), join(editor.folder, 'train.csv'));
    await editor.lensesWhen('test.csv', /1 extra/);
  });

  test('names a broken polate.json with its line, and leaves other files alone', async () => {
    const broken = STUDY.replace('"queries"', 'queries');
    const editor = await editorWith(
      { ...open, 'other.csv': SQUARE },
      { files: { ...files, 'polate.json': broken } },
    );
    const [diagnostic] = await editor.diagnostics('test.csv');
    expect(diagnostic.message).toMatch(/^polate.json:5: /);
    expect(diagnostic.relatedInformation[0].location.uri).toBe(editor.uri('polate.json'));
    expect(await editor.lenses('other.csv')).toEqual({});
    await editor.open('polate.json', STUDY);
    await editor.lensesWhen('test.csv', /1 extra/);
  });

  test('appears and goes with its polate.json', async () => {
    const editor = await editorWith(open, { files: { 'train.csv': SQUARE } });
    expect(await editor.lenses('test.csv')).toEqual({});
    editor.write('polate.json', STUDY);
    await editor.lensesWhen('test.csv', /1 extra/);
    rmSync(join(editor.folder, 'polate.json'));
    expect(await editor.lensesWhen('test.csv', /^$/)).toEqual({});
  });

  test.each([
    [true, /1 extra/],
    [false, /outside this workspace/],
  ])('reaches outside the workspace only if that is trusted: %s', async (trusted, header) => {
    const elsewhere = await editorWith({}, { files });
    const config = STUDY.replace('"train.csv"', JSON.stringify(join(elsewhere.folder, 'train.csv')));
    const editor = await editorWith(open, { files: { 'polate.json': config }, options: { trusted } });
    expect((await editor.lensesWhen('test.csv', /hyper$|⚠/))[0][0]).toMatch(header);
  });
});
