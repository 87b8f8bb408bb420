import { posix } from 'node:path';
import {
  CancellationTokenSource,
  Uri,
  ViewColumn,
  commands,
  env,
  window,
  workspace,
  type Disposable,
  type WebviewPanel,
} from 'vscode';
import { panelPage } from '../protocol/page.js';
import type { Focus, FromPanel, PanelState, ToPanel } from '../protocol/panel.js';
import { cursorsIn, reveal } from './editors.js';
import { askWhereToSave } from './files.js';
import { showFailure } from './notices.js';
import type { Server } from './server.js';

const VIEW_TYPE = 'polate.explorer';

/** Hosts the one Explorer panel, and relays between it and the server. */
export class Explorer {
  private panel?: WebviewPanel;
  private file?: Uri;
  /** Kept until the page is ready, since it misses what is posted earlier. */
  private waitingFocus?: Focus;
  private methods?: readonly string[];
  private readonly asks = new Map<number, CancellationTokenSource>();

  constructor(
    private readonly root: Uri,
    private readonly server: Server,
  ) {
    server.on('polate/panel', (message) => {
      if (!('id' in message) || this.asks.has(message.id)) this.post(message);
    });
  }

  /** The file on show, while the panel has the focus. */
  get activeUri(): Uri | undefined {
    return this.panel?.active ? this.file : undefined;
  }

  register(): Disposable[] {
    return [
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, state: PanelState | undefined) => {
          if (!state?.uri || this.panel) return void panel.dispose();
          this.file = Uri.parse(state.uri);
          this.adopt(panel);
        },
      }),
      window.onDidChangeTextEditorSelection(({ textEditor: { document } }) => {
        // A failure here is the server's, which the status item shows.
        if (this.isShowing(document.uri)) this.followCursor(document.uri).catch(() => {});
      }),
      this.server.onDidChangeRunning((running) => {
        if (running && this.file) void this.tellServer().then(() => this.post({ type: 'changed' }));
      }),
    ];
  }

  show(file: Uri, focus: Focus = {}): void {
    const [wasShowing, isReady] = [this.isShowing(file), this.panel?.visible && !this.waitingFocus];
    // The page drops its choices when it moves to another file.
    if (this.file?.toString() !== file.toString()) this.methods = undefined;
    this.file = file;
    if (wasShowing) this.post({ type: 'focus', focus });
    else if (isReady) void this.open(focus);
    else this.waitingFocus = focus;
    if (this.panel) return this.panel.reveal(undefined, true);
    this.adopt(
      window.createWebviewPanel(VIEW_TYPE, 'Polate', { viewColumn: ViewColumn.Beside, preserveFocus: true }),
    );
  }

  private isShowing(file: Uri): boolean {
    return !!this.panel?.visible && !this.waitingFocus && this.file?.toString() === file.toString();
  }

  private adopt(panel: WebviewPanel): void {
    const { webview } = panel;
    const dist = Uri.joinPath(this.root, 'dist');
    const address = (name: string): string => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
    this.panel = panel;
    this.waitingFocus ??= {};
    panel.iconPath = Uri.joinPath(this.root, 'media/icon.png');
    panel.onDidChangeViewState(() => {
      if (panel.visible) return;
      // A hidden page is thrown away, and says `ready` again when it is rebuilt.
      this.cancelAsks();
      this.waitingFocus ??= {};
    });
    panel.onDidDispose(() => {
      this.cancelAsks();
      this.panel = this.file = this.waitingFocus = this.methods = undefined;
      void this.tellServer();
    });
    webview.onDidReceiveMessage((message: FromPanel) =>
      this.receive(message).catch((error) => showFailure(error, this.server.log)),
    );
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = panelPage('Polate', {
      scriptUri: address('webview.js'),
      styleUri: address('webview.css'),
    });
  }

  private async open(focus: Focus): Promise<void> {
    if (!this.panel || !this.file) return;
    const name = posix.basename(this.file.path);
    this.cancelAsks();
    this.waitingFocus = undefined;
    this.panel.title = `Polate: ${name}`;
    this.post({ type: 'open', uri: this.file.toString(), name, focus });
    await this.tellServer();
  }

  private async receive(message: FromPanel): Promise<unknown> {
    if (!this.file) return;
    const uri = this.file.toString();
    switch (message.type) {
      case 'ready':
        return this.open(this.waitingFocus ?? {});
      case 'ask':
        return this.ask(uri, message);
      case 'cancel':
        return this.asks.get(message.id)?.cancel();
      case 'reveal':
        return reveal(await this.server.request('polate/locate', { uri, ...message }), true);
      case 'methods':
        this.methods = message.specs;
        return this.tellServer();
      case 'setUp':
        return commands.executeCommand('polate.setUpStudy', this.file);
      case 'save': {
        const target = await askWhereToSave(this.file, message.name);
        return target && workspace.fs.writeFile(target, Buffer.from(message.content, message.encoding));
      }
      case 'copy':
        window.setStatusBarMessage('Copied', 2000);
        return env.clipboard.writeText(message.text);
    }
  }

  private async ask(uri: string, { id, view, params }: Extract<FromPanel, { type: 'ask' }>): Promise<void> {
    const asking = new CancellationTokenSource();
    this.asks.set(id, asking);
    const reply = await this.server.request('polate/ask', { uri, id, view, params }, asking.token).then(
      (result): ToPanel => ({ type: 'answer', id, result }),
      ({ message }: Error): ToPanel => ({ type: 'failure', id, message }),
    );
    this.asks.delete(id);
    if (!asking.token.isCancellationRequested) this.post(reply);
  }

  private cancelAsks(): void {
    for (const asking of this.asks.values()) asking.cancel();
    this.asks.clear();
  }

  private async followCursor(file: Uri): Promise<void> {
    const positions = cursorsIn(file).slice(0, 1);
    const [at] = await this.server.request('polate/rows', { uri: file.toString(), positions });
    if (at?.isQuery && this.isShowing(file)) this.post({ type: 'focus', focus: { queryRow: at.row } });
  }

  private tellServer(): Promise<void> {
    return this.server.notify('polate/explore', {
      uri: this.file?.toString() ?? null,
      methods: this.methods,
    });
  }

  private post(message: ToPanel): void {
    void this.panel?.webview.postMessage(message);
  }
}
