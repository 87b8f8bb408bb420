import type { InlayHint, Range } from 'vscode-languageserver';
import { REGIMES } from '../../analysis/verdicts/verdict.js';
import { indicesWithin, predictionAt, spanOf } from '../queries.js';
import type { Snapshot } from '../snapshot.js';
import { predictionText, verdictText } from '../wording.js';
import type { Context } from './context.js';
import { usesLenses } from './lenses.js';

/** Labels of one width keep the queries' columns in line with each other. */
const LABEL_WIDTH = 2 + Math.max(...REGIMES.map((regime) => regime.length));
/** A file written on one line has all its rows in any range. */
const MAX_HINTED = 1_000;
/** After a row of more characters than this, a hint would be out of sight. */
const WIDE_ROW = 60;

function regimeLabel({ verdicts, state }: Snapshot, query: number): string {
  const verdict = verdicts?.at(query);
  if (verdict?.regime) return verdict.unusual ? `${verdict.regime} !` : verdict.regime;
  return !verdict && state === 'working' ? 'judging…' : 'not judged';
}

/** The regime and the prediction of each query in a range. In a wide table the regime goes before the row. */
export async function hints({ snapshot, files }: Context, range: Range): Promise<InlayHint[]> {
  if (snapshot.reading.shows !== 'queries') return [];
  const { study, source } = snapshot;
  const text = files.textOf(source);
  const span = { start: text.offsetAt(range.start), end: text.offsetAt(range.end) };
  const visible = indicesWithin(study.queries, span).slice(0, MAX_HINTED);
  // Whichever way they are shown, this is how the server learns which queries to judge first.
  await snapshot.settle(visible);
  if (usesLenses(snapshot)) return [];
  const first = spanOf(study.queries, 0);
  const isWide = first.end - first.start > WIDE_ROW;
  return visible.flatMap((query): InlayHint[] => {
    const [verdict, prediction] = [snapshot.verdicts?.at(query), predictionAt(snapshot, query)];
    const { start, end } = spanOf(study.queries, query);
    const label = regimeLabel(snapshot, query);
    const tooltip = verdict && verdictText(verdict);
    const after = { position: text.positionAt(end), paddingLeft: true };
    const value = prediction && predictionText(study, prediction);
    return [
      isWide
        ? { position: text.positionAt(start), label: label.padEnd(LABEL_WIDTH), tooltip, paddingRight: true }
        : { ...after, label, tooltip },
      ...(value ? [{ ...after, label: value }] : []),
    ];
  });
}
