import { basename } from 'node:path';
import {
  CodeLensRefreshRequest,
  InlayHintRefreshRequest,
  type ClientCapabilities,
  type Connection,
  type WorkDoneProgressServerReporter,
} from 'vscode-languageserver';
import type { ToClient } from '../protocol/messages.js';
import { plain } from '../protocol/plain.js';
import type { Context } from './features/context.js';
import { diagnostics } from './features/diagnostics.js';
import { statusOf } from './features/status.js';
import { PATIENCE_MS, REDRAW_GAP_MS } from './snapshot.js';

/** Tells the client how each file stands as its snapshots fill in: diagnostics, status, progress, and when to redraw. */
export class Publisher {
  /** The files that have any marks. */
  private readonly marked = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly capabilities: ClientCapabilities,
  ) {}

  notify<Name extends keyof ToClient>(name: Name, params: ToClient[Name]): void {
    void this.connection.sendNotification(name, params);
  }

  /** Publishes a snapshot as soon as it settles, and at intervals while it is being judged. */
  follow(context: Context, version: number | undefined, onStop: () => void): void {
    const { snapshot } = context;
    let timer: NodeJS.Timeout | undefined;
    let progress: Promise<WorkDoneProgressServerReporter> | undefined;
    let published: unknown;
    let inSight = false;

    const publish = (): void => {
      timer = undefined;
      const { outdated, state, share, verdicts } = snapshot;
      if (outdated || state !== 'working') {
        void progress?.then((reporter) => reporter.done());
        progress = undefined;
      } else {
        progress ??= this.beginProgress(context.uri, onStop);
        void progress.then((reporter) => reporter.report(Math.floor(100 * share)));
      }
      if (outdated) return;
      // A prediction that arrives later changes lenses and hints, and nothing else.
      const isNews = state === 'working' || published !== (verdicts ?? state);
      published = state === 'working' ? undefined : (verdicts ?? state);
      if (isNews) this.send(context, version);
      else this.redraw();
    };
    const schedule = (): void => {
      const wasInSight = inSight;
      inSight = snapshot.hasJudged(snapshot.first);
      // Once there is progress to show, requests have given up waiting, so the visible queries are news.
      const isUrgent = snapshot.state !== 'working' || (progress && inSight && !wasInSight);
      if (timer && !isUrgent) return;
      clearTimeout(timer);
      timer = setTimeout(publish, isUrgent ? 0 : progress ? REDRAW_GAP_MS : PATIENCE_MS);
    };
    snapshot.on('change', schedule);
    schedule();
  }

  /** Takes away a file's marks. */
  clear(uri: string, version?: number): void {
    if (!this.marked.delete(uri)) return;
    void this.connection.sendDiagnostics({ uri, version, diagnostics: [] });
    this.notify('polate/status', { uri, state: 'none', text: '', detail: '' });
    this.redraw();
  }

  private send(context: Context, version: number | undefined): void {
    const { uri } = context;
    const status = { uri, ...statusOf(context.snapshot) };
    if (status.state === 'none') return this.clear(uri, version);
    this.marked.add(uri);
    this.notify('polate/status', status);
    if (version === undefined) return;
    void this.connection.sendDiagnostics({ uri, version, diagnostics: diagnostics(context) });
    this.redraw();
  }

  private redraw(): void {
    const { codeLens, inlayHint } = this.capabilities.workspace ?? {};
    // A client that is shutting down may refuse.
    if (codeLens?.refreshSupport) this.connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
    if (inlayHint?.refreshSupport) this.connection.sendRequest(InlayHintRefreshRequest.type).catch(() => {});
  }

  private async beginProgress(uri: string, onStop: () => void): Promise<WorkDoneProgressServerReporter> {
    const reporter = await this.connection.window.createWorkDoneProgress();
    reporter.begin('Polate', 0, plain(`judging ${decodeURIComponent(basename(uri))}`));
    reporter.token.onCancellationRequested(onStop);
    return reporter;
  }
}
