import { QuickPickItemKind, window, type QuickPickItem, type Uri } from 'vscode';
import { plain } from '../../protocol/plain.js';
import type { Server } from '../server.js';

/** Classifies the point in the box as the user types it. */
export async function classifyPoint(server: Server, file: Uri): Promise<void> {
  const uri = file.toString();
  const sample = await server.request('polate/samplePoint', { uri });
  const box = window.createQuickPick();
  const line = (label: string): QuickPickItem => ({ label: plain(label), alwaysShow: true });

  async function classify(text: string): Promise<void> {
    box.busy = true;
    const items = await server.request('polate/point', { uri, text }).then(
      ({ title, lines }) => [
        line(title),
        { label: '', kind: QuickPickItemKind.Separator },
        ...lines.map(line),
      ],
      ({ message }: Error) => [{ label: `$(warning) ${plain(message)}`, alwaysShow: true }],
    );
    if (box.value !== text) return;
    box.items = items;
    box.busy = false;
  }

  box.title = 'Classify a Point';
  box.placeholder = 'name=value, name=value, ...';
  box.ignoreFocusOut = true;
  box.value = sample;
  box.onDidChangeValue(classify);
  box.onDidAccept(() => box.hide());
  box.onDidHide(() => box.dispose());
  box.show();
  await classify(sample);
}
