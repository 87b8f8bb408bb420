import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLE, SQUARE, STUDY, editorWith, regimesByLine, unescaped } from './setup.js';

const REFUSED = -32803;

/** Runs the quick fix with that title on a line. */
async function fix(editor, name, line, title) {
  const actions = await editor.actions(name, line);
  const { edit, command } = actions.find((action) => action.title === title) ?? expect.fail(`No "${title}"`);
  if (edit) return editor.apply(edit);
  return editor.connection.sendRequest('workspace/executeCommand', command);
}

const studiesIn = (editor, name = 'polate.json') => JSON.parse(editor.document(name).getText()).studies;

describe('quick fixes', () => {
  test.each([23, 24, 25])('move the query on line %i into support, and touch no other', async (line) => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE });
    await editor.lensesWhen('runs.csv', /hyper$/);
    await fix(editor, 'runs.csv', line, 'Move to the nearest supported point');
    expect(regimesByLine(await editor.lensesWhen('runs.csv', /hyper$/))[line]).toMatch(/^(inter|auto)/);
    const others = (text) => text.split('\n').toSpliced(line, 1);
    expect(others(editor.document('runs.csv').getText())).toEqual(others(EXAMPLE));
  });

  test('are not offered for a supported query or a known row', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE });
    await editor.lensesWhen('runs.csv', /hyper$/);
    expect([await editor.actions('runs.csv', 22), await editor.actions('runs.csv', 3)]).toEqual([[], []]);
  });

  test('ignore a column, in a new polate.json that the client is asked to save', async () => {
    const editor = await editorWith({ 'data/runs.csv': EXAMPLE });
    await editor.lensesWhen('data/runs.csv', /hyper$/);
    await fix(editor, 'data/runs.csv', 25, 'Ignore the column "pressure"');
    expect(studiesIn(editor)).toEqual([{ known: 'data/runs.csv', target: 'yield', ignore: ['pressure'] }]);
    expect(editor.sent('polate/save')).toEqual([{ uri: editor.uri('polate.json') }]);
    await editor.lensesWhen('data/runs.csv', /2 columns.* 0 hyper$/);
  });

  test('treat a column as a category, in memory for an untitled document', async () => {
    const editor = await editorWith({ 'untitled:1': EXAMPLE });
    await editor.lensesWhen('untitled:1', /hyper$/);
    await fix(editor, 'untitled:1', 24, 'Treat "temperature" as a category');
    expect((await editor.lensesWhen('untitled:1', /unseen-level/, 24))[24][0]).toContain('hyperpolation');
    expect(editor.sent('workspace/applyEdit')).toEqual([]);

    // This is what a change of language does.
    await editor.close('untitled:1');
    await editor.open('untitled:1', EXAMPLE);
    expect((await editor.lensesWhen('untitled:1', /hyper$/))[24][0]).toContain('unseen-level');
  });

  test('settle dates that could be read either way', async () => {
    const editor = await editorWith({
      'a.csv': 'day,sales\n01/02/2024,5\n01/03/2024,6\n01/04/2024,7\n02/03/2024,\n',
    });
    const [{ range }] = await editor.diagnostics('a.csv');
    await fix(editor, 'a.csv', range.start.line, 'Read dates day-first');
    await editor.lensesWhen('a.csv', /1 inter/);
    expect(studiesIn(editor)).toEqual([{ known: 'a.csv', dateOrder: 'day-first' }]);
  });
});

describe('setting up a study', () => {
  const open = { 'test.csv': 'x,y,z\n15,5,20\n' };

  test('lists the columns of the known file, and stores only what differs from the inferred', async () => {
    const editor = await editorWith(open, { files: { 'train.csv': SQUARE } });
    const known = editor.uri('train.csv');
    expect(
      (await editor.request('choices', 'test.csv', { known, options: { target: 'z' } })).columns,
    ).toMatchObject([
      { name: 'x', role: 'feature', description: '0, 10, 5' },
      { name: 'y', role: 'feature' },
      { name: 'z', role: 'target' },
    ]);
    await editor.request('change', 'test.csv', {
      known,
      options: { target: 'z', features: ['y'], categorical: [] },
    });
    expect(studiesIn(editor)).toEqual([
      { known: 'train.csv', queries: 'test.csv', target: 'z', ignore: ['x'] },
    ]);
    await editor.lensesWhen('test.csv', /from 1 column .* 1 auto/);
    expect(await editor.request('known', 'test.csv')).toBe(known);
  });

  test('keeps a glob, comments and other settings, and drops names that the file has lost', async () => {
    const config =
      '{\n  // mine\n  "studies": [{ "known": "train.csv", "queries": "t*t.csv", "period": 3, "ignore": ["gone"] }]\n}\n';
    const editor = await editorWith(open, { files: { 'train.csv': SQUARE, 'polate.json': config } });
    await editor.lensesWhen('test.csv', /"gone"/);
    await editor.request('change', 'test.csv', { known: editor.uri('train.csv'), options: { target: 'z' } });
    const text = editor.document('polate.json').getText();
    expect(JSON.parse(text.replace('// mine\n', '')).studies).toEqual([
      { known: 'train.csv', queries: 't*t.csv', period: 3, target: 'z' },
    ]);
    expect(text).toContain('// mine');
    await editor.lensesWhen('test.csv', /1 extra/);
  });

  test('points a query file at another known file, once the old one is gone', async () => {
    const editor = await editorWith(open, { files: { 'new.csv': SQUARE, 'polate.json': STUDY } });
    await editor.request('change', 'test.csv', { known: editor.uri('new.csv'), options: { target: 'z' } });
    expect(studiesIn(editor)).toEqual([{ known: 'new.csv', queries: 'test.csv', target: 'z' }]);
  });

  test("offers a model's output, whose error the header then gives, and takes it back", async () => {
    const editor = await editorWith(
      { 'test.csv': 'x,y,z,z_pred\n15,5,20,23\n' },
      { files: { 'train.csv': SQUARE, 'polate.json': STUDY } },
    );
    expect((await editor.request('choices', 'test.csv', { options: { target: 'z' } })).outputs).toEqual([
      'z_pred',
    ]);
    await editor.request('change', 'test.csv', { options: { target: 'z', prediction: 'z_pred' } });
    await editor.lensesWhen('test.csv', /1 extra/);
    expect(unescaped(await editor.hover('test.csv', 0))).toContain('The error of z_pred is 3');
    await editor.request('change', 'test.csv', { options: {}, cleared: ['prediction'] });
    expect(studiesIn(editor)).toEqual([{ known: 'train.csv', queries: 'test.csv', target: 'z' }]);
  });

  test('stores nothing that cannot work', async () => {
    const editor = await editorWith(open, { files: { 'train.csv': 'a,b\n1,2\n3,4\n' } });
    const change = editor.request('change', 'test.csv', { known: editor.uri('train.csv'), options: {} });
    await expect(change).rejects.toMatchObject({
      code: REFUSED,
      message: expect.stringContaining('test.csv'),
    });
    expect(editor.sent('workspace/applyEdit')).toEqual([]);
  });
});

test('next and previous go through the flagged queries, and wrap around', async () => {
  const editor = await editorWith({ 'runs.csv': EXAMPLE });
  const from = async (line, backwards) =>
    (await editor.request('flagged', 'runs.csv', { from: { line, character: 0 }, backwards })).range.start
      .line;
  expect([await from(0), await from(23), await from(25), await from(24, true), await from(23, true)]).toEqual(
    [23, 24, 23, 23, 25],
  );
});

test('rows and lines convert both ways, and left-out rows are listed', async () => {
  const editor = await editorWith({ 'a.csv': `Title\n\n${SQUARE}3,,4\n15,5,\n` });
  const positions = [2, 3, 9].map((line) => ({ line, character: 2 }));
  expect(await editor.request('rows', 'a.csv', { positions })).toEqual([
    { row: 1, isQuery: false },
    { row: 7, isQuery: true },
  ]);
  expect((await editor.request('locate', 'a.csv', { side: 'query', row: 7 })).range.start.line).toBe(9);
  expect((await editor.request('leftOut', 'a.csv')).items).toMatchObject([
    { label: 'Row 6', description: '"y" is blank.', location: { range: { start: { line: 8 } } } },
  ]);
});

test('a typed point is classified, or its fault is named', async () => {
  const editor = await editorWith({ 'runs.csv': EXAMPLE });
  const classify = (text) => editor.request('point', 'runs.csv', { text });
  expect((await classify(await editor.request('samplePoint', 'runs.csv'))).title).toContain(
    'same as known row 1',
  );
  const { title, lines } = await classify('70, 30, 3');
  expect(title).toContain('hyperpolation');
  expect(lines.join()).toContain('pressure');
  await expect(classify('70, 30')).rejects.toMatchObject({
    code: REFUSED,
    message: expect.stringContaining('3 values'),
  });
});

test('the row to measure is the one that encloses the others', async () => {
  const editor = await editorWith({ 'a.csv': `${SQUARE}12,5,\n30,5,\n14,4,\n` });
  const [best] = (await editor.request('suggest', 'a.csv')).items;
  expect(best).toMatchObject({ label: 'Row 7', detail: expect.stringContaining('row 6 and row 8') });
});

test('predictions are filled in as one edit that changes no verdict, and again in place', async () => {
  const editor = await editorWith({ 'runs.csv': EXAMPLE });
  const before = await editor.lensesWhen('runs.csv', /≈/, 22);
  expect(await editor.request('fill', 'runs.csv')).toBe(
    'Filled in 5 predictions by auto, with 90% intervals. 1 has no interval.',
  );
  expect(editor.sent('workspace/applyEdit')).toHaveLength(1);
  const filled = editor.document('runs.csv').getText();
  const lines = filled.split('\n');
  expect(lines[0]).toBe('temperature,minutes,pressure,yield,yield_predicted,yield_lower,yield_upper');
  expect(lines[1]).toBe('60,10,2,18.7,,,');
  expect(lines[22]).toMatch(/^74,25,2,(,\d+\.\d\d?){3}$/);
  expect(await editor.lensesWhen('runs.csv', /≈/, 22)).toEqual(before);
  await editor.request('fill', 'runs.csv');
  expect(editor.document('runs.csv').getText()).toBe(filled);
});

describe('a file that is not open, as one too large for the editor', () => {
  const files = { 'runs.csv': EXAMPLE };

  test.each([
    ['table', /^temperature,minutes,pressure,yield,regime,[^]*\n75,30,5,,hyperpolation,/],
    ['report', /^<!doctype html>[^]*hyperpolation/],
  ])('is read from disk to export a %s', async (kind, content) => {
    const editor = await editorWith({}, { files });
    await editor.request('export', 'runs.csv', { kind, to: editor.uri('out') });
    expect(readFileSync(join(editor.folder, 'out'), 'utf8')).toMatch(content);
  });

  test('is never overwritten by an export', async () => {
    const editor = await editorWith({}, { files });
    const exporting = editor.request('export', 'runs.csv', { kind: 'table', to: editor.uri('runs.csv') });
    await expect(exporting).rejects.toMatchObject({ code: REFUSED });
    expect(readFileSync(join(editor.folder, 'runs.csv'), 'utf8')).toBe(EXAMPLE);
  });

  test('is followed by the Explorer as it changes', async () => {
    const editor = await editorWith({}, { files });
    const ask = async () =>
      (await editor.request('ask', 'runs.csv', { id: 1, view: 'overview', params: {} })).known;
    await editor.notify('polate/explore', { uri: editor.uri('runs.csv') });
    expect(await ask()).toBe(20);
    editor.write('runs.csv', `${EXAMPLE}110,10,2,50\n`);
    await editor.until(() => editor.sent('polate/panel').some(({ type }) => type === 'changed'));
    expect(await ask()).toBe(21);
  });
});

test('the header of a study without queries has its own hover', async () => {
  const editor = await editorWith({ 'a.csv': SQUARE });
  await editor.request('annotate', 'a.csv', {});
  expect(await editor.hover('a.csv', 0)).toContain('Features');
});

test('the panel draws the fit behind the lenses without fitting again', async () => {
  const editor = await editorWith({ 'a.csv': EXAMPLE });
  await expect
    .poll(async () => JSON.stringify(await editor.lenses('a.csv')), { timeout: 60_000 })
    .toContain('≈');
  const { feature, range } = await editor.request('ask', 'a.csv', { id: 0, view: 'slice', params: {} });
  const fits = async (id, spec) => {
    await editor.request('ask', 'a.csv', { id, view: 'curve', params: { spec, feature, range } });
    return editor.sent('polate/panel').some((message) => message.id === id && message.type === 'progress');
  };
  expect([await fits(1, 'auto'), await fits(2, 'ridge-trees')]).toEqual([false, true]);
});
