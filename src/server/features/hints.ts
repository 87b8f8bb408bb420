import type { InlayHint, Range } from 'vscode-languageserver';
import { REGIMES } from '../../analysis/verdicts/verdict.js';
import { indicesWithin, predictionAt, spanOf } from '../queries.js';
import { predictionText, verdictText } from '../wording.js';
import type { Context } from './context.js';
import { usesLenses } from './lenses.js';

/** Labels of one width keep the queries' columns in line with each other. */
const LABEL_WIDTH = 2 + Math.max(...REGIMES.map((regime) => regime.length));
/** A file written on one line has all its rows in any range. */
const MAX_HINTED = 1_000;

/** The regime before each query in a range, where a wide row cannot push it out of sight, and the prediction after. */
export async function hints({ snapshot, files }: Context, range: Range): Promise<InlayHint[]> {
  if (snapshot.reading.shows !== 'queries') return [];
  const { study, source } = snapshot;
  const text = files.textOf(source);
  const span = { start: text.offsetAt(range.start), end: text.offsetAt(range.end) };
  const visible = indicesWithin(study.queries, span).slice(0, MAX_HINTED);
  // Whichever way they are shown, this is how the server learns which queries to judge first.
  await snapshot.settle(visible);
  if (usesLenses(snapshot)) return [];
  return visible.flatMap((query): InlayHint[] => {
    const [verdict, prediction] = [snapshot.verdicts?.at(query), predictionAt(snapshot, query)];
    const { start, end } = spanOf(study.queries, query);
    const waiting = snapshot.state === 'working' ? 'judging…' : 'not judged';
    const label = verdict?.regime
      ? `${verdict.regime}${verdict.unusual ? ' !' : ''}`
      : verdict
        ? 'not judged'
        : waiting;
    const value = prediction && predictionText(study, prediction);
    return [
      {
        position: text.positionAt(start),
        label: label.padEnd(LABEL_WIDTH),
        tooltip: verdict && verdictText(verdict),
        paddingRight: true,
      },
      ...(value ? [{ position: text.positionAt(end), label: value, paddingLeft: true }] : []),
    ];
  });
}
