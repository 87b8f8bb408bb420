import { isAbsolute, relative, sep } from 'node:path';
import {
  DidChangeConfigurationNotification,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { Refusal } from '../core/refusal.js';
import type { InitializationOptions, Settings } from '../protocol/settings.js';
import { nameOf } from './files.js';
import { settingsFrom } from './settings.js';

const SECTION = 'polate';

/** The editor at the other end: what it can do, its workspace folders and its settings. */
export class Client {
  readonly capabilities: ClientCapabilities;
  readonly hasCommands: boolean;
  readonly trusted: boolean;

  private roots: readonly string[];
  private readonly settings = new Map<string, Promise<Settings>>();
  /** What a client sent that cannot be asked. */
  private pushed = settingsFrom(null);

  constructor(
    private readonly connection: Connection,
    { capabilities, initializationOptions, workspaceFolders, rootUri }: InitializeParams,
  ) {
    const { commands = false, trusted = true }: InitializationOptions = initializationOptions ?? {};
    this.capabilities = capabilities;
    this.hasCommands = commands;
    this.trusted = trusted;
    this.roots = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(nameOf);
  }

  /** Reports changes of settings and folders. A server may ask for them only once it is initialised. */
  listen(onChange: () => void): void {
    const { connection, capabilities } = this;
    const changed = (): void => {
      this.settings.clear();
      onChange();
    };
    connection.onDidChangeConfiguration(({ settings }) => {
      this.pushed = settingsFrom(settings?.[SECTION]);
      changed();
    });
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION });
    }
    if (!capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = removed.map(({ uri }) => nameOf(uri));
      this.roots = [
        ...this.roots.filter((root) => !gone.includes(root)),
        ...added.map(({ uri }) => nameOf(uri)),
      ];
      changed();
    });
  }

  async applyEdit(label: string, edit: WorkspaceEdit): Promise<void> {
    const { applied } = await this.connection.workspace.applyEdit({ label, edit });
    if (!applied)
      throw new Refusal(
        'The editor did not apply the edit: the file has changed, is read-only or is too large.',
      );
  }

  /** The innermost workspace folder that holds a file. */
  rootOf(path: string): string | undefined {
    const holds = (root: string): boolean => {
      const way = relative(root, path);
      return way.split(sep)[0] !== '..' && !isAbsolute(way);
    };
    return this.roots.filter(holds).sort((a, b) => b.length - a.length)[0];
  }

  async settingsFor(scopeUri: string): Promise<Settings> {
    if (!this.capabilities.workspace?.configuration) return this.pushed;
    const settings =
      this.settings.get(scopeUri) ??
      this.connection.workspace
        .getConfiguration({ scopeUri, section: SECTION })
        .then(settingsFrom, () => this.pushed);
    this.settings.set(scopeUri, settings);
    return settings;
  }
}
