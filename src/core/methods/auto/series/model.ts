// A model of one feature has three zones, each with its own backtests: before, between and past the rows.
import type { FitContext, Model } from '../../method.js';
import { lengthWriter } from '../../shared/units.js';
import { audit, meanCoverage } from '../audit.js';
import { TOO_FEW_ROWS, toPrediction, type Answer, type Zone } from '../zone.js';
import { between, type Filler } from './between.js';
import { beyond } from './beyond.js';
import type { Pattern } from './cycles.js';
import type { Family, Member } from './forecasters.js';
import { betweenNotes, beyondNotes, farthest } from './notes.js';
import { mirror, type Rows } from './rows.js';

export interface Plan {
  /** The forecasts past either end. */
  readonly families: readonly Family[];
  /** Between the rows, each filler is fitted under each pattern. */
  readonly fillers: readonly Filler[];
  readonly patterns: readonly Pattern[];
}

/** A query this little past the farthest backtest, as a longer month can be, still counts as tested. */
const SLACK = 0.01;

function answer({ blend, caseAt }: Zone<number, Member>, at: number): Answer {
  const { value, scale } = blend.estimate(caseAt(at));
  return { value, scale, source: blend };
}

export function seriesModel(rows: Rows, { families, fillers, patterns }: Plan, context: FitContext): Model {
  const { x, y, step } = rows;
  if (x.length === 1) {
    return {
      notes: ['The feature has one known value, so the answer is the mean target everywhere.'],
      predict: ({ values }) => ({
        value: values.map(() => y[0]),
        remarks: new Map(Array.from(values, (_, i) => [i, TOO_FEW_ROWS])),
      }),
    };
  }
  const after = beyond(rows, families, (share) => context.progress?.(0.1 + 0.5 * share));
  const inside = between(rows, patterns, fillers, (share) => context.progress?.(0.6 + 0.4 * share));
  const length = lengthWriter(context, 0);

  /** `side` is -1 for a zone that sees x mirrored. */
  const outside = (zone: Zone<number, Member>, side: number, edge: number): ((at: number) => Answer) => {
    const [inner, outer] = [answer(inside, edge), answer(zone, side * edge)];
    const reach = farthest(zone);
    const untested = `The interval is untested this far out: backtests reached ${length(reach * step)} past the data.`;
    return (at) => {
      const { value, scale, source } = answer(zone, side * at);
      const steps = Math.abs(at - edge) / step;
      // The two zones differ a little at the edge, so the first step closes the gap.
      const seam = Math.max(1 - steps, 0);
      return {
        value: value + (seam * (inner.value - outer.value) || 0),
        scale: scale + (seam * (Math.min(inner.scale, scale) - scale) || 0),
        source,
        remark: steps > reach * (1 + SLACK) ? untested : undefined,
      };
    };
  };
  const [first, last] = [x[0], x[x.length - 1]];
  const pastEnd = outside(after, 1, last);
  // Few queries lie before the start, so its backtests wait for the first.
  let beforeStart: typeof pastEnd | undefined;
  const answerAt = (at: number): Answer => {
    if (at >= first) return at > last ? pastEnd(at) : answer(inside, at);
    beforeStart ??= outside(beyond(mirror(rows), families), -1, first);
    return beforeStart(at);
  };

  const audits = [after, inside].map(({ trials, beliefs }) => audit(trials, beliefs));
  return {
    notes: [...beyondNotes(rows, after, audits[0], length), ...betweenNotes(inside, audits[1])],
    // Each filler keeps a level and a slope at every point.
    bytes: 2 * inside.members.length * x.byteLength,
    coverage: (level) => meanCoverage(audits, level),
    predict: ({ count, values }, level) => toPrediction(count, (i) => answerAt(values[i]), level),
  };
}
