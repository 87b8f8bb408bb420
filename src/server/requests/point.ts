// A point that the user types, judged against a file's known rows.
import type { Job } from '../../analysis/engine/engine.js';
import { predict } from '../../analysis/fits/predict.js';
import { reasonsOf } from '../../analysis/verdicts/classification.js';
import { withTypedPoint } from '../../analysis/verdicts/typed-point.js';
import type { Verdict } from '../../analysis/verdicts/verdict.js';
import type { RequestResult } from '../../protocol/messages.js';
import { predictionAt } from '../queries.js';
import type { Snapshot } from '../snapshot.js';
import { joined, predictionText, verdictText } from '../wording.js';

/** The first known row, as it would be typed. */
export function samplePoint({ study: { features, known } }: Snapshot): string {
  const pairs = features.map(
    ({ name }, index) => `${name}=${known.source.table.cellText(known.rows[0], known.columns[index])}`,
  );
  return pairs.join(pairs.some((pair) => pair.includes(',')) ? '; ' : ', ');
}

export async function classifyPoint(
  snapshot: Snapshot,
  text: string,
  job: Job,
): Promise<RequestResult<'polate/point'>> {
  const study = withTypedPoint(snapshot.study, text);
  const verdicts = await snapshot.judges.classify(study, { signal: job.signal });
  const { why } = reasonsOf(study, await snapshot.judges.explain(study, 0));
  // A prediction is quick only once the file's own have been fitted.
  const predictions =
    predictionAt(snapshot, 0) && (await predict(study, verdicts, { level: snapshot.settings.level }, job));
  const value = predictions && predictionText(study, predictions.queries[0]);
  return { title: joined(verdictText(verdicts.at(0) as Verdict), value), lines: why };
}
