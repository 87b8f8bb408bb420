import { Range, type CodeLens, type Command } from 'vscode-languageserver';
import { counted } from '../../core/format.js';
import { CONFIG_NAME } from '../../workspace/sniff.js';
import { predictionAt, spanOf } from '../queries.js';
import type { Found } from '../reading.js';
import type { Snapshot } from '../snapshot.js';
import { joined, predictionText, verdictText } from '../wording.js';
import { command, type Context } from './context.js';
import { statusOf } from './status.js';

/** Whether each query has a lens. Past the cap they have inlay hints, which cost only where they are visible. */
export function usesLenses({ study, settings }: Snapshot): boolean {
  return study.queries.rows.length <= settings.maxLenses;
}

/** Predictions that are slow to come, or that will not. */
function forecastCommand(context: Context): Command | false {
  const { predictions, share } = context.snapshot.forecast ?? {};
  if (predictions instanceof Error)
    return command(context, `No predictions: ${predictions.message}`, 'polate.annotate', context.uri);
  return (
    !predictions &&
    share !== undefined &&
    command(context, `Stop Predicting (${Math.floor(100 * share)}%)`, 'polate.stop')
  );
}

function studyButtons(context: Context, { shows, study, queryFiles, config }: Found): (Command | false)[] {
  const { uri, snapshot, files } = context;
  const { state, verdicts } = snapshot;
  const unusual = verdicts?.summary.unusual ?? 0;
  return [
    state === 'working' && command(context, 'Stop', 'polate.stop'),
    state === 'stopped' && command(context, 'Resume', 'polate.annotate', uri),
    unusual > 0 && command(context, `⚠ ${counted(unusual, 'unusual', 'unusual')}`, 'polate.nextFlagged', uri),
    command(context, 'Open Explorer', 'polate.openExplorer', uri, {}),
    study.known.leftOut.length > 0 && command(context, 'Left-Out Rows', 'polate.showLeftOut', uri),
    shows === 'known' && command(context, 'Go to Queries', 'polate.openFile', files.uriOf(queryFiles[0])),
    config !== undefined && command(context, CONFIG_NAME, 'polate.openFile', files.uriOf(config)),
    state === 'ready' && forecastCommand(context),
  ];
}

function headerCommands(context: Context): Command[] {
  const { uri, snapshot, hasCommands } = context;
  const { reading } = snapshot;
  const { state, detail } = statusOf(snapshot);
  if (state === 'none') return [];
  // A click takes up an offer, or tries again after a failure. Otherwise it changes what was understood.
  const [lead, ...buttons] =
    'study' in reading && state !== 'offered' && state !== 'failed'
      ? [command(context, detail, 'polate.setUpStudy', uri), ...studyButtons(context, reading)]
      : [
          command(context, state === 'failed' ? `⚠ ${detail}` : detail, 'polate.annotate', uri),
          command(context, 'Set Up Study', 'polate.setUpStudy', uri),
        ];
  return [lead, ...(hasCommands ? buttons : [])].filter((each) => each !== false);
}

function queryCommands(context: Context, query: number): Command[] {
  const { uri, snapshot, hasCommands } = context;
  const { study, verdicts, state } = snapshot;
  const [verdict, prediction] = [verdicts?.at(query), predictionAt(snapshot, query)];
  const waiting = state === 'working' ? 'judging…' : 'not judged';
  const title = joined(
    verdict ? verdictText(verdict) : waiting,
    prediction && predictionText(study, prediction),
  );
  const focus = { queryRow: study.queries.rows[query] + 1 };
  const open = command(context, title, 'polate.openExplorer', uri, focus);
  return hasCommands && verdict?.regime === 'hyperpolation'
    ? [open, command(context, 'Hyperpolate', 'polate.hyperpolate', uri, focus)]
    : [open];
}

export async function lenses(context: Context): Promise<CodeLens[]> {
  const { snapshot, files } = context;
  const { source, shows } = snapshot.reading;
  const onQueries = shows === 'queries' && usesLenses(snapshot);
  await snapshot.settle();
  const text = source && files.textOf(source);
  const at = (offset: number, commands: readonly Command[]): CodeLens[] => {
    const position = text?.positionAt(offset) ?? { line: 0, character: 0 };
    return commands.map((each) => ({ range: Range.create(position, position), command: each }));
  };
  const header = at(source?.table.headerSpan.start ?? 0, headerCommands(context));
  if (!onQueries || snapshot.failure) return header;
  const { queries } = snapshot.study;
  return header.concat(
    ...Array.from(queries.rows, (_, query) =>
      at(spanOf(queries, query).start, queryCommands(context, query)),
    ),
  );
}
