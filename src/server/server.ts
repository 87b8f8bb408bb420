import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
  TextDocuments,
  type Connection,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import manifest from '../../package.json' with { type: 'json' };
import { CHANGE_STUDY, type ToServer } from '../protocol/messages.js';
import { Client } from './client.js';
import { actions } from './features/actions.js';
import type { Context } from './features/context.js';
import { hints } from './features/hints.js';
import { hover } from './features/hover.js';
import { lenses } from './features/lenses.js';
import { serveRequests } from './requests/index.js';
import { Sessions } from './sessions.js';

function serveFeatures(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  sessions: Sessions,
): void {
  /** Answers from the version that was asked about, or not at all. */
  async function answer<T>(
    { uri }: TextDocumentIdentifier,
    feature: (context: Context) => Promise<T>,
  ): Promise<T | null> {
    const version = documents.get(uri)?.version;
    if (version === undefined) return null;
    return sessions.with(uri, (session) =>
      session.use((snapshot) => {
        if (documents.get(uri)?.version === version) return feature(sessions.contextOf(session, snapshot));
        throw new ResponseError(LSPErrorCodes.ContentModified, 'The document has changed.');
      }),
    );
  }
  connection.onCodeLens(({ textDocument }) => answer(textDocument, lenses));
  connection.onHover(({ textDocument, position }) =>
    answer(textDocument, (context) => hover(context, position)),
  );
  connection.onCodeAction(({ textDocument, range }) =>
    answer(textDocument, (context) => actions(context, range)),
  );
  connection.languages.inlayHint.on(({ textDocument, range }) =>
    answer(textDocument, (context) => hints(context, range)),
  );
}

/** Open documents, of which a long one may arrive in pieces. */
function createDocuments(connection: Connection): TextDocuments<TextDocument> {
  const pieces = new Map<string, string>();
  connection.onNotification('polate/text', ({ uri, text }: ToServer['polate/text']) => {
    pieces.set(uri, (pieces.get(uri) ?? '') + text);
  });
  return new TextDocuments({
    update: TextDocument.update,
    create(uri, languageId, version, last) {
      const text = (pieces.get(uri) ?? '') + last;
      pieces.delete(uri);
      return TextDocument.create(uri, languageId, version, text);
    },
  });
}

export function serve(connection: Connection): void {
  const documents = createDocuments(connection);
  connection.onInitialize((params) => {
    const client = new Client(connection, params);
    const sessions = new Sessions(connection, documents, client);
    connection.onInitialized(() => client.listen(() => sessions.refreshAll()));
    serveFeatures(connection, documents, sessions);
    serveRequests(connection, sessions);
    return {
      serverInfo: { name: manifest.name, version: manifest.version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        codeLensProvider: {},
        inlayHintProvider: true,
        hoverProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        executeCommandProvider: { commands: [CHANGE_STUDY] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  documents.listen(connection);
  connection.listen();
}
