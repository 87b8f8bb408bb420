import { Uri, workspace, type Diagnostic, type LogOutputChannel } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, TransportKind } from 'vscode-languageclient/node';
import type { InitializationOptions } from '../protocol/settings.js';
import { DATA_FILES } from './files.js';
import { inPieces } from './pieces.js';

export { State, WorkDoneProgress } from 'vscode-languageclient/node';

/** The server links a code to the Markdown source of its section. VS Code can show the page instead. */
function linkToPreview({ code }: Diagnostic): void {
  if (typeof code !== 'object') return;
  code.target = Uri.from({
    scheme: 'command',
    path: 'polate.explainRegimes',
    query: JSON.stringify([code.value]),
  });
}

export function createClient(module: string, outputChannel: LogOutputChannel): LanguageClient {
  return new LanguageClient(
    'polate',
    'Polate',
    { module, transport: TransportKind.ipc },
    {
      documentSelector: [...DATA_FILES],
      diagnosticCollectionName: 'polate',
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: (): InitializationOptions => ({ commands: true, trusted: workspace.isTrusted }),
      middleware: {
        ...inPieces(),
        handleDiagnostics(uri, diagnostics, next) {
          diagnostics.forEach(linkToPreview);
          next(uri, diagnostics);
        },
      },
    },
  );
}
