import { readFile } from 'node:fs/promises';
import { Disposable, window, workspace, type TextDocument } from 'vscode';
import { CONFIG_NAME, configPaths, couldBeStudy, couldList } from '../workspace/sniff.js';
import { isDataFile } from './files.js';
import { showFailure } from './notices.js';
import type { Server } from './server.js';

/** A file becomes a study as the user blanks a cell, so it is looked at again when they pause. */
const PAUSE_MS = 300;

async function isListed({ uri }: TextDocument): Promise<boolean> {
  if (uri.scheme !== 'file') return false;
  const paths = configPaths(uri.fsPath, workspace.getWorkspaceFolder(uri)?.uri.fsPath);
  const texts = await Promise.all(paths.map((path) => readFile(path, 'utf8').catch(() => '')));
  return texts.some((text) => couldList(text, uri.fsPath));
}

async function isLikelyStudy(document: TextDocument): Promise<boolean> {
  const { uri } = document;
  if (!isDataFile(uri) || !workspace.getConfiguration('polate', uri).get('annotate')) return false;
  return (await isListed(document)) || couldBeStudy(uri.path, document.getText());
}

/** Starts the server when a likely study comes into view, and costs nothing once it has. */
export function startOnStudy(server: Server): Disposable {
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    const likely = await Promise.all(
      window.visibleTextEditors.map(({ document }) => isLikelyStudy(document)),
    );
    if (likely.includes(true) && !server.started) await server.start();
  }

  function lookIn(delay: number): void {
    clearTimeout(timer);
    if (server.started) return void listeners.dispose();
    timer = setTimeout(() => look().catch((error) => showFailure(error, server.log)), delay);
  }

  const configs = workspace.createFileSystemWatcher(`**/${CONFIG_NAME}`);
  const listeners = Disposable.from(
    configs,
    configs.onDidCreate(() => lookIn(0)),
    configs.onDidChange(() => lookIn(0)),
    window.onDidChangeVisibleTextEditors(() => lookIn(0)),
    workspace.onDidChangeConfiguration(() => lookIn(0)),
    workspace.onDidChangeTextDocument(({ document }) => isDataFile(document.uri) && lookIn(PAUSE_MS)),
    { dispose: () => clearTimeout(timer) },
  );
  lookIn(0);
  return listeners;
}
