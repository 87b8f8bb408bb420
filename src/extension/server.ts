import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import {
  EventEmitter,
  ProgressLocation,
  commands,
  window,
  type CancellationToken,
  type LogOutputChannel,
} from 'vscode';
import type { GenericNotificationHandler, LanguageClient } from 'vscode-languageclient/node';
import type { RequestName, RequestParams, RequestResult, ToClient, ToServer } from '../protocol/messages.js';

/** The language server, which starts when it is first needed. */
export class Server {
  private client?: Promise<LanguageClient>;
  private channel?: LogOutputChannel;
  private readonly listeners = new Map<string, GenericNotificationHandler>();
  private readonly runningChanged = new EventEmitter<boolean>();

  /** Fires as the server starts and stops. A server that restarts has forgotten what it was told. */
  readonly onDidChangeRunning = this.runningChanged.event;

  constructor(private readonly module: string) {}

  get started(): boolean {
    return this.client !== undefined;
  }

  get log(): LogOutputChannel {
    return (this.channel ??= window.createOutputChannel('Polate', { log: true }));
  }

  /** Takes the one listener of a notification, before the server starts. */
  on<Name extends keyof ToClient>(name: Name, listener: (params: ToClient[Name]) => void): void {
    this.listeners.set(name, listener);
  }

  async start(): Promise<LanguageClient> {
    const client = await (this.client ??= this.create());
    await client.start();
    return client;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    // Disposing fails for a server that has died or hangs, and ends its process all the same.
    await (await stopping)?.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  async notify<Name extends keyof ToServer>(name: Name, params: ToServer[Name]): Promise<void> {
    const client = await this.client;
    if (client?.isRunning()) await client.sendNotification(name, params);
  }

  async request<Name extends RequestName>(
    name: Name,
    params: RequestParams<Name>,
    token?: CancellationToken,
  ): Promise<RequestResult<Name>> {
    const client = await this.start();
    return token ? client.sendRequest(name, params, token) : client.sendRequest(name, params);
  }

  /** Makes a request that may take long, behind a notification with a progress bar and a Cancel button. */
  async requestWithProgress<Name extends RequestName>(
    title: string,
    name: Name,
    params: RequestParams<Name>,
  ): Promise<RequestResult<Name>> {
    const [client, { WorkDoneProgress }] = await Promise.all([this.start(), import('./client.js')]);
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    return window.withProgress(options, async (progress, token) => {
      const workDoneToken = randomUUID();
      let shown = 0;
      const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (update) => {
        if (update.kind !== 'report' || update.percentage === undefined) return;
        progress.report({ increment: update.percentage - shown });
        shown = update.percentage;
      });
      return this.request(name, { ...params, workDoneToken }, token).finally(() => listener.dispose());
    });
  }

  private async create(): Promise<LanguageClient> {
    // Loading the client library costs more than all of activation, so other extensions get a turn after it.
    const { createClient, State } = await import('./client.js');
    await setTimeout();
    const client = createClient(this.module, this.log);
    for (const [name, listener] of this.listeners) client.onNotification(name, listener);
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.runningChanged.fire(newState === State.Running);
    });
    void commands.executeCommand('setContext', 'polate.started', true);
    return client;
  }
}
