// A small editor for tests and benchmarks: it runs the built server and talks LSP to it over standard streams.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { folderWith, writeFiles } from '../editor/folder.js';

const MEMORY_PROBE = new URL('fixtures/memory-probe.js', import.meta.url).href;

const CAPABILITIES = {
  window: { workDoneProgress: true },
  workspace: {
    applyEdit: true,
    configuration: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create'] },
    codeLens: { refreshSupport: true },
    inlayHint: { refreshSupport: true },
  },
};

export class Editor extends EventEmitter {
  documents = new Map();
  /** Every notification and request from the server, in order. */
  received = [];

  /** `files` are written into a new workspace folder. */
  static async start({
    files = {},
    settings = {},
    options = { commands: true },
    capabilities,
    nodeFlags = [],
  } = {}) {
    const editor = new Editor(folderWith(files), settings, nodeFlags);

    await editor.connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri: pathToFileURL(editor.folder).href,
      capabilities: capabilities ?? CAPABILITIES,
      initializationOptions: options,
    });
    await editor.notify('initialized', {});
    return editor;
  }

  constructor(folder, settings, nodeFlags) {
    super();
    this.folder = folder;
    this.settings = settings;
    this.process = spawn(
      process.execPath,
      ['--expose-gc', '--import', MEMORY_PROBE, ...nodeFlags, 'dist/cli.js', 'lsp', '--stdio'],
      {
        stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
        env: { ...process.env, WORKSPACE: this.folder },
      },
    );
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    const receive = (method, params) => {
      this.received.push({ method, params });
      this.emit('message');
    };
    this.connection.onNotification(receive);
    this.connection.onRequest(async (method, params) => {
      receive(method, params);
      if (method === 'workspace/configuration') return [this.settings];
      return method === 'workspace/applyEdit' ? this.apply(params.edit) : null;
    });
    this.connection.listen();
  }

  uri(name) {
    return /^\w+:/.test(name) ? name : pathToFileURL(join(this.folder, name)).href;
  }

  write(name, text) {
    writeFiles(this.folder, { [name]: text });
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  /** Makes one of Polate's own requests about a file. */
  request(method, name, params, ...token) {
    return this.connection.sendRequest(`polate/${method}`, { uri: this.uri(name), ...params }, ...token);
  }

  feature(method, name, params) {
    return this.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: this.uri(name) },
      ...params,
    });
  }

  open(name, text) {
    const uri = this.uri(name);
    this.documents.set(uri, TextDocument.create(uri, 'plaintext', 1, text));
    return this.notify('textDocument/didOpen', {
      textDocument: { uri, languageId: 'plaintext', version: 1, text },
    });
  }

  close(name) {
    this.documents.delete(this.uri(name));
    return this.notify('textDocument/didClose', { textDocument: { uri: this.uri(name) } });
  }

  document(name) {
    return this.documents.get(this.uri(name));
  }

  change(name, contentChanges) {
    const document = this.document(name);
    TextDocument.update(document, contentChanges, document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    return this.notify('textDocument/didChange', { textDocument, contentChanges });
  }

  /** Replaces the first `before` in a document. */
  replace(name, before, text) {
    const document = this.document(name);
    const at = document.getText().indexOf(before);
    if (at < 0) throw new Error(`${name} has no ${before}`);
    const range = { start: document.positionAt(at), end: document.positionAt(at + before.length) };
    return this.change(name, [{ range, text }]);
  }

  /** Applies a workspace edit as an editor would: to buffers, leaving the disk alone. */
  async apply({ documentChanges }) {
    for (const { textDocument, edits } of documentChanges.filter(({ kind }) => !kind)) {
      const { uri, version } = textDocument;
      if (!this.document(uri)) await this.open(uri, readOrEmpty(uri));
      if (version !== null && version !== this.document(uri).version) return { applied: false };
      await this.change(uri, [{ text: TextDocument.applyEdits(this.document(uri), edits) }]);
    }
    return { applied: true };
  }

  sent(method) {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  /** Asks again after each message from the server, until `get` gives something. */
  async until(get) {
    for (;;) {
      const seen = this.received.length;
      const result = await get();
      if (result) return result;
      if (this.received.length === seen) await once(this, 'message');
    }
  }

  /** The titles of the lenses on each line, from 0. */
  async lenses(name) {
    const lines = {};
    for (const { range, command } of await this.feature('codeLens', name)) {
      (lines[range.start.line] ??= []).push(command.title);
    }
    return lines;
  }

  /** The lenses, once the first on `line` matches. */
  lensesWhen(name, pattern, line = 0) {
    return this.until(async () => {
      const lines = await this.lenses(name);
      return pattern.test(lines[line]?.[0] ?? '') && lines;
    });
  }

  /** The diagnostics of the document's current version, once it is no longer being judged. */
  async diagnostics(name) {
    const { uri, version } = this.document(name);
    await this.lensesWhen(name, /^(?!.*judging)/);
    const { diagnostics } = await this.until(() => {
      const statusAt = this.received.findLastIndex(
        ({ method, params }) => method === 'polate/status' && params.uri === uri,
      );
      const next = this.received[statusAt + 1];
      return (
        this.received[statusAt]?.params.state !== 'working' &&
        next?.params?.version === version &&
        next.params
      );
    });
    return diagnostics;
  }

  async hover(name, line) {
    return (await this.feature('hover', name, { position: { line, character: 1 } }))?.contents.value;
  }

  hints(name, from, to) {
    return this.feature('inlayHint', name, {
      range: { start: { line: from, character: 0 }, end: { line: to, character: 0 } },
    });
  }

  actions(name, line) {
    const position = { line, character: 0 };
    return this.feature('codeAction', name, {
      range: { start: position, end: position },
      context: { diagnostics: [] },
    });
  }

  /**
   * In megabytes, after collecting garbage: what the server's own thread holds, what it has reserved as
   * WebAssembly memories of 16 MiB that kernels share, and what its whole process takes.
   */
  async memory() {
    this.process.send('memory');
    const [{ heapUsed, arrayBuffers, external, rss }] = await once(this.process, 'message');
    return {
      held: (heapUsed + arrayBuffers) / 1e6,
      reserved: (external - arrayBuffers) / 1e6,
      resident: rss / 1e6,
    };
  }

  /** Shuts the server down, and gives its exit code. */
  async stop() {
    await this.connection.sendRequest('shutdown');
    const [[code]] = await Promise.all([once(this.process, 'exit'), this.notify('exit')]);
    this.connection.dispose();
    rmSync(this.folder, { recursive: true, force: true });
    return code;
  }
}

function readOrEmpty(uri) {
  return existsSync(new URL(uri)) ? readFileSync(new URL(uri), 'utf8') : '';
}
