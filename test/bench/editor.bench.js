// The language server over a real connection, and the extension host in a real VS Code where one is installed.
import { max, median } from 'd3-array';
import { rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { CancellationTokenSource } from 'vscode-languageserver';
import { findCodeServer } from '../editor/code-server.js';
import { folderWith } from '../editor/folder.js';
import { runInVSCode } from '../editor/in-vscode.js';
import { Editor } from '../server/editor.js';
import { csvText, gaussianRows, record, time } from './harness.js';

const SCREEN = 50;

function study(known, queries, dims, seed = 1) {
  const names = [...Array.from({ length: dims }, (_, j) => `x${j}`), 'target'];
  const rows = gaussianRows(known + queries, dims, seed);
  return csvText(
    names,
    rows.map((row, index) => [...row, index < known ? row[0] * row[1] + row[2] : null]),
  );
}

/** Replaces a line's first cell, sparing this process the cost of keeping the text. */
function cellEditor(editor, name, text) {
  const lines = text.split('\n');
  const widths = new Map();
  let version = 1;
  return (line, value) => {
    const end = { line, character: widths.get(line) ?? lines[line].indexOf(',') };
    widths.set(line, value.length);
    return editor.notify('textDocument/didChange', {
      textDocument: { uri: editor.uri(name), version: ++version },
      contentChanges: [{ range: { start: { line, character: 0 }, end }, text: value }],
    });
  };
}

/** Runs `edit` many times with a pause between, as in typing, and gives the median milliseconds. */
async function typing(count, edit, pause = 100) {
  const times = [];
  for (let run = 0; run < count; run++) {
    await setTimeout(pause);
    times.push(await time(() => edit(run), 1));
  }
  return median(times);
}

async function small() {
  const name = '1,000 rows × 8';
  const opening = [];
  for (let run = 0; run < 5; run++) {
    const [editor, text] = [await Editor.start(), study(800, 200, 8, run + 1)];
    opening.push(
      await time(() => editor.open('a.csv', text).then(() => editor.lensesWhen('a.csv', /hyper$/)), 1),
    );
    await editor.stop();
  }
  record(`${name}: opened to annotated, in a fresh server`, median(opening), 'ms', { under: 100 });

  const [editor, text] = [await Editor.start(), study(800, 200, 8)];
  await editor.open('a.csv', text);
  await editor.lensesWhen('a.csv', /≈/, 801);
  const next = study(800, 200, 8, 9);
  const second = await time(
    () => editor.open('b.csv', next).then(() => editor.lensesWhen('b.csv', /hyper$/)),
    1,
  );
  record(`${name}: opened to annotated, as the second file`, second, 'ms', { under: 100 });
  await editor.lensesWhen('b.csv', /≈/, 801);
  const edit = cellEditor(editor, 'a.csv', text);
  const editQuery = (run) => edit(900, `${run}.5`).then(() => editor.lensesWhen('a.csv', /hyper$/));
  record(`${name}: edited query`, await typing(20, editQuery), 'ms', { under: 30 });
  await editor.stop();
}

async function large(text, known) {
  const name = '100,000 × 16, 10,000 queries';
  const editor = await Editor.start();
  const idle = await editor.memory();
  const top = known + 5000;
  const annotated = (from = top) =>
    editor.until(async () => {
      const labels = (await editor.hints('a.csv', from, from + SCREEN)).map(({ label }) => label);
      return labels.filter((label) => label.includes('polation')).length > SCREEN;
    });
  const predicted = () => editor.until(async () => (await editor.hints('a.csv', top, top)).length > 1);
  const judged = () => editor.lensesWhen('a.csv', /hyper$/);

  const opened = performance.now();
  await editor.open('a.csv', text);
  await annotated();
  record(`${name}: opened to visible queries annotated`, performance.now() - opened, 'ms', { under: 2000 });
  record(
    `${name}: hover while the rest are judged`,
    await typing(5, (run) => editor.hover('a.csv', top + run), 20),
    'ms',
    { under: 50 },
  );
  await judged();
  record(`${name}: opened to every query judged`, (performance.now() - opened) / 1000, 's');
  await predicted();
  record(`${name}: opened to every query predicted`, (performance.now() - opened) / 1000, 's');
  record(`${name}: hover`, await typing(20, (run) => editor.hover('a.csv', top + 10 + run), 20), 'ms', {
    under: 50,
  });

  const edit = cellEditor(editor, 'a.csv', text);
  const editQuery = (run) => edit(top + 1, `0.${run + 1}`).then(() => annotated());
  record(`${name}: edited query`, await typing(20, editQuery), 'ms', { under: 50 });
  const before = await predicted().then(() => editor.memory());
  for (let run = 0; run < 1000; run++) await editQuery(run);
  const after = await predicted().then(() => editor.memory());
  record(`${name}: memory held by the server`, before.held - idle.held, 'MB');
  record(`${name}: its growth over 1,000 edits`, after.held - before.held, 'MB', { under: 10 });
  record(`${name}: resident memory, workers included`, after.resident, 'MB');

  const editKnown = (run) => edit(10 + run, '0.25').then(() => annotated());
  record(`${name}: edited known row to visible queries`, await typing(5, editKnown, 500), 'ms', {
    under: 1000,
  });

  const cancelling = [];
  for (const method of ['suggest', 'fill']) {
    const asking = new CancellationTokenSource();
    const answer = editor.request(method, 'a.csv', {}, asking.token).catch(() => {});
    await setTimeout(200);
    cancelling.push(await time(() => Promise.all([asking.cancel(), answer]), 1));
  }
  await edit(9, '0.5');
  await annotated();
  const stop = () => editor.notify('polate/stop', {}).then(() => editor.lensesWhen('a.csv', /stopped/));
  record(`${name}: cancelling, slowest of three kinds`, max([...cancelling, await time(stop, 1)]), 'ms', {
    under: 100,
  });

  await editor.close('a.csv');
  await setTimeout(3000);
  const closed = await editor.memory();
  record(`${name}: memory still held after closing`, closed.held - idle.held, 'MB', { under: 10 });
  record(`${name}: resident memory after closing`, closed.resident, 'MB');
  await editor.stop();
}

async function extensionHost(text) {
  if (!findCodeServer()) return console.log('The extension host is not measured: set CODE_SERVER.');
  const folder = folderWith({ 'large.csv': text, 'small.csv': study(800, 200, 8) });
  const { activation, starting, opening, editing } = await runInVSCode(
    'test/bench/extension-host.js',
    folder,
  );
  rmSync(folder, { recursive: true, force: true });
  record('extension: activation', activation, 'ms', { under: 50 });
  record('extension host: longest block as the server starts', starting, 'ms', { under: 50 });
  record('extension host: longest block as the large file is annotated', opening, 'ms', { under: 50 });
  record('extension host: longest block as it is edited', editing, 'ms', { under: 50 });
}

const text = study(100_000, 10_000, 16);
const parts = { small, large: () => large(text, 100_000), host: () => extensionHost(text) };
// `node test/bench/editor.bench.js small` runs just that part.
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
