import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Uri, ViewColumn, window, type ExtensionContext } from 'vscode';
import type { Focus } from '../../protocol/panel.js';
import type { Explorer } from '../explorer.js';

interface Example {
  readonly label: string;
  readonly detail: string;
  readonly focus?: Focus;
  /** Rows to add to a file that has only known ones, and so no target. */
  readonly queries?: string;
}

const EXAMPLES: readonly Example[] = [
  { label: 'regimes', detail: 'A small experiment with a query in each of the four regimes' },
  {
    label: 'sine',
    detail: 'A noisy sine, past which the methods fall apart',
    focus: { tab: 'fits' },
    queries: '5,\n11,\n15,\n',
  },
  {
    label: 'ripple',
    detail: 'One slice of a ripple, from which to find the rest',
    focus: { tab: 'surface' },
  },
  { label: 'cone', detail: 'A hyperbola that is a slice of a cone', focus: { tab: 'surface' } },
  {
    label: 'two-clusters',
    detail: 'A straight path that stays in the hull and crosses a void',
    focus: { tab: 'path', ends: [1, 600] },
  },
];

/** Opens the user's own copy of an example, which keeps what they saved in it. */
export async function openExample(
  context: ExtensionContext,
  explorer: Explorer,
  name: unknown,
): Promise<void> {
  const { label, focus, queries = '' } = EXAMPLES.find((example) => example.label === name) ?? EXAMPLES[0];
  const folder = context.globalStorageUri.fsPath;
  const copy = Uri.file(join(folder, `${label}.csv`));
  await mkdir(folder, { recursive: true });
  const text = await readFile(context.asAbsolutePath(`media/examples/${label}.csv`), 'utf8');
  await writeFile(copy.fsPath, text + queries, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
  await window.showTextDocument(copy, { viewColumn: ViewColumn.One });
  if (focus) explorer.show(copy, focus);
}

export async function browseExamples(context: ExtensionContext, explorer: Explorer): Promise<void> {
  const picked = await window.showQuickPick(EXAMPLES, { title: 'Open an Example' });
  if (picked) await openExample(context, explorer, picked.label);
}
