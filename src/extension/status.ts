import { StatusBarAlignment, ThemeColor, Uri, commands, window, type Disposable } from 'vscode';
import type { Status } from '../protocol/messages.js';
import { plain } from '../protocol/plain.js';
import { isDataFile } from './files.js';
import type { Server } from './server.js';

const LOOKS = {
  offered: { icon: 'question', command: 'polate.setUpStudy' },
  working: { icon: 'sync~spin', command: 'polate.openExplorer' },
  ready: { icon: 'graph-scatter', command: 'polate.openExplorer' },
  stopped: { icon: 'debug-pause', command: 'polate.annotate' },
  failed: { icon: 'error', command: 'polate.annotate' },
};

/** Shows how the current file's study stands: in the status bar, and in which commands the menus offer. */
export function registerStatus(server: Server, currentUri: () => Uri | undefined): Disposable[] {
  const item = window.createStatusBarItem('polate.status', StatusBarAlignment.Right);
  item.name = 'Polate';
  const statuses = new Map<string, Status>();
  const contexts = new Map<string, boolean>();
  let serverDied = false;

  function setContext(key: string, value: boolean): void {
    if (contexts.get(key) === value) return;
    contexts.set(key, value);
    void commands.executeCommand('setContext', `polate.${key}`, value);
  }

  function show(icon: string, command: string, { text, detail }: Pick<Status, 'text' | 'detail'>): void {
    item.text = `$(${icon}) ${plain(text)}`;
    item.tooltip = detail;
    item.command = command;
    item.backgroundColor = icon === 'error' ? new ThemeColor('statusBarItem.errorBackground') : undefined;
    item.show();
  }

  function update(): void {
    const uri = currentUri();
    const status = uri && statuses.get(uri.toString());

    const isData = !!uri && isDataFile(uri);
    // A file that has a tab but no editor is too large for extensions, so nobody has looked into it yet.
    setContext('isStudy', !!status || (isData && !window.activeTextEditor));
    setContext('isData', isData);
    setContext(
      'isWorking',
      [...statuses.values()].some(({ state }) => state === 'working'),
    );

    if (serverDied && isData) {
      const detail = 'The language server has stopped, so no row is checked. Click to restart it.';
      show('error', 'polate.restart', { text: 'Polate stopped', detail });
    } else if (status && status.state !== 'none') {
      show(LOOKS[status.state].icon, LOOKS[status.state].command, status);
    } else item.hide();
  }

  server.on('polate/status', (status) => {
    if (status.state === 'none') statuses.delete(status.uri);
    else statuses.set(status.uri, status);
    update();
  });
  update();
  return [
    item,
    window.tabGroups.onDidChangeTabs(update),
    window.tabGroups.onDidChangeTabGroups(update),
    window.onDidChangeActiveTextEditor(update),
    server.onDidChangeRunning((running) => {
      serverDied = !running && server.started;
      if (!running) statuses.clear();
      update();
    }),
  ];
}
