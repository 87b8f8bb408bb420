import { homedir } from 'node:os';
import { posix } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { CONFIG_NAME, DATA_EXTENSIONS, DATA_FILE } from '../workspace/sniff.js';

/** Files are selected by name, because other extensions change their language. */
export const DATA_GLOB = `**/*.{${DATA_EXTENSIONS.flatMap((extension) => [extension, extension.toUpperCase()])}}`;

export const DATA_FILES = [{ scheme: 'file', pattern: DATA_GLOB }, { scheme: 'untitled' }] as const;

export function isDataFile({ scheme, path }: Uri): boolean {
  return (
    scheme === 'untitled' || (scheme === 'file' && DATA_FILE.test(path) && !path.endsWith(`/${CONFIG_NAME}`))
  );
}

/** Offers a name beside the file that the export is about. */
export function askWhereToSave(about: Uri, name: string): Thenable<Uri | undefined> {
  const folder =
    about.scheme === 'file'
      ? Uri.joinPath(about, '..')
      : (workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir()));
  return window.showSaveDialog({ defaultUri: Uri.joinPath(folder, posix.basename(name)) });
}
