// The extension through VS Code's own API. The cases run in order, in one window.
import assert from 'node:assert/strict';
import { subscribe } from 'node:diagnostics_channel';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  ConfigurationTarget,
  DiagnosticSeverity,
  Range,
  Selection,
  Uri,
  ViewColumn,
  commands,
  extensions,
  languages,
  window,
  workspace,
} from 'vscode';
import { eventually, lensOn, replace } from './host.js';

const run = commands.executeCommand;
const lensMatches = (document, line, pattern) =>
  eventually(async () => assert.match(await lensOn(document, line), pattern));
const codesIn = ({ uri }) =>
  languages
    .getDiagnostics(uri)
    .map(({ range, code }) => [range.start.line, code.value ?? code])
    .sort();
const tabs = () => window.tabGroups.all.flatMap((group) => group.tabs);

let folder;
const children = [];
const servers = () =>
  children.filter(({ spawnargs }) => spawnargs?.some((arg) => /dist.server\.js$/.test(arg)));

async function open(name) {
  return (await window.showTextDocument(Uri.file(join(folder, name)), { viewColumn: ViewColumn.One }))
    .document;
}

const CASES = {
  async 'files that are not studies get no marks, and do not start the server'() {
    for (const name of ['package.json', 'complete.csv']) {
      const document = await open(name);
      await eventually(() => assert.ok(extensions.getExtension('polate.polate').isActive));
      await setTimeout(1000);
      assert.equal(await lensOn(document, 0), '');
    }
    assert.equal(servers().length, 0);
  },

  async 'blanking a target starts the server'() {
    const document = await open('complete.csv');
    await replace(document, '5,5,10', '5,5,');
    await lensMatches(document, 5, /^interpolation/);
    assert.equal(servers().length, 1);
  },

  async 'every command in the manifest is registered'() {
    const registered = await commands.getCommands();
    const declared = extensions.getExtension('polate.polate').packageJSON.contributes.commands;
    assert.deepEqual(
      declared.filter(({ command }) => !registered.includes(command)),
      [],
    );
  },

  async 'lenses, hovers and diagnostics follow unsaved edits'() {
    const document = await open('runs.csv');
    await lensMatches(
      document,
      0,
      /^predicting yield from 3 columns · 20 known rows · 1 auto, 1 inter, 2 extra, 1 hyper$/,
    );
    await lensMatches(document, 22, /^interpolation .* ≈ /);
    const [hover] = await run('vscode.executeHoverProvider', document.uri, document.lineAt(25).range.start);
    assert.match(hover.contents[0].value, /Hyperpolation[^]*pressure/);
    assert.ok(!hover.contents[0].isTrusted && !hover.contents[0].supportHtml);
    await replace(document, '130,15', '70,15');
    await eventually(() =>
      assert.deepEqual(codesIn(document), [
        [23, 'extrapolation'],
        [25, 'hyperpolation'],
      ]),
    );
  },

  async 'next and previous move the cursor between flagged queries'() {
    await open('runs.csv');
    const lines = [];
    for (const command of ['nextFlagged', 'nextFlagged', 'previousFlagged']) {
      const before = window.activeTextEditor.selection.active.line;
      await run(`polate.${command}`);
      await eventually(() => assert.notEqual(window.activeTextEditor.selection.active.line, before));
      lines.push(window.activeTextEditor.selection.active.line);
    }
    assert.deepEqual(lines, [23, 25, 23]);
  },

  async 'filling in predictions is one undoable edit'() {
    const document = await open('runs.csv');
    const before = document.getText();
    await run('polate.fillPredictions');
    await eventually(() => assert.match(document.lineAt(22).text, /^74,25,2,(,[\d.]+){3}$/));
    await run('undo');
    await eventually(() => assert.equal(document.getText(), before));
  },

  async 'a quick fix writes and saves polate.json'() {
    const document = await open('runs.csv');
    const { command } = await eventually(async () => {
      const actions = await run('vscode.executeCodeActionProvider', document.uri, new Range(25, 0, 25, 0));
      return (
        actions.find(({ title }) => title === 'Ignore the column "pressure"') ?? assert.fail('No such fix')
      );
    });
    await run(command.command, ...command.arguments);
    await lensMatches(document, 0, /2 columns .* 0 hyper/);
    await eventually(() =>
      assert.deepEqual(JSON.parse(readFileSync(join(folder, 'polate.json'), 'utf8')).studies[0].ignore, [
        'pressure',
      ]),
    );
  },

  async 'editing the known file refreshes its query file'() {
    const queries = await open('pair/test.csv');
    await lensMatches(queries, 1, /extrapolation/);
    await replace(await open('pair/train.csv'), '5,5,10', '25,5,30');
    await lensMatches(await open('pair/test.csv'), 1, /^interpolation/);
  },

  async 'polate.json is checked against its schema'() {
    const document = await open('pair/polate.json');
    await replace(document, '"queries"', '"components": 0, "queries"');
    await eventually(() => assert.match(languages.getDiagnostics(document.uri)[0].message, /minimum of 1/));
    await run('workbench.action.files.revert');
  },

  async 'settings take effect at once'() {
    const document = await open('runs.csv');
    const settings = workspace.getConfiguration('polate');
    await settings.update('severity', { extrapolation: 'error' }, ConfigurationTarget.Workspace);
    await eventually(() =>
      assert.equal(languages.getDiagnostics(document.uri)[0].severity, DiagnosticSeverity.Error),
    );
    await settings.update('maxLenses', 2, ConfigurationTarget.Workspace);
    await lensMatches(document, 22, /^$/);
    const hints = await run(
      'vscode.executeInlayHintProvider',
      document.uri,
      document.lineAt(22).rangeIncludingLineBreak,
    );
    assert.equal(hints[0].label.trim(), 'interpolation');
    await settings.update('maxLenses', undefined, ConfigurationTarget.Workspace);
  },

  async 'an untitled document is annotated, also after its language changes'() {
    const document = await workspace.openTextDocument({ content: 'x,y\n1,2\n2,4\n3,6\n9,\n' });
    await window.showTextDocument(document);
    await lensMatches(document, 4, /extrapolation/);
    const changed = await languages.setTextDocumentLanguage(document, 'ini');
    await replace(changed, '9,', '2.5,');
    await lensMatches(changed, 4, /^interpolation/);
    await run('workbench.action.revertAndCloseActiveEditor');
  },

  async 'a long document arrives whole, with an edit made while it was on its way'() {
    const rows = Array.from({ length: 200_000 }, (_, x) => `${x},${2 * x}\n`).join('');
    writeFileSync(join(folder, 'long.csv'), `x,y\n${rows}-5,\n`);
    const document = await open('long.csv');
    await replace(document, '-5,', '5.5,');
    await lensMatches(document, 0, /200,000 known rows · 0 auto, 1 inter, 0 extra/);
    await run('workbench.action.revertAndCloseActiveEditor');
  },

  async 'a file too large for extensions is read from disk'() {
    const padding = 'n'.repeat(1000);
    const rows = Array.from({ length: 54_000 }, (_, x) => `${x}${padding},${x},${2 * x}\n`).join('');
    const [file, out] = ['huge.csv', 'huge-out.csv'].map((name) => Uri.file(join(folder, name)));
    writeFileSync(file.fsPath, `id,x,y\n${rows}last,-5,\n`);
    assert.ok(statSync(file.fsPath).size > 50 * 2 ** 20);
    await run('polate.exportTable', file, out);
    assert.match(readFileSync(out.fsPath, 'utf8'), /\nlast,-5,,extrapolation,/);
  },

  async 'a killed server comes back with the right results'() {
    const document = await open('runs.csv');
    const before = servers().length;
    servers().at(-1).kill('SIGKILL');
    await eventually(() => assert.equal(servers().length, before + 1));
    await replace(document, '74,25', '74,99');
    await lensMatches(document, 22, /extrapolation/);
    await run('polate.restart');
    await replace(document, '74,99', '74,25');
    await lensMatches(document, 22, /^interpolation/);
    await eventually(() =>
      assert.equal(
        servers().filter(({ exitCode, signalCode }) => exitCode === null && !signalCode).length,
        1,
      ),
    );
  },

  async 'the example opens with all four regimes, and one Explorer moves between files'() {
    await run('polate.openExample');
    await lensMatches(window.activeTextEditor.document, 0, /1 auto, 1 inter, 2 extra, 1 hyper/);
    await run('polate.openExample', 'sine');
    await lensMatches(window.activeTextEditor.document, 0, /^predicting y .* 1 inter, 2 extra/);
    await run('polate.openExample');
    const panels = () =>
      tabs()
        .filter(({ input }) => input?.viewType)
        .map(({ label }) => label);
    await run('polate.openExplorer');
    await eventually(() => assert.deepEqual(panels(), ['Polate: regimes.csv']));
    await open('runs.csv');
    window.activeTextEditor.selections = [new Selection(1, 0, 1, 0), new Selection(9, 0, 9, 0)];
    await run('polate.checkPath');
    await eventually(() => assert.deepEqual(panels(), ['Polate: runs.csv']));
  },
};

/** Gives each case's name, and its failure or null. */
export async function main(workspaceFolder) {
  folder = workspaceFolder;
  subscribe('child_process', ({ process }) => children.push(process));
  const results = [];
  for (const [name, check] of Object.entries(CASES)) {
    results.push([
      name,
      await check().then(
        () => null,
        (error) => error.stack,
      ),
    ]);
  }
  return results;
}
