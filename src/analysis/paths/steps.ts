import { distance } from '../../core/linalg/vector.js';
import { VOID_DENSITY } from '../../core/paths/gauge.js';
import type { Journey } from '../../core/paths/journey.js';
import type { PathKind } from '../../core/paths/kinds.js';
import { stepsOfT, type Path } from '../../core/paths/path.js';
import type { PathStep } from './results.js';
import type { NameRow } from './verdict.js';

/** What is known of a step without a hull test: it is a row, or a mix of two rows, or neither. */
function regimeByConstruction(kind: PathKind, isEnd: boolean): Pick<PathStep, 'regime' | 'problem'> {
  if (isEnd) return { regime: 'autopolation' };
  return kind === 'lerp'
    ? { regime: 'interpolation' }
    : { regime: null, problem: 'The hull test was not run.' };
}

export function stepsOf(
  journey: Journey,
  kind: PathKind,
  path: Path,
  count: number,
  name: NameRow,
): PathStep[] {
  return stepsOfT(count).map((t, index, ts) => {
    const { point, nearest } = path.read(t);
    const { norm } = path.dipAt(t);
    const density = path.densityAt(t);
    const isEnd = t === 0 || t === 1 || journey.ends[0] === journey.ends[1];
    return {
      t,
      point: [...point],
      norm,
      normPercentile: journey.space.normPercentile(norm),
      density,
      stepLength: index === 0 ? 0 : distance(point, path.read(ts[index - 1]).point),
      // The search ranks in single precision, which would leave an end slightly off its own row.
      nearest: nearest.map(({ row }) => ({
        ...name(row),
        distance: distance(point, journey.space.point(row)),
      })),
      ...regimeByConstruction(kind, isEnd),
      flags: density < VOID_DENSITY && !isEnd ? ['far'] : [],
    };
  });
}
