import { unwatchFile, watchFile, type Stats } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Location, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { sourceFrom } from '../data/read.js';
import type { Source, Span, Table } from '../data/table.js';
import { readText } from '../workspace/files.js';

/** Polling the few files that studies rest on works in every editor, outside the workspace, and when a folder moves. */
const POLL_MS = 500;

/** What a file is called in studies and messages: its path, or its URI if it has none. */
export function nameOf(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : uri;
}

export const isOnDisk = isAbsolute;

/** The tables that studies read: an open document's text as it is being edited, and otherwise the disk's. */
export class Files {
  private readonly open = new Map<string, TextDocument>();
  private readonly sources = new Map<string, Source>();
  /** Files whose table is kept only to speed up reading their next version. */
  private readonly outdated = new Set<string>();
  private readonly watchers = new Map<string, (now: Stats, before: Stats) => void>();
  private readonly snapshots = new WeakMap<Table, TextDocument>();

  constructor(
    documents: TextDocuments<TextDocument>,
    private readonly onChange: (name: string) => void,
  ) {
    documents.onDidChangeContent(({ document }) => {
      this.open.set(nameOf(document.uri), document);
      this.changed(nameOf(document.uri));
    });
    documents.onDidClose(({ document }) => {
      this.open.delete(nameOf(document.uri));
      this.changed(nameOf(document.uri));
    });
  }

  get openNames(): string[] {
    return [...this.open.keys()];
  }

  document(name: string): TextDocument | undefined {
    return this.open.get(name);
  }

  /** Editors spell URIs differently, and each knows its documents only by its own spelling. */
  uriOf(name: string): string {
    return this.open.get(name)?.uri ?? (isOnDisk(name) ? URI.file(name).toString() : name);
  }

  text(name: string): string {
    return this.open.get(name)?.getText() ?? readText(name);
  }

  source(name: string): Source {
    let source = this.sources.get(name);
    if (!source || this.outdated.has(name)) {
      source = sourceFrom(name, this.text(name), source);
      this.sources.set(name, source);
      this.outdated.delete(name);
    }
    return source;
  }

  /** Turns a table's offsets into positions and back. */
  textOf({ name, table }: Source): TextDocument {
    const document = this.open.get(name);
    if (document && !this.outdated.has(name) && this.sources.get(name)?.table === table) return document;
    const snapshot = this.snapshots.get(table) ?? TextDocument.create(this.uriOf(name), '', 0, table.text);
    this.snapshots.set(table, snapshot);
    return snapshot;
  }

  locate(source: Source, { start, end }: Span): Location {
    const text = this.textOf(source);
    return { uri: text.uri, range: { start: text.positionAt(start), end: text.positionAt(end) } };
  }

  /** Reports changes on disk to a file, which need not exist yet. */
  watch(name: string): void {
    if (!isOnDisk(name) || this.watchers.has(name)) return;
    const watcher = (now: Stats, before: Stats): void => {
      if (now.ctimeMs !== before.ctimeMs && !this.open.has(name)) this.changed(name);
    };
    this.watchers.set(name, watcher);
    watchFile(name, { interval: POLL_MS, persistent: false }, watcher);
  }

  /** Frees the tables and watchers of all other files. */
  keepOnly(names: ReadonlySet<string>): void {
    for (const kept of [this.sources, this.outdated]) {
      for (const name of kept.keys()) if (!names.has(name)) kept.delete(name);
    }
    for (const [name, watcher] of this.watchers) {
      if (names.has(name)) continue;
      unwatchFile(name, watcher);
      this.watchers.delete(name);
    }
  }

  private changed(name: string): void {
    if (this.sources.has(name)) this.outdated.add(name);
    this.onChange(name);
  }
}
