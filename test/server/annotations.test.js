import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { EXAMPLE, SQUARE, brief, editorWith, regimesByLine, unescaped } from './setup.js';

const { Error: ERROR, Warning: WARNING, Information: INFORMATION, Hint: HINT } = DiagnosticSeverity;

describe('lenses', () => {
  test('say what was understood, and give each query its regime and distance', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE });
    const lenses = await editor.lensesWhen('runs.csv', /hyper$/);
    expect(lenses[0][0]).toBe(
      'predicting yield from 3 columns · 20 known rows · 1 auto, 1 inter, 2 extra, 1 hyper',
    );
    expect(regimesByLine(lenses)).toEqual({
      21: 'autopolation',
      22: 'interpolation',
      23: 'extrapolation',
      24: 'extrapolation',
      25: 'hyperpolation',
    });
    expect(lenses[21][0]).toContain('same as known row 9');
    expect(lenses[25][1]).toBe('Hyperpolate');
  });

  test('measure distance in ranges, and open the Explorer at their row', async () => {
    const editor = await editorWith({ 'a.csv': `${SQUARE}15,5,\n` });
    await editor.lensesWhen('a.csv', /hyper$/);
    const { command } = (await editor.feature('codeLens', 'a.csv')).at(-1);
    expect(command.title).toContain('extrapolation · distance 0.5');
    expect(command).toMatchObject({
      command: 'polate.openExplorer',
      arguments: [editor.uri('a.csv'), { queryRow: 6 }],
    });
  });

  test('gain a prediction, with no interval for a hyperpolation', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE });
    const lenses = await editor.lensesWhen('runs.csv', /≈/, 22);
    const [value, lower, upper] = /≈ ([\d.]+) \(([\d.]+) to ([\d.]+)\)$/
      .exec(lenses[22][0])
      .slice(1)
      .map(Number);
    // The four runs around 74 degrees and 25 minutes gave between 39.6 and 61.6.
    expect([lower, value, upper]).toEqual([lower, value, upper].sort((a, b) => a - b));
    expect(value).toBeGreaterThan(39.6);
    expect(value).toBeLessThan(61.6);
    expect(lenses[25][0]).toMatch(/≈ [\d.]+$/);
  });

  test.each([
    ['a.tsv', `${SQUARE}15,5,\n`.replaceAll(',', '\t'), 6],
    ['a.csv', `Square runs\r\n\r\n${SQUARE.replaceAll('\n', '\r\n')}15,5,\r\n`, 8],
    ['a.json', '[\n{"x":0,"z":1},\n{"x":1,"z":2},\n{"x":2,"z":4},\n{"x":9,"z":null}\n]', 4],
    ['a.jsonl', '{"x":0,"z":1}\n{"x":1,"z":2}\n{"x":2,"z":4}\n{"x":9}\n', 3],
    ['untitled:Untitled-1', `${SQUARE}15,5,\n`, 6],
  ])('land on the query in %s', async (name, text, line) => {
    const editor = await editorWith({ [name]: text });
    expect(regimesByLine(await editor.lensesWhen(name, /polation/, line))).toEqual({
      [line]: 'extrapolation',
    });
  });

  test('give way to inlay hints past the cap', async () => {
    const editor = await editorWith(
      { 'runs.csv': EXAMPLE },
      { settings: { maxLenses: 4, predictions: false } },
    );
    expect(Object.keys(await editor.lensesWhen('runs.csv', /hyper$/))).toEqual(['0']);
    const hints = await editor.hints('runs.csv', 10, 22);
    expect(hints.map(({ position, label }) => [position, label.trim()])).toEqual([
      [{ line: 21, character: 8 }, 'autopolation'],
      [{ line: 22, character: 8 }, 'interpolation'],
    ]);
    await editor.replace('runs.csv', '70,30,2,\n', `70,30,2.${'0'.repeat(80)},\n`);
    await editor.lensesWhen('runs.csv', /hyper$/);
    expect((await editor.hints('runs.csv', 22, 22))[0].position).toEqual({ line: 22, character: 0 });
  });

  test('are plain labels in an editor with none of the commands or capabilities', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE }, { options: null, capabilities: {} });
    await editor.lensesWhen('runs.csv', /hyper$/);
    const lenses = await editor.feature('codeLens', 'runs.csv');
    expect(lenses.map(({ command }) => command.command)).toEqual(Array(6).fill(''));
    expect(editor.received.filter(({ method }) => /^(workspace|window|client)\//.test(method))).toEqual([]);
  });
});

describe('a file that is not a study', () => {
  test.each([
    ['package.json', readFileSync('package.json', 'utf8')],
    [
      'people.csv',
      'name,street,zip,phone\nAda,1 High St,10115,\nBo,2 Low St,20095,5551234\nCy,3 Mid St,80331,\n',
    ],
    ['complete.csv', SQUARE],
    ['empty.csv', ''],
  ])('%s gets no marks', async (name, text) => {
    const editor = await editorWith({ [name]: text });
    expect(await editor.lenses(name)).toEqual({});
    expect(await editor.hover(name, 1)).toBeUndefined();
    expect(editor.sent('textDocument/publishDiagnostics')).toEqual([]);
  });

  test('becomes one as a target is blanked', async () => {
    const editor = await editorWith({ 'a.csv': SQUARE });
    await editor.lenses('a.csv');
    await editor.replace('a.csv', '5,5,10', '5,5,');
    expect(regimesByLine(await editor.lensesWhen('a.csv', /hyper$/))).toEqual({ 5: 'interpolation' });
  });

  test('is only offered when the target is a guess, until the user accepts', async () => {
    const editor = await editorWith({ 'a.csv': SQUARE.replace('\n10,0,10', '\n10,,10') });
    expect(await editor.lenses('a.csv')).toEqual({
      0: ['Polate: predict y in the 1 row where it is blank?', 'Set Up Study'],
    });
    expect(await editor.diagnostics('a.csv')).toEqual([]);
    await editor.request('annotate', 'a.csv');
    expect(Object.keys(await editor.lensesWhen('a.csv', /^predicting y/))).toEqual(['0', '2']);
  });

  test('includes every file while polate.annotate is off, until a command asks', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE }, { settings: { annotate: false } });
    expect(await editor.lenses('runs.csv')).toEqual({});
    await editor.request('leftOut', 'runs.csv');
    expect((await editor.lensesWhen('runs.csv', /hyper$/))[0][0]).toContain('2 extra');
  });
});

describe('hovers', () => {
  test('link to the lines of the known rows', async () => {
    const editor = await editorWith({ 'my (1st) runs.csv': EXAMPLE });
    const uri = editor.uri('my (1st) runs.csv').replace('(', '%28').replace(')', '%29');
    expect(await editor.hover('my (1st) runs.csv', 21)).toContain(`[row 9](${uri}#L10)`);
  });

  test("explain in the user's columns, then list the prediction and the chosen methods", async () => {
    const editor = await editorWith({ 'a.csv': `${SQUARE}15,5,\n` }, { settings: { methods: ['nearest'] } });
    await editor.notify('polate/explore', {
      uri: editor.uri('a.csv'),
      methods: ['polynomial:degree=1', 'spline'],
    });
    await expect.poll(() => editor.hover('a.csv', 6), { timeout: 60_000 }).toContain('spline');
    const hover = unescaped(await editor.hover('a.csv', 6));
    expect(hover).toMatch(/^\*\*Extrapolation\*\* · distance 0.5/);
    expect(hover).toMatch(/\*\*out-of-range\*\*: .*x/);
    expect(hover).toContain('**z ≈ ');
    expect(hover).toContain('| polynomial:degree=1 | 20 |');
    expect(hover).not.toContain('| nearest |');
  });

  test('on the header name the features, and the rows that were left out', async () => {
    const editor = await editorWith({ 'a.csv': `${SQUARE}3,,4\n15,5,\n` });
    await editor.lensesWhen('a.csv', /hyper$/);
    const hover = unescaped(await editor.hover('a.csv', 0));
    expect(hover).toContain('Features: "x" and "y"');
    expect(hover).toMatch(/\[row 6\]\(.*#L7\): "y" is blank/);
    expect(await editor.hover('a.csv', 6)).toContain('Left out');
    expect(await editor.hover('a.csv', 2)).toBeUndefined();
  });
});

describe('diagnostics', () => {
  /** A grid with one row that sticks out, which makes a small step outside ordinary. */
  const grid = Array.from({ length: 100 }, (_, i) => `${i % 10},${Math.floor(i / 10)},${i}`);
  const TEXT = ['x,y,z', ...grid, '-3,4,0', '9.1,4,', '60,4,', '4.5,4.5,', '3,3,', ''].join('\n');

  test('warn only of what is unusual, worst first, and link to a section of the shipped page', async () => {
    const editor = await editorWith({ 'a.csv': TEXT });
    const diagnostics = await editor.diagnostics('a.csv');
    expect(brief(diagnostics)).toEqual([
      [103, 'extrapolation', WARNING],
      [102, 'extrapolation', INFORMATION],
    ]);
    const link = new URL(diagnostics[0].codeDescription.href);
    expect(existsSync(link) && readFileSync(link, 'utf8')).toContain(`\n## ${link.hash.slice(1)}\n`);
  });

  test('follow the severity set for a regime or flag, at once', async () => {
    const editor = await editorWith(
      { 'a.csv': TEXT },
      { settings: { severity: { autopolation: 'hint', far: 'error' } } },
    );
    expect(brief(await editor.diagnostics('a.csv'))).toEqual([
      [103, 'far', ERROR],
      [102, 'extrapolation', INFORMATION],
      [105, 'autopolation', HINT],
    ]);
    editor.settings = { severity: { extrapolation: 'off' } };
    await editor.notify('workspace/didChangeConfiguration', { settings: null });
    await expect
      .poll(async () => brief(await editor.diagnostics('a.csv')), { timeout: 60_000 })
      .toEqual([[103, 'far', WARNING]]);
  });

  test('are capped, with a count of the rest', async () => {
    const queries = Array.from({ length: 700 }, (_, i) => `${100 + i},5,\n`).join('');
    const editor = await editorWith({ 'a.csv': SQUARE + queries }, { settings: { predictions: false } });
    const diagnostics = await editor.diagnostics('a.csv');
    expect(diagnostics).toHaveLength(500);
    expect(diagnostics[0].range.start.line).toBe(705);
    expect(diagnostics.at(-1).message).toContain('201 more');
  });

  test('mark bad input at its cell, while other rows keep their verdicts', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE });
    await editor.replace('runs.csv', '74,25,2,', '74,2x5,2,');
    const [problem] = await editor.diagnostics('runs.csv');
    expect(problem).toMatchObject({
      severity: ERROR,
      message: '"2x5" in "minutes" is not a number.',
      range: { start: { line: 22, character: 3 }, end: { line: 22, character: 6 } },
    });
    expect(regimesByLine(await editor.lenses('runs.csv'))).toMatchObject({
      22: 'not judged',
      25: 'hyperpolation',
    });
  });

  test('mark broken JSON at its line', async () => {
    const editor = await editorWith({
      'a.json': '[\n{"x":0,"z":1},\n{"x":1,"z":2},\n{"x":2,"z":4},\n{"x":9,"z":null}\n]',
    });
    await editor.lensesWhen('a.json', /hyper$/);
    await editor.replace('a.json', '"x":1,', '"x" 1,');
    expect(await editor.diagnostics('a.json')).toContainEqual(
      expect.objectContaining({
        severity: ERROR,
        range: expect.objectContaining({ start: expect.objectContaining({ line: 2 }) }),
      }),
    );
  });

  test('go when the file closes', async () => {
    const editor = await editorWith({ 'runs.csv': EXAMPLE });
    expect(await editor.diagnostics('runs.csv')).not.toEqual([]);
    await editor.close('runs.csv');
    await editor.until(() => editor.sent('polate/status').at(-1).state === 'none');
    expect(editor.sent('textDocument/publishDiagnostics').at(-1).diagnostics).toEqual([]);
  });
});

test("a user's text stays text in hovers and lenses", async () => {
  const names = [
    '<img src=x onerror=alert(1)>',
    '[run](command:evil) **b** https://example.com',
    '__proto__',
    '$(zap)`z`',
  ];
  const rows = [
    '0,0,<b>a</b>,0',
    '9,0,<b>a</b>,1',
    '0,9,<b>a</b>,2',
    '9,9,<b>a</b>,3',
    '30,30,[x](command:evil),',
  ];
  const editor = await editorWith({ 'a.csv': `${names}\n${rows.join('\n')}\n` });
  const lenses = await editor.lensesWhen('a.csv', /≈/, 5);
  expect(Object.values(lenses).join()).not.toMatch(/\$\(|\]\(/);
  for (const line of [0, 5]) {
    const hover = await editor.hover('a.csv', line);
    expect(unescaped(hover)).toContain(names[0]);
    const live = hover.replace(/\\./g, '').replace(/\[row \d+\]\(file:[^)]*\)/g, '');
    expect(live).not.toMatch(/[<>[\]`$_]|:\/\//);
  }
});
