// A study's verdicts, summed up in words.
import { counted, percent } from '../../core/format.js';
import { REGIMES, type Baseline, type Summary } from './verdict.js';

export const TOO_FEW_ROWS =
  'There are too few known rows to span the columns with some held out, so those are often hyperpolation too';
const FEW_DIRECTIONS = 3;

/** "10 auto, 133 inter, 63 extra, 0 hyper". */
export function describeSummary(summary: Summary): string {
  const tally = (count: number, label: string): string => counted(count, label, label);
  const counts = REGIMES.map((regime) => tally(summary[regime], regime.replace('polation', '')));
  if (summary.unjudged > 0) counts.push(tally(summary.unjudged, 'not judged'));
  return counts.join(', ');
}

/** What is ordinary for these known rows. */
export function describeBaseline({ rows, outsideShare, rank, tooFewRows }: Baseline): string {
  if (rows.length === 0) return 'One distinct known row gives no baseline.';
  if (tooFewRows) {
    const advice = ' Keeping a few principal components judges them on the directions that matter.';
    return `${TOO_FEW_ROWS}.${rank > FEW_DIRECTIONS ? advice : ''}`;
  }
  return outsideShare === 0
    ? `None of ${counted(rows.length, 'held-out known row')} falls outside the hull of the others.`
    : `When held out, ${percent(outsideShare)} of known rows fall outside the hull of the others.`;
}
