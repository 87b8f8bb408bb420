import { window, type Uri } from 'vscode';
import { cursorsIn } from '../editors.js';
import type { Explorer } from '../explorer.js';
import type { Server } from '../server.js';

async function askForEnd(end: string, row?: number): Promise<number | string | undefined> {
  const typed = await window.showInputBox({
    title: 'Check Path Between Rows',
    prompt: `Where the path ${end}: a row number or a label. Two cursors in the editor pick both ends at once.`,
    value: row?.toString(),
    validateInput: (text) => (text.trim() ? undefined : 'Give a row number or a label.'),
  });
  return typed && /^\s*\d+\s*$/.test(typed) ? Number(typed) : typed?.trim();
}

export async function checkPath(server: Server, explorer: Explorer, file: Uri): Promise<void> {
  const cursors = await server.request('polate/rows', { uri: file.toString(), positions: cursorsIn(file) });
  const rows = [...new Set(cursors.map(({ row }) => row))];
  const from = rows.length === 2 ? rows[0] : await askForEnd('starts', rows[0]);
  if (from === undefined) return;
  const to = rows.length === 2 ? rows[1] : await askForEnd('ends');
  if (to !== undefined) explorer.show(file, { tab: 'path', ends: [from, to] });
}
