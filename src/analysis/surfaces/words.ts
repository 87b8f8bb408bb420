import { counted, listed } from '../../core/format.js';
import { LIFT_ROWS } from '../../core/formula/lift/lift.js';
import { isHeld, lineOf, type Rule } from '../../core/formula/lift/slice.js';
import { toText } from '../../core/formula/print.js';
import { simplify } from '../../core/formula/simplify.js';
import { formatValue } from '../study/describe.js';
import type { Findings } from './findings.js';
import { BASELINES, type Candidate, type Hyperpolation } from './results.js';
import type { Space } from './space.js';

const MOST_RULES = 4;

/** "y = -20", or "y = 1.7*x + 0.9 and z = 2". */
export function describeSlice({ slice, columns }: Space): string {
  const names = columns.map(({ name }) => name);
  const side = (rule: Rule): string =>
    isHeld(rule) ? formatValue(columns[rule.dim], rule.offset, 6) : toText(simplify(lineOf(rule)), names, 4);
  const shown = slice.rules.slice(0, MOST_RULES).map((rule) => `${names[rule.dim]} = ${side(rule)}`);
  const more = slice.rules.length - shown.length;
  return listed(more > 0 ? [...shown, counted(more, 'more rule')] : shown);
}

function finding({ space, surfaces, complete }: Findings, [best]: readonly Candidate[]): string {
  const slice = describeSlice(space);
  const target = space.study.target?.name;
  if (space.slice.rules.length === 0)
    return 'The numeric features vary in every direction, so there is no slice to leave.';
  if (!best)
    return `No evidence: no simple formula ${complete ? 'fits' : 'has been found for'} the rows at ${slice}.`;
  if (!surfaces[0].lifted) {
    return `No evidence: the rows at ${slice} follow ${target} = ${best.formula}, which holds no clear clue to a change off that slice.`;
  }
  const how = space.slice.off.length > 0 ? 'the known rows' : `the rows at ${slice}`;
  return `Conjecture: ${target} = ${best.formula}. It describes ${how} more briefly than any extrusion, but only measurements off the slice can confirm it.`;
}

export function summarize(
  findings: Findings,
  candidates: readonly Candidate[],
  answer: Hyperpolation['answer'],
): string {
  const found = finding(findings, candidates);
  if (answer === 'conjecture') return found;
  if (findings.space.slice.rules.length === 0) return `${found} The values are ordinary predictions.`;
  return `${found} The values are ${answer === 'additive' ? '' : 'an '}${BASELINES[answer]}, with no interval.`;
}

export function notesOn({ space, surfaces, stopped }: Findings): string[] {
  const { slice, columns, newDim, study } = space;
  const notes: string[] = [];
  if (stopped) notes.push('The search was stopped. These are the candidates that it had found.');
  if (slice.off.length > 0) {
    const use = surfaces.length > 0 ? 'used to weigh the candidates' : 'left out of the fitted curve';
    notes.push(
      `${counted(slice.off.length, 'known row')} off the slice ${slice.off.length === 1 ? 'is' : 'are'} ${use}.`,
    );
  }
  if (newDim !== undefined) {
    const { name } = columns[newDim];
    notes.push(
      `The known rows are taken to lie at ${name} = 0. Nothing in them tells a surface from its mirror image, so both are listed.`,
    );
  }
  if (surfaces.length > 0 && slice.on.length > LIFT_ROWS) {
    notes.push(
      `Approximate: weighed on ${counted(LIFT_ROWS, 'row')} spread over the slice's ${counted(slice.on.length, 'row')}.`,
    );
  }
  const categories = study.features.filter(({ kind }) => kind === 'category').map(({ name }) => name);
  if (categories.length > 0)
    notes.push(`Formulas use only numbers, so they leave out ${listed(categories)}.`);
  return notes;
}
