import { TextDocumentEdit, TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { TextEdit as OffsetEdit } from '../data/table.js';
import { nameOf, type Files } from './files.js';

/** Edits of `text`. They carry an open document's version, so that a client refuses them once it has moved on. */
export function documentEdit(
  files: Files,
  text: TextDocument,
  edits: readonly OffsetEdit[],
): TextDocumentEdit {
  return TextDocumentEdit.create(
    { uri: text.uri, version: files.document(nameOf(text.uri))?.version ?? null },
    edits.map((edit) =>
      TextEdit.replace({ start: text.positionAt(edit.start), end: text.positionAt(edit.end) }, edit.text),
    ),
  );
}
