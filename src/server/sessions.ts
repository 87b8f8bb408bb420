import { basename } from 'node:path';
import type { Connection, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Settings } from '../protocol/settings.js';
import { CONFIG_NAME } from '../workspace/sniff.js';
import type { Client } from './client.js';
import { createEngines } from './engines.js';
import type { Context } from './features/context.js';
import { Files, nameOf } from './files.js';
import { Publisher } from './publisher.js';
import { Session, type SessionHost } from './session.js';
import type { Snapshot } from './snapshot.js';

/** A change of language closes a document and opens it again, which should lose nothing. */
const REOPEN_MS = 1_000;
/** A file that only commands use is kept for the next, since reading it can take seconds. */
const UNUSED_MS = 60_000;
/** The Explorer redraws after a pause in typing. */
const REDRAW_MS = 150;

/** Keeps a session for each file that is open, in the Explorer, or in use by a command. */
export class Sessions implements SessionHost {
  readonly files: Files;
  readonly engines = createEngines();
  readonly publisher: Publisher;

  private readonly sessions = new Map<string, Session>();
  private readonly expiries = new Map<Session, NodeJS.Timeout>();
  private readonly users = new Map<Session, number>();
  private explored?: Session;
  private redraw?: NodeJS.Timeout;

  constructor(
    private readonly connection: Connection,
    documents: TextDocuments<TextDocument>,
    readonly client: Client,
  ) {
    this.publisher = new Publisher(connection, client.capabilities);
    this.files = new Files(documents, (name) => this.changed(name));
    documents.onDidClose(({ document: { uri } }) => {
      this.publisher.clear(uri);
      const session = this.sessions.get(nameOf(uri));
      if (session) this.expire(session, REOPEN_MS);
    });
  }

  /** Does work with a file's session, which is kept for as long as that takes. */
  async with<T>(uri: string, work: (session: Session) => Promise<T>): Promise<T> {
    const session = this.get(nameOf(uri));
    this.users.set(session, (this.users.get(session) ?? 0) + 1);
    try {
      return await work(session);
    } finally {
      this.users.set(session, (this.users.get(session) ?? 1) - 1);
      this.expire(session, UNUSED_MS);
    }
  }

  contextOf(session: Session, snapshot: Snapshot): Context {
    const { files, client } = this;
    return { uri: files.uriOf(session.name), snapshot, files, hasCommands: client.hasCommands };
  }

  explore(uri: string | null, methods?: readonly string[]): void {
    const [before, now] = [this.explored, uri === null ? undefined : this.get(nameOf(uri))];
    this.explored = now;
    now?.compare(methods);
    if (before && before !== now) this.expire(before, REOPEN_MS);
  }

  refreshAll(): void {
    for (const session of this.sessions.values()) this.refresh(session);
  }

  stopAll(): void {
    for (const session of this.sessions.values()) session.stop();
  }

  settingsFor(name: string): Promise<Settings> {
    return this.client.settingsFor(this.files.uriOf(name));
  }

  onSnapshot(session: Session, snapshot: Snapshot): void {
    this.sweep();
    const version = this.files.document(session.name)?.version;
    this.publisher.follow(this.contextOf(session, snapshot), version, () => session.stop());
    snapshot.on('change', () => snapshot.failure && this.onFault(snapshot.failure));
    if (snapshot.failure) this.onFault(snapshot.failure);
  }

  readonly onFault = (error: Error): void => {
    if (error.name !== 'Refusal') this.connection.console.error(error.stack ?? error.message);
  };

  private get(name: string): Session {
    const session = this.sessions.get(name) ?? new Session(name, this);
    this.sessions.set(name, session);
    return session;
  }

  private changed(name: string): void {
    if (this.files.document(name) && basename(name) !== CONFIG_NAME) this.get(name);
    for (const session of this.sessions.values()) {
      if (!session.dependencies.has(name)) continue;
      if (session.isOpen || session === this.explored) this.refresh(session);
      else session.invalidate();
    }
  }

  refresh(session: Session): void {
    session.refresh();
    if (session !== this.explored) return;
    clearTimeout(this.redraw);
    this.redraw = setTimeout(() => this.publisher.notify('polate/panel', { type: 'changed' }), REDRAW_MS);
  }

  private expire(session: Session, delay: number): void {
    const check = (): void => {
      this.expiries.delete(session);
      if (session.isOpen || session === this.explored || this.users.get(session)) return;
      session.dispose();
      this.sessions.delete(session.name);
      this.users.delete(session);
      this.publisher.clear(this.files.uriOf(session.name));
      this.sweep();
      // Workers remember every file's rows and fits, and forget only all at once.
      const isLargest =
        session.size > 0 && [...this.sessions.values()].every(({ size }) => size <= session.size);
      if (isLargest) for (const engine of Object.values(this.engines)) void engine.close();
    };
    clearTimeout(this.expiries.get(session));
    this.expiries.set(session, setTimeout(check, delay).unref());
  }

  private sweep(): void {
    this.files.keepOnly(
      new Set([...this.sessions.values()].flatMap(({ dependencies }) => [...dependencies])),
    );
  }
}
