import { constants } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Uri, ViewColumn, window, type ExtensionContext } from 'vscode';
import type { Focus } from '../../protocol/panel.js';
import type { Explorer } from '../explorer.js';

const EXAMPLES: readonly { label: string; detail: string; focus?: Focus }[] = [
  { label: 'regimes', detail: 'A small experiment with a query in each of the four regimes' },
  { label: 'sine', detail: 'A noisy sine, past which the methods fall apart', focus: { tab: 'fits' } },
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
  const { label, focus } = EXAMPLES.find((example) => example.label === name) ?? EXAMPLES[0];
  const folder = context.globalStorageUri.fsPath;
  const copy = Uri.file(join(folder, `${label}.csv`));
  await mkdir(folder, { recursive: true });
  await copyFile(
    context.asAbsolutePath(`media/examples/${label}.csv`),
    copy.fsPath,
    constants.COPYFILE_EXCL,
  ).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
  await window.showTextDocument(copy, { viewColumn: ViewColumn.One });
  if (focus) explorer.show(copy, focus);
}

export async function browseExamples(context: ExtensionContext, explorer: Explorer): Promise<void> {
  const picked = await window.showQuickPick(EXAMPLES, { title: 'Open an Example' });
  if (picked) await openExample(context, explorer, picked.label);
}
