import { QuickPickItemKind, window, type QuickPickItem, type Uri } from 'vscode';
import { plain } from '../../protocol/plain.js';
import type { Server } from '../server.js';

/** A list cuts off what does not fit on one line. */
function wrapped(sentence: string): string[] {
  return sentence.match(/\S.{0,74}(?=\s|$)|\S+/g) ?? [];
}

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
        ...lines.flatMap(wrapped).map(line),
      ],
      ({ message }: Error) => wrapped(`⚠ ${message}`).map(line),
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
