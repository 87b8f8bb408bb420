// Helpers for code that runs inside VS Code's extension host.
import { setTimeout } from 'node:timers/promises';
import { Range, WorkspaceEdit, commands, workspace } from 'vscode';

const TIMEOUT_MS = 90_000;

/** Runs `check` until it stops throwing, and gives its result. */
export async function eventually(check) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

/** The title of the first lens on a line, or an empty string. */
export async function lensOn({ uri }, line) {
  const lenses = await commands.executeCommand('vscode.executeCodeLensProvider', uri);
  return lenses.find(({ range }) => range.start.line === line)?.command?.title ?? '';
}

export function replace(document, before, after) {
  const at = document.getText().indexOf(before);
  const edit = new WorkspaceEdit();
  edit.replace(
    document.uri,
    new Range(document.positionAt(at), document.positionAt(at + before.length)),
    after,
  );
  return workspace.applyEdit(edit);
}
