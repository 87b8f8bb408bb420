// Runs inside VS Code, for editor.bench.js.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { Position, Uri, commands, window, workspace } from 'vscode';
import { eventually, lensOn } from '../editor/host.js';

/** The most milliseconds for which the event loop stood still during `work`. */
async function longestBlock(work) {
  // Lets VS Code finish what it was doing on its own account.
  await setTimeout(4000);
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await setTimeout(20);
  await work();
  delays.disable();
  return delays.max / 1e6;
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
  return { starting, opening, editing };
}
