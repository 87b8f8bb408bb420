// Commands that take the user to rows.
import { window, type Uri } from 'vscode';
import type { RowItem, RowList } from '../../protocol/messages.js';
import { plain } from '../../protocol/plain.js';
import { cursorsIn, reveal } from '../editors.js';
import { inform } from '../notices.js';
import type { Server } from '../server.js';

export async function goToFlagged(server: Server, file: Uri, backwards: boolean): Promise<void> {
  const [from = { line: 0, character: 0 }] = cursorsIn(file);
  const location = await server.request('polate/flagged', { uri: file.toString(), from, backwards });
  if (location) await reveal(location);
  else inform('No query in this file is flagged.');
}

/** Lists rows, and shows each in the editor as the user moves through them. */
export async function pickRow({ title, items }: RowList): Promise<void> {
  if (items.length === 0) return inform(title);
  const picked = await window.showQuickPick(
    items.map(({ label, description, detail, location }) => ({
      label: plain(label),
      description: plain(description),
      detail: detail && plain(detail),
      location,
    })),
    {
      title,
      matchOnDescription: true,
      onDidSelectItem: (item) => reveal((item as RowItem).location, true),
    },
  );
  if (picked) await reveal(picked.location);
}
