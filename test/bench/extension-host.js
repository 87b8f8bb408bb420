// Runs inside VS Code, for editor.bench.js.
import assert from 'node:assert/strict';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Position, Uri, commands, window, workspace } from 'vscode';
import { eventually, lensOn } from '../editor/host.js';

/** The most milliseconds for which Polate's code, with all that it calls, held the thread during `work`. */
async function longestBlock(work) {
  // Lets VS Code finish what it was doing on its own account.
  await setTimeout(4000);
  const inspector = new Session();
  inspector.connect();
  await inspector.post('Profiler.enable');
  await inspector.post('Profiler.start');
  await work();
  const { nodes, samples, timeDeltas } = (await inspector.post('Profiler.stop')).profile;
  inspector.disconnect();
  // Other extensions share the thread, and parents come before their children.
  const ours = new Set();
  for (const { id, callFrame, children = [] } of nodes) {
    if (/dist.(extension|client)\.cjs$/.test(callFrame.url)) ours.add(id);
    if (ours.has(id)) children.forEach((child) => ours.add(child));
  }
  const collector = nodes.find(({ callFrame }) => callFrame.functionName === '(garbage collector)')?.id;
  let [block, longest] = [0, 0];
  samples.forEach((id, index) => {
    block = ours.has(id) || (block > 0 && id === collector) ? block + timeDeltas[index] / 1000 : 0;
    longest = Math.max(longest, block);
  });
  assert(longest > 0);
  return longest;
}

/** Loading the code and calling `activate`. The figure that VS Code shows adds the wait for other extensions. */
function activation() {
  const marks = globalThis.MonacoPerformanceMarks.getMarks();
  const at = (step) => marks.find(({ name }) => name === `code/extHost/${step}/polate.polate`).startTime;
  return (
    at('didLoadExtensionCode') -
    at('willLoadExtensionCode') +
    at('didActivateExtension') -
    at('willActivateExtension')
  );
}

const judged = (document) => eventually(async () => assert.match(await lensOn(document, 0), /hyper$/));

export async function main(folder) {
  // Documents are loaded first, since VS Code's own cost of that is no part of the extension's.
  const small = await workspace.openTextDocument(Uri.file(join(folder, 'small.csv')));
  const starting = await longestBlock(() => window.showTextDocument(small).then(() => judged(small)));

  const large = await workspace.openTextDocument(Uri.file(join(folder, 'large.csv')));
  const editor = await window.showTextDocument(large);
  await judged(large);
  // A restart sends the open documents again.
  const opening = await longestBlock(() =>
    commands.executeCommand('polate.restart').then(() => judged(large)),
  );

  const editing = await longestBlock(async () => {
    for (let edit = 0; edit < 20; edit++) {
      await editor.edit((builder) => builder.insert(new Position(large.lineCount - 2, 4), '1'));
      await setTimeout(200);
    }
  });
  return { activation: activation(), starting, opening, editing };
}
