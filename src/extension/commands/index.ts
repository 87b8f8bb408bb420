import { Uri, commands, type Disposable, type ExtensionContext } from 'vscode';
import type { Focus } from '../../protocol/panel.js';
import { cursorsIn } from '../editors.js';
import type { Explorer } from '../explorer.js';
import { isDataFile } from '../files.js';
import { inform, showFailure } from '../notices.js';
import type { Server } from '../server.js';
import { browseExamples, openExample } from './examples.js';
import { exportFile } from './export.js';
import { checkPath } from './path.js';
import { classifyPoint } from './point.js';
import { goToFlagged, pickRow } from './rows.js';
import { setUpStudy } from './set-up.js';

/** Menus pass a `Uri` and more of their own, lenses pass a string, and the palette passes nothing. */
type Handler = (first?: unknown, second?: unknown) => unknown;

export function registerCommands(
  context: ExtensionContext,
  server: Server,
  explorer: Explorer,
  currentUri: () => Uri | undefined,
): Disposable[] {
  const fileOf = (given: unknown): Uri | undefined =>
    given instanceof Uri ? given : typeof given === 'string' ? Uri.parse(given) : currentUri();

  const onFile =
    (run: (file: Uri, second: unknown) => unknown): Handler =>
    (given, second) => {
      const file = fileOf(given);
      if (file) return run(file, second);
      inform('Open a CSV, TSV or JSON table first.', {
        'Open Example': () => commands.executeCommand('polate.openExample'),
      });
    };

  const explore =
    (tab?: Focus['tab']): Handler =>
    (given, focus) =>
      onFile(async (file) => {
        if (typeof given === 'string') return explorer.show(file, { tab, ...(focus as Focus) });
        const [at] = await server.request('polate/rows', {
          uri: file.toString(),
          positions: cursorsIn(file),
        });
        explorer.show(file, { tab, queryRow: at?.isQuery ? at.row : undefined });
      })(given);

  const exportAs = (kind: 'table' | 'report'): Handler =>
    onFile((file, to) => exportFile(server, file, kind, to instanceof Uri ? to : undefined));

  const about = (file: Uri): { uri: string } => ({ uri: file.toString() });

  const handlers: Record<string, Handler> = {
    openExplorer: explore(),
    hyperpolate: explore('surface'),
    checkPath: onFile((file) => checkPath(server, explorer, file)),
    openExample: (name) => openExample(context, explorer, name),
    browseExamples: () => browseExamples(context, explorer),
    setUpStudy(given) {
      const file = fileOf(given);
      return setUpStudy(server, file && isDataFile(file) ? file : undefined);
    },
    annotate: onFile((file) => server.request('polate/annotate', about(file))),
    nextFlagged: onFile((file) => goToFlagged(server, file, false)),
    previousFlagged: onFile((file) => goToFlagged(server, file, true)),
    showLeftOut: onFile(async (file) => pickRow(await server.request('polate/leftOut', about(file)))),
    suggestRows: onFile(async (file) =>
      pickRow(await server.requestWithProgress('Choosing rows to measure', 'polate/suggest', about(file))),
    ),
    classifyPoint: onFile((file) => classifyPoint(server, file)),
    fillPredictions: onFile(async (file) =>
      inform(await server.requestWithProgress('Predicting', 'polate/fill', about(file))),
    ),
    exportTable: exportAs('table'),
    exportReport: exportAs('report'),
    openFile: onFile((file) => commands.executeCommand('vscode.open', file)),
    explainRegimes(code) {
      const page = Uri.joinPath(context.extensionUri, 'docs/regimes.md');
      return commands.executeCommand(
        'markdown.showPreviewToSide',
        page.with({ fragment: String(code ?? '') }),
      );
    },
    stop: () => server.notify('polate/stop', {}),
    restart: () => server.restart(),
    showOutput: () => server.log.show(),
  };

  return Object.entries(handlers).map(([name, handler]) =>
    commands.registerCommand(`polate.${name}`, async (first, second) => {
      try {
        await handler(first, second);
      } catch (error) {
        showFailure(error, server.log);
      }
    }),
  );
}
