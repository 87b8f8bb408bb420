// Queries that lie in a direction in which the known rows never varied.
import { counted } from '../../../core/format.js';
import type { Constraint } from '../../../core/geometry/constraints.js';
import { levelOf } from '../../../core/geometry/groups.js';
import type { Sentence } from '../verdict.js';
import { featureOfDim, ranges, type Case, type PresentFeature } from './case.js';
import { describeRule, mostlyIn } from './rule.js';

const MOST_RULES = 3;

export function unseenLevels({ subspace, point }: Case): PresentFeature[] {
  return subspace.features.filter(
    ({ kind, dim, levels }) => kind === 'category' && levelOf({ dim, size: levels.length }, point) < 0,
  );
}

export function describeUnseen({ study: { queries }, query }: Case, { name, index }: PresentFeature): string {
  return `No known row has ${name} "${queries.source.table.cellText(queries.rows[query], queries.columns[index]).trim()}".`;
}

/** Why the query is off the flat, and a scaled normal to the flat that shows it. */
export function explainOffFlat(subject: Case): { why: Sentence[]; normal: Float64Array } {
  const { judge, rounding, study } = subject;
  const { view, support, height } = judge.locator;
  const { flat, distinct } = support;
  const normalOf = (rule: Constraint): Float64Array => {
    const normal = new Float64Array(flat.origin.length);
    rule.dims.forEach((dim, k) => (normal[dim] = Math.sign(view.sum(rule)) * rule.weights[k]));
    return normal;
  };
  const broken = flat.constraints
    .filter((_, index) => view.breaks(index, rounding, 0))
    .sort((a, b) => a.dims.length - b.dims.length || Math.abs(view.sum(b)) - Math.abs(view.sum(a)));
  const offset = view.offset();
  const normal = broken.length > 0 ? normalOf(broken[0]) : offset;

  const unseen = unseenLevels(subject);
  const { tooFewRows } = judge.norms;
  const rules = broken
    .filter(({ dims }) => !dims.some((dim) => unseen.includes(featureOfDim(subject, dim))))
    // Too few rows obey many rules by mere chance.
    .filter(({ dims }) => !tooFewRows || flat.scaling.constant[dims[0]])
    .slice(0, MOST_RULES)
    .flatMap((rule) => describeRule(subject, normalOf(rule), distinct.rows, 'every known row') ?? []);
  const reasons = [...unseen.map((feature) => describeUnseen(subject, feature)), ...rules];
  if (reasons.length > 0) return { why: reasons.map((reason) => [reason]), normal };

  const { components } = study.options;
  const subspace =
    components === flat.rank
      ? `the ${counted(components, 'principal direction')} kept, farther than any known row`
      : 'the subspace that the known rows span';
  const why = [[`It lies ${ranges(height)} off ${subspace}, mostly in ${mostlyIn(subject, offset)}.`]];
  return { why, normal };
}
