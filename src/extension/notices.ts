import { commands, window, type LogOutputChannel } from 'vscode';
import { REFUSED } from '../protocol/messages.js';
import { plain } from '../protocol/plain.js';

/** LSP's `RequestCancelled`. */
const CANCELLED = -32800;

/** Shows a message, and runs the action that the user picks. */
export function inform(
  message: string,
  actions: Readonly<Record<string, () => unknown>> = {},
  show: (
    message: string,
    ...actions: string[]
  ) => Thenable<string | undefined> = window.showInformationMessage,
): void {
  void show(plain(message), ...Object.keys(actions)).then((picked) => picked && actions[picked]());
}

export function showFailure(error: unknown, log: LogOutputChannel): void {
  const { code, message } = error as Error & { code?: number };
  if (code === CANCELLED) return;
  if (code === REFUSED) return inform(message, {}, window.showWarningMessage);
  log.error(error as Error);
  const actions = { 'Show Output': () => commands.executeCommand('polate.showOutput') };
  inform(`Polate failed: ${message}`, actions, window.showErrorMessage);
}
