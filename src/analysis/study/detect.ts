// Whether a file that nobody asked about is a study.
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../data/table.js';
import { findStudy } from './find.js';
import { FREE_TEXT } from './free-text.js';
import { Ambiguity } from './sides.js';
import type { Study, StudyOptions } from './study.js';

/** Numbers that measure nothing. */
const CODE_NUMBER = /zip|post(al)?.?code|phone|mobile|fax|^(tel|plz|house.?n\w*|port|version)$/i;

function looksMeasured({ features, ignored, target, known, queries }: Study): boolean {
  const measured = features.filter(({ kind, name }) => kind !== 'category' && !CODE_NUMBER.test(name)).length;
  const prose = ignored.filter(({ reason }) => reason === FREE_TEXT).length;
  const enough = measured > 0 && measured + (target?.kind === 'number' ? 1 : 0) > prose;
  return enough && !CODE_NUMBER.test(target?.name ?? '') && queries.rows.length > 0 && known.rows.length > 1;
}

/**
 * Like `findStudy`, but undefined unless the file has queries and looks like measurements. It throws only for a
 * file that was a study before, or that would be one once an `Ambiguity` is settled.
 */
export function detectStudy(source: Source, options: StudyOptions = {}, previous?: Study): Study | undefined {
  try {
    const study = findStudy(source, undefined, options, previous);
    return previous || looksMeasured(study) ? study : undefined;
  } catch (error) {
    if (previous || !(error instanceof Refusal)) throw error;
    if (error instanceof Ambiguity && detectStudy(source, { ...options, ...error.choices[0] })) throw error;
    return undefined;
  }
}
