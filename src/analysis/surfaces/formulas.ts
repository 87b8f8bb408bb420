import type { Formula } from '../../core/formula/formula.js';
import { toLatex, toPython, toText } from '../../core/formula/print.js';
import type { Job } from '../engine/engine.js';
import { fitData } from '../fits/fit-data.js';
import type { Study } from '../study/study.js';
import type { Written } from './results.js';

const [READING_DIGITS, CODE_DIGITS] = [6, 12];

export function written(formula: Formula, names: readonly string[]): Written {
  return {
    formula: toText(formula, names, READING_DIGITS),
    python: toPython(formula, names, CODE_DIGITS),
    latex: toLatex(formula, names, READING_DIGITS),
  };
}

export interface Formulas {
  /** Whether the first leaves nothing but noise. If not, it is only an approximation. */
  readonly adequate: boolean;
  /** Shortest description first. `error` is a root mean square. */
  readonly formulas: readonly (Written & { readonly bits: number; readonly error: number })[];
}

/** The formulas that best give a study's target from its features. */
export async function findFormulas(study: Study, effort: number | undefined, job: Job): Promise<Formulas> {
  const { sample, names } = fitData(study);
  const { fits, adequate } = await job.engine.run(
    'surfaces.search',
    { sample, effort },
    { signal: job.signal, onUpdate: job.onProgress },
  );
  return {
    adequate,
    formulas: fits.map(({ formula, bits, error }) => ({ ...written(formula, names), bits, error })),
  };
}
