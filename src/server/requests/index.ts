// Serves Polate's own requests, with their cancellation, progress and failures.
import { once } from 'node:events';
import {
  ErrorCodes,
  MessageType,
  ShowMessageNotification,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
} from 'vscode-languageserver';
import { Refusal } from '../../core/refusal.js';
import {
  REFUSED,
  type RequestName,
  type RequestParams,
  type StudyChange,
  type ToServer,
} from '../../protocol/messages.js';
import { plain } from '../../protocol/plain.js';
import { byPercent, signalOf } from '../progress.js';
import type { Sessions } from '../sessions.js';
import { failureText } from '../wording.js';
import { handlersFor, type Handlers } from './handlers.js';

export function serveRequests(connection: Connection, sessions: Sessions): void {
  const handlers = handlersFor(sessions);

  async function answer<Name extends RequestName>(
    name: Name,
    params: RequestParams<Name>,
    token: CancellationToken,
  ): Promise<unknown> {
    const signal = signalOf(token);
    const progress = connection.window.attachWorkDoneProgress(params.workDoneToken);
    const onProgress = byPercent((percent) => progress.report(percent));
    // Work that others share, such as the judging, goes on when one request for it is cancelled.
    const cancelled = once(signal, 'abort').then(() => signal.throwIfAborted());
    progress.begin('Polate', 0);
    try {
      const answering = sessions.with(params.uri, (session) =>
        (handlers[name] as Handlers[Name])(params, {
          session,
          job: (engine) => ({ engine, signal, onProgress }),
          use(work) {
            session.ask();
            return session.use((snapshot) => {
              signal.throwIfAborted();
              return work(sessions.contextOf(session, snapshot));
            });
          },
        }),
      );
      return await Promise.race([answering, cancelled]);
    } catch (error) {
      if (signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      if (error instanceof Refusal) throw new ResponseError(REFUSED, failureText(error));
      sessions.onFault(error as Error);
      throw new ResponseError(ErrorCodes.InternalError, (error as Error).message);
    } finally {
      progress.done();
    }
  }

  for (const name of Object.keys(handlers) as RequestName[]) {
    connection.onRequest(name, (params, token) => answer(name, params, token));
  }
  connection.onExecuteCommand(async ({ arguments: args = [] }, token) => {
    const [uri, change] = args as [string, StudyChange];
    await answer('polate/change', { ...change, uri }, token).catch(({ message }: Error) =>
      connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Error,
        message: plain(message),
      }),
    );
  });
  connection.onNotification('polate/explore', ({ uri, methods }: ToServer['polate/explore']) =>
    sessions.explore(uri, methods),
  );
  connection.onNotification('polate/stop', () => sessions.stopAll());
}
