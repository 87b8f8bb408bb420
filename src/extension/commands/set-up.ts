import { posix } from 'node:path';
import { QuickPickItemKind, Uri, commands, window, workspace, type QuickPickItem } from 'vscode';
import type { ColumnChoice, StudyChange } from '../../protocol/messages.js';
import { plain } from '../../protocol/plain.js';
import { DATA_GLOB, isDataFile } from '../files.js';
import { inform } from '../notices.js';
import type { Server } from '../server.js';

const MAX_LISTED_FILES = 200;

interface Files {
  readonly known: Uri;
  readonly queries: Uri;
}

type Item<Value> = QuickPickItem & { readonly value: Value };

const step = (title: string, placeHolder: string): { title: string; placeHolder: string } => ({
  title: `Set Up Study: ${title}`,
  placeHolder,
});

async function pickOne<Value>(
  items: readonly Item<Value>[],
  title: string,
  hint: string,
): Promise<Value | undefined> {
  return (await window.showQuickPick(items, { ...step(title, hint), ignoreFocusOut: true }))?.value;
}

async function pickColumns(
  columns: readonly ColumnChoice[],
  isPicked: (column: ColumnChoice) => boolean,
  title: string,
  hint: string,
): Promise<string[] | undefined> {
  const items = columns.map((column) => ({ ...itemOf(column), picked: isPicked(column) }));
  const picked = await window.showQuickPick(items, {
    ...step(title, hint),
    ignoreFocusOut: true,
    canPickMany: true,
  });
  return picked?.map(({ value }) => value);
}

function itemOf({ name, description }: ColumnChoice): Item<string> {
  return { label: plain(name), description: plain(description), value: name };
}

/** Lists the workspace's data files, those beside `near` first. */
async function pickFile(near: Uri | undefined, title: string, hint: string): Promise<Uri | undefined> {
  const folder = (uri?: Uri): string => posix.dirname(uri?.path ?? '');
  const rank = (uri: Uri): number =>
    Number(folder(uri) !== folder(near)) * 2 + Number(uri.path.endsWith('.json'));
  const found = await workspace.findFiles(DATA_GLOB, '**/{node_modules,.*}/**', MAX_LISTED_FILES);
  const items = found
    .filter((uri) => isDataFile(uri) && uri.toString() !== near?.toString())
    .sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path))
    .map((uri): Item<Uri | null> => ({ label: plain(workspace.asRelativePath(uri)), value: uri }));
  const separator = { label: '', kind: QuickPickItemKind.Separator, value: null };
  const picked = await pickOne([...items, separator, { label: 'Browse...', value: null }], title, hint);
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
        known: await pickFile(file, 'Files', 'Which file holds the known rows?'),
        queries: file,
      }),
    },
    {
      label: `${name} holds the known rows...`,
      detail: 'Check another file against it, such as a test set',
      value: async () => ({
        known: file,
        queries: await pickFile(file, 'Files', 'Which file holds the queries?'),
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

async function pickOptions(
  columnsWith: (options: StudyChange['options']) => Promise<readonly ColumnChoice[]>,
): Promise<StudyChange['options'] | undefined> {
  const all = await columnsWith({});
  const likeliestFirst = all
    .toReversed()
    .sort((a, b) => Number(b.role === 'target') - Number(a.role === 'target'));
  const none = { label: 'No target', description: 'only check the features', value: null };
  const target = await pickOne<string | null>(
    [...likeliestFirst.map(itemOf), none],
    'Target',
    'Which column do you predict?',
  );
  if (target === undefined) return;

  const columns = (await columnsWith({ target })).filter(({ role }) => role !== 'target');
  const isFeature = ({ role }: ColumnChoice): boolean => role === 'feature';
  const features = await pickColumns(
    columns,
    isFeature,
    'Features',
    'Which columns does the prediction rest on?',
  );
  if (!features) return;
  if (features.length === 0) return void inform('A study needs at least one feature.');
  const options = { target, features };

  const codes = columns.filter(
    ({ name, categorical }) => categorical !== undefined && features.includes(name),
  );
  if (codes.length === 0) return options;
  const hint = 'Tick any column whose values are codes or names, not amounts';
  const categorical = await pickColumns(codes, (column) => !!column.categorical, 'Categories', hint);
  return categorical && { ...options, categorical };
}

/** Asks for the files, the target, the features and the categories, and has the server store them. */
export async function setUpStudy(server: Server, file: Uri | undefined): Promise<void> {
  file ??= await pickFile(undefined, 'Files', 'Which data file?');
  const files = file && (await pickFiles(server, file));
  if (!files) return;
  const [uri, known] = [files.queries.toString(), files.known.toString()];
  const options = await pickOptions((change) =>
    server.request('polate/columns', { uri, known, options: change }),
  );
  if (!options) return;
  await server.request('polate/change', { uri, known, options });
  await commands.executeCommand('vscode.open', files.queries);
}
