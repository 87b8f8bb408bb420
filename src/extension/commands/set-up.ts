import { posix } from 'node:path';
import { QuickPickItemKind, Uri, commands, window, workspace } from 'vscode';
import { plain } from '../../protocol/plain.js';
import { DATA_GLOB, isDataFile } from '../files.js';
import type { Server } from '../server.js';
import { pickOne, pickOptions, type Item } from './set-up-options.js';

const MAX_LISTED_FILES = 200;

interface Files {
  readonly known: Uri;
  readonly queries: Uri;
}

/** Lists the workspace's data files, those beside `near` first. */
async function pickFile(near: Uri | undefined, hint: string): Promise<Uri | undefined> {
  const folder = (uri?: Uri): string => posix.dirname(uri?.path ?? '');
  const rank = (uri: Uri): number =>
    Number(folder(uri) !== folder(near)) * 2 + Number(uri.path.endsWith('.json'));
  const found = await workspace.findFiles(DATA_GLOB, '**/{node_modules,.*}/**', MAX_LISTED_FILES);
  const items = found
    .filter((uri) => isDataFile(uri) && uri.toString() !== near?.toString())
    .sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path))
    .map((uri): Item<Uri | null> => ({ label: plain(workspace.asRelativePath(uri)), value: uri }));
  const separator = { label: '', kind: QuickPickItemKind.Separator, value: null };
  const picked = await pickOne([...items, separator, { label: 'Browse...', value: null }], 'Files', hint);
  return picked === null ? (await window.showOpenDialog({ title: hint, defaultUri: near }))?.[0] : picked;
}

async function pickFiles(server: Server, file: Uri): Promise<Files | undefined> {
  const name = plain(posix.basename(file.path));
  const current = Uri.parse(
    (await server.request('polate/known', { uri: file.toString() })) ?? file.toString(),
  );
  const items: Item<() => Promise<Partial<Files>>>[] = [
    {
      label: `${name} holds both known rows and queries`,
      detail: 'The queries are the rows with a blank target, or the test rows of a split column',
      value: async () => ({ known: file, queries: file }),
    },
    {
      label: `${name} holds the queries...`,
      detail: 'Check it against the known rows of another file, such as a training set',
      value: async () => ({
        known: await pickFile(file, 'Which file holds the known rows?'),
        queries: file,
      }),
    },
    {
      label: `${name} holds the known rows...`,
      detail: 'Check another file against it, such as a test set',
      value: async () => ({
        known: file,
        queries: await pickFile(file, 'Which file holds the queries?'),
      }),
    },
  ];
  if (current.toString() !== file.toString()) {
    const label = `Keep checking ${name} against ${plain(posix.basename(current.path))}`;
    items.unshift({ label, value: async () => ({ known: current, queries: file }) });
  }
  const { known, queries } = (await (await pickOne(items, 'Files', 'Where are the rows?'))?.()) ?? {};
  return known && queries && { known, queries };
}

/** Asks for the files and then for the options, and has the server store them. */
export async function setUpStudy(server: Server, file: Uri | undefined): Promise<void> {
  file ??= await pickFile(undefined, 'Which data file?');
  const files = file && (await pickFiles(server, file));
  if (!files) return;
  const [uri, known] = [files.queries.toString(), files.known.toString()];
  const change = await pickOptions((sofar) => server.request('polate/choices', { ...sofar, uri, known }));
  if (!change) return;
  await server.request('polate/change', { ...change, uri, known });
  await commands.executeCommand('vscode.open', files.queries);
}
