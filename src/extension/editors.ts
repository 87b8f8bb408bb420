import {
  Range,
  TabInputCustom,
  TabInputText,
  Uri,
  ViewColumn,
  commands,
  window,
  type Tab,
  type TextEditor,
} from 'vscode';
import type { Location, Position } from '../protocol/messages.js';

/** Tabs also know the files that are too large to be given to extensions as documents. */
function uriOf(tab: Tab | undefined): Uri | undefined {
  const input = tab?.input;
  return input instanceof TabInputText || input instanceof TabInputCustom ? input.uri : undefined;
}

export function activeUri(): Uri | undefined {
  return uriOf(window.tabGroups.activeTabGroup.activeTab);
}

function editorOf(uri: Uri): TextEditor | undefined {
  return [window.activeTextEditor, ...window.visibleTextEditors].find(
    (editor) => editor?.document.uri.toString() === uri.toString(),
  );
}

export function cursorsIn(uri: Uri): Position[] {
  return editorOf(uri)?.selections.map(({ active: { line, character } }) => ({ line, character })) ?? [];
}

/** Puts the cursor at a location, in the group that already shows its file. */
export async function reveal({ uri, range: { start } }: Location, preserveFocus = false): Promise<void> {
  const group = [window.tabGroups.activeTabGroup, ...window.tabGroups.all].find(({ tabs }) =>
    tabs.some((tab) => uriOf(tab)?.toString() === uri),
  );
  // Unlike `showTextDocument`, this also opens a file that is too large for extensions.
  await commands.executeCommand('vscode.open', Uri.parse(uri), {
    viewColumn: group?.viewColumn ?? ViewColumn.One,
    selection: new Range(start.line, start.character, start.line, start.character),
    preserveFocus,
  });
}
