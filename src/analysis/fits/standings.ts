import { AT, FINDINGS, regimeOf } from '../../core/geometry/findings.js';
import { selectPoints } from '../../core/points.js';
import { prepareJudge, type Reference } from '../verdicts/prepare.js';
import type { Standing } from './outcomes.js';
import type { Split } from './splits.js';

/** For each split, the regime and distance of its hidden rows as queries against the rest. */
export async function placeHidden(
  { known, components }: Reference,
  splits: readonly Split[],
): Promise<Standing[][]> {
  const placed: Standing[][] = [];
  for (const { shown, hidden } of splits) {
    const judge = await prepareJudge({
      components,
      known: { ...known, points: selectPoints(known.points, shown) },
    });
    const points = selectPoints(known.points, hidden);
    const rounding = points.values.map((_, i) => known.noise.rounding[i % points.dims]);
    const findings = judge.judgeAll({ points, rounding });
    placed.push(
      Array.from(hidden, (_, i) => {
        const found = findings.subarray(i * FINDINGS, (i + 1) * FINDINGS);
        return {
          regime: regimeOf(found[AT.status]),
          distance: Math.hypot(found[AT.outsideHull], found[AT.offSubspace]),
        };
      }),
    );
  }
  return placed;
}
