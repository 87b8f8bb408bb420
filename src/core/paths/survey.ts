import { combine, norm } from '../linalg/vector.js';
import { seededRandom } from '../stats/random.js';
import type { VectorSpace } from './space.js';
import { angleBetween } from './vector.js';

const PAIRS = 2000;

export interface SurveyedPair {
  /** In radians. */
  readonly angle: number;
  /** The norm of lerp's midpoint, as a share of the mean of the two norms. */
  readonly kept: number;
  /** Whether that midpoint is too short for this data. */
  readonly short: boolean;
}

/** What lerp does between random pairs of nonzero rows, or between all pairs if they are few. */
export function surveyPairs(space: VectorSpace): { pairs: SurveyedPair[]; sampled: boolean } {
  const rows = [...space.norms.keys()].filter((row) => space.norms[row] > 0);
  const sampled = (rows.length * (rows.length - 1)) / 2 > PAIRS;
  const random = seededRandom(4);
  const draw = (): number[] => {
    const first = Math.floor(random() * rows.length);
    return [rows[first], rows[(first + 1 + Math.floor(random() * (rows.length - 1))) % rows.length]];
  };
  const chosen = sampled
    ? Array.from({ length: PAIRS }, draw)
    : rows.flatMap((row, at) => rows.slice(0, at).map((earlier) => [earlier, row]));
  const pairs = chosen.map((ends) => {
    const [a, b] = ends.map((row) => space.point(row));
    const expected = (space.norms[ends[0]] + space.norms[ends[1]]) / 2;
    const middle = norm(combine(0.5, a, 0.5, b));
    return { angle: angleBetween(a, b), kept: middle / expected, short: space.isShort(middle, expected) };
  });
  return { pairs, sampled };
}
