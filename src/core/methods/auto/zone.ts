import type { Prediction } from '../method.js';
import type { Beliefs, Blend, Case, Trial } from './blend.js';

export const TOO_FEW_ROWS = 'Too few known rows to calibrate an interval.';

/** A region of queries, with the members that predict there and the backtests that resemble it. */
export interface Zone<Place, Member> {
  readonly members: readonly Member[];
  readonly beliefs: Beliefs;
  readonly trials: readonly Trial[];
  readonly backtests: number;
  readonly blend: Blend;
  caseAt(at: Place): Case;
}

/** One answer, before a level is chosen. */
export interface Answer {
  readonly value: number;
  readonly scale: number;
  /** The blend that calibrated `scale`. */
  readonly source: Blend;
  readonly remark?: string;
}

export function toPrediction(count: number, answer: (index: number) => Answer, level: number): Prediction {
  const [value, lower, upper] = [0, 0, 0].map(() => new Float64Array(count));
  const remarks = new Map<number, string>();
  const reaches = new Map<Blend, number>();
  for (let i = 0; i < count; i++) {
    const { value: centre, scale, source, remark } = answer(i);
    const reach = reaches.get(source) ?? source.reach(level);
    reaches.set(source, reach);
    [value[i], lower[i], upper[i]] = [centre, centre - reach * scale, centre + reach * scale];
    if (Number.isNaN(reach)) remarks.set(i, TOO_FEW_ROWS);
    else if (remark !== undefined) remarks.set(i, remark);
  }
  return { value, lower, upper, remarks };
}
