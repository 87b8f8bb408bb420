import { sum } from 'd3-array';
import { blend, type Beliefs, type Trial } from './blend.js';

export const FOLDS = 3;

/** How backtests went when each was judged by weights and an interval learnt from the other backtests. */
export interface Audit {
  /** The mean absolute error. */
  readonly error: number;
  /** NaN with too few backtests. */
  coverage(level: number): number;
}

export function audit(trials: readonly Trial[], beliefs: Beliefs): Audit {
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const held = (trial: Trial): boolean => trial.fold % FOLDS === fold;
    const others = blend(
      trials.filter((trial) => !held(trial)),
      beliefs,
    );
    const misses = trials.filter(held).map((trial) => {
      const { value, scale } = others.estimate(trial);
      return { miss: Math.abs(value - trial.truth), scale };
    });
    return { others, misses };
  });
  return {
    error: sum(folds, ({ misses }) => sum(misses, ({ miss }) => miss)) / trials.length,
    coverage(level) {
      let [held, judged] = [0, 0];
      for (const { others, misses } of folds) {
        const reach = others.reach(level);
        if (Number.isNaN(reach)) continue;
        held += misses.filter(({ miss, scale }) => miss <= reach * scale).length;
        judged += misses.length;
      }
      return held / judged;
    },
  };
}

/** The mean coverage of the audits that have one. */
export function meanCoverage(audits: readonly Audit[], level: number): number {
  const shares = audits.map((audit) => audit.coverage(level)).filter((share) => !Number.isNaN(share));
  return sum(shares) / shares.length;
}
