import { Uri, workspace, type ExtensionContext } from 'vscode';
import { startOnStudy } from './autostart.js';
import { registerCommands } from './commands/index.js';
import { activeUri } from './editors.js';
import { Explorer } from './explorer.js';
import { Server } from './server.js';
import { registerStatus } from './status.js';

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = (running = new Server(context.asAbsolutePath('dist/server.js')));
  const explorer = new Explorer(context.extensionUri, server);
  const currentUri = (): Uri | undefined => explorer.activeUri ?? activeUri();
  server.on(
    'polate/save',
    ({ uri }) => void workspace.textDocuments.find((each) => each.uri.toString() === uri)?.save(),
  );
  context.subscriptions.push(
    ...explorer.register(),
    ...registerStatus(server, currentUri),
    ...registerCommands(context, server, explorer, currentUri),
    startOnStudy(server),
    workspace.onDidGrantWorkspaceTrust(() => server.started && server.restart()),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
