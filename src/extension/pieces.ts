import { setImmediate } from 'node:timers/promises';
import type { DidOpenTextDocumentParams, Middleware } from 'vscode-languageclient';
import type { ToServer } from '../protocol/messages.js';

/** Encoding this many characters holds the extension host up for a few milliseconds. */
const PIECE = 250_000;

type Send = (method: string, params: object) => Promise<void>;

async function open(send: Send, { textDocument }: DidOpenTextDocumentParams): Promise<void> {
  const { uri, text } = textDocument;
  let at = 0;
  for (; text.length - at > PIECE; at += PIECE) {
    await setImmediate();
    await send('polate/text', { uri, text: text.slice(at, at + PIECE) } satisfies ToServer['polate/text']);
  }
  await send('textDocument/didOpen', { textDocument: { ...textDocument, text: text.slice(at) } });
}

/** Sends a long document in pieces, and keeps all later messages behind them. */
export function inPieces(): Middleware {
  let queue: Promise<unknown> = Promise.resolve();
  return {
    sendNotification(type, next, params) {
      const isOpening = (typeof type === 'string' ? type : type.method) === 'textDocument/didOpen';
      const sending = queue.then(() =>
        isOpening ? open(next as Send, params as DidOpenTextDocumentParams) : next(type, params),
      );
      // The caller hears of a failure, and the messages behind it go on.
      queue = sending.catch(() => {});
      return sending;
    },
    sendRequest: (type, params, token, next) => queue.then(() => next(type, params, token)),
  };
}
