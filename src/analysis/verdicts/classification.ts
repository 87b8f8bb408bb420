// Verdicts as plain JSON, the same for the command line and the library.
import { summarizeStudy, type StudySummary } from '../study/describe.js';
import type { Study } from '../study/study.js';
import type { Baseline, Certificate, Explanation, Sentence, Summary, Verdict, Verdicts } from './verdict.js';
import type { ModelError } from './model-error.js';
import { describeBaseline } from './words.js';

/** An explanation as text. */
export interface Reasons {
  readonly why: readonly string[];
  /** The features most to blame, worst first. */
  readonly blamed: readonly string[];
  /** The values to change to reach the nearest supported point. Dates are days since 1970. */
  readonly supported: Readonly<Record<string, number | string>>;
  readonly certificate?: Certificate;
}

export interface Classification {
  readonly study: StudySummary;
  readonly summary: Summary;
  readonly baseline: Omit<Baseline, 'rows'> & { readonly heldOut: number; readonly statement: string };
  readonly modelError?: ModelError;
  readonly queries: readonly (Verdict & Partial<Reasons>)[];
}

export function plainText(sentence: Sentence): string {
  return sentence.map((part) => (typeof part === 'string' ? part : `row ${part.knownRow}`)).join('');
}

export function reasonsOf(
  { features }: Study,
  { why, flags, baseline, blamed, moves, certificate }: Explanation,
): Reasons {
  const sentences = [...why, ...flags.map((flag) => flag.why)].map(plainText);
  return {
    why: [...sentences, ...(baseline ? [baseline] : [])],
    blamed: blamed.map((feature) => features[feature].name),
    supported: Object.fromEntries(moves.map(({ feature, value }) => [features[feature].name, value])),
    certificate,
  };
}

export function describeKnown(
  study: Study,
  { baseline }: Verdicts,
): Pick<Classification, 'study' | 'baseline'> {
  const { rows, ...rest } = baseline;
  return {
    study: summarizeStudy(study),
    baseline: { ...rest, heldOut: rows.length, statement: describeBaseline(baseline) },
  };
}

/** Every verdict, each with its reasons if there is something to `explain` it. */
export async function listVerdicts(
  study: Study,
  verdicts: Verdicts,
  explain?: (query: number) => Promise<Explanation>,
): Promise<Classification['queries']> {
  const all = [];
  for (let query = 0; query < verdicts.count; query++) {
    const verdict = verdicts.at(query);
    if (verdict) all.push(explain ? { ...verdict, ...reasonsOf(study, await explain(query)) } : verdict);
  }
  return all;
}
