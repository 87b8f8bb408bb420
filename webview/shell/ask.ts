import type { ToPanel, ViewName, ViewParams, ViewResult } from '../../src/protocol/panel.js';
import { onMessage, post } from './host.js';

export interface AskOptions<Result> {
  readonly signal?: AbortSignal;
  readonly onPartial?: (result: Result) => void;
  readonly onProgress?: (share: number) => void;
}

type Reply = Extract<ToPanel, { id: number }>;

const waiting = new Map<number, (reply: Reply) => void>();
// A reloaded page must not take a late answer to its predecessor's question for its own.
let lastId = Date.now();

onMessage((message) => 'id' in message && waiting.get(message.id)?.(message));

/** Asks the host a question. Rejects with a message for the user, or with the signal's reason. */
export function ask<Name extends ViewName>(
  view: Name,
  params: ViewParams<Name>,
  { signal, onPartial, onProgress }: AskOptions<ViewResult<Name>> = {},
): Promise<ViewResult<Name>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastId;
    signal?.addEventListener('abort', () => {
      if (waiting.delete(id)) post({ type: 'cancel', id });
      reject(signal.reason);
    });
    waiting.set(id, (reply) => {
      if (reply.type === 'progress') return onProgress?.(reply.share);
      if (reply.type === 'partial') return onPartial?.(reply.result as ViewResult<Name>);
      waiting.delete(id);
      if (reply.type === 'failure') reject(new Error(reply.message));
      else resolve(reply.result as ViewResult<Name>);
    });
    post({ type: 'ask', id, view, params: params ?? {} });
  });
}
