import type { Study } from '../../study/study.js';
import type { Seated } from '../judges.js';
import type { Explanation } from '../verdict.js';

export const NOTHING_TO_EXPLAIN: Explanation = { why: [], flags: [], blamed: [], moves: [] };

export function explain(study: Study, query: number, seated: Seated): Explanation {
  return { ...NOTHING_TO_EXPLAIN, why: [[`${study.features.length} ${query} ${seated.id}`]] };
}
