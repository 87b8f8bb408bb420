import { posix } from 'node:path';
import { commands, env, type Uri } from 'vscode';
import { askWhereToSave } from '../files.js';
import { inform } from '../notices.js';
import type { Server } from '../server.js';

const KINDS = {
  table: { ending: 'annotated.csv', progress: 'Exporting the annotated table' },
  report: { ending: 'report.html', progress: 'Writing the report' },
};

/** Asks where to write, unless `target` says. */
export async function exportFile(
  server: Server,
  file: Uri,
  kind: keyof typeof KINDS,
  target?: Uri,
): Promise<void> {
  const { ending, progress } = KINDS[kind];
  const to = target ?? (await askWhereToSave(file, `${posix.parse(file.path).name}-${ending}`));
  if (!to) return;
  await server.requestWithProgress(progress, 'polate/export', {
    uri: file.toString(),
    kind,
    to: to.toString(),
  });
  // The user's browser cannot see a remote machine's files.
  const inBrowser = kind === 'report' && !env.remoteName;
  inform(`Saved ${posix.basename(to.path)}.`, {
    Open: () => (inBrowser ? env.openExternal(to) : commands.executeCommand('vscode.open', to)),
  });
}
