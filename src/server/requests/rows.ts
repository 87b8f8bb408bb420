// Finds rows for the client to go to.
import { DiagnosticSeverity } from 'vscode-languageserver';
import { counted } from '../../core/format.js';
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../data/table.js';
import type { Location, RequestParams, RequestResult, RowList } from '../../protocol/messages.js';
import type { Context } from '../features/context.js';
import { findings } from '../features/severity.js';
import { indexOfRow, spanOf } from '../queries.js';

const MAX_LISTED = 2_000;

export function rowLocation({ files }: Context, source: Source, row: number): Location {
  if (!(row >= 1 && row <= source.table.rowCount))
    throw new Refusal(`There is no row ${row}.`, { file: source.name });
  return files.locate(source, source.table.rowSpan(row - 1));
}

export function locate(context: Context, { side, row }: RequestParams<'polate/locate'>): Location {
  const { snapshot } = context;
  const { source } =
    side === 'source' ? snapshot : side === 'known' ? snapshot.study.known : snapshot.study.queries;
  return rowLocation(context, source, row);
}

export function rowsAt(
  { snapshot, files }: Context,
  { positions }: RequestParams<'polate/rows'>,
): RequestResult<'polate/rows'> {
  const { reading } = snapshot;
  const { source } = reading;
  return positions.flatMap((position) => {
    const row = source?.table.rowAt(files.textOf(source).offsetAt(position));
    const isQuery = reading.shows === 'queries' && indexOfRow(reading.study.queries, row) !== undefined;
    return row === undefined ? [] : [{ row: row + 1, isQuery }];
  });
}

/** Goes through the warnings and errors, or the other diagnostics where there are none, and wraps around. */
export async function nextFlagged(
  { snapshot, files }: Context,
  { from, backwards }: RequestParams<'polate/flagged'>,
): Promise<Location | null> {
  await snapshot.allVerdicts();
  const { queries } = snapshot.study;
  const all = findings(snapshot);
  const serious = all.filter(({ severity }) => severity <= DiagnosticSeverity.Warning);
  const spans = (serious.length > 0 ? serious : all).map(({ query }) => spanOf(queries, query));
  const offset = queries.source === snapshot.source ? files.textOf(queries.source).offsetAt(from) : -1;
  const span = backwards
    ? (spans.findLast(({ end }) => end < offset) ?? spans.at(-1))
    : (spans.find(({ start }) => start > offset) ?? spans.at(0));
  return span ? files.locate(queries.source, span) : null;
}

export function leftOutRows(context: Context): RowList {
  const { leftOut, source } = context.snapshot.study.known;
  const shown =
    leftOut.length > MAX_LISTED ? `, of which the first ${counted(MAX_LISTED, 'is', 'are')} listed` : '';
  return {
    title:
      leftOut.length > 0
        ? `${counted(leftOut.length, 'known row')} left out${shown}`
        : 'No known row was left out.',
    items: leftOut.slice(0, MAX_LISTED).map(({ row, reason }) => ({
      label: `Row ${row + 1}`,
      description: reason,
      location: rowLocation(context, source, row + 1),
    })),
  };
}
