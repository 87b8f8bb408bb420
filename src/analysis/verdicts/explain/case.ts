import type { Judge } from '../../../core/geometry/judge.js';
import { formatNumber } from '../../../core/format.js';
import { dimensionNames, formatValue } from '../../study/describe.js';
import type { Study } from '../../study/study.js';
import type { Subspace } from '../subspace.js';
import type { Sentence } from '../verdict.js';

export type PresentFeature = Subspace['features'][number];

/** One query, in the subspace of the features that it has, with the judge that has just placed it. */
export interface Case {
  readonly study: Study;
  readonly query: number;
  readonly subspace: Subspace;
  readonly judge: Judge;
  readonly point: Float64Array;
  readonly rounding: Float64Array;
}

const MOST_LISTED = 6;

export function featureOfDim({ subspace }: Case, dim: number): PresentFeature {
  return subspace.features.findLast((feature) => feature.dim <= dim) ?? subspace.features[0];
}

export function namesOf({ subspace }: Case): string[] {
  return dimensionNames(subspace.features);
}

/** A link to the known point with this index. */
export function link({ study }: Case, point: number): Sentence[number] {
  return { knownRow: study.known.rows[point] + 1 };
}

/** "a, b and c", or the first few "and 4 more". */
export function joined(items: readonly Sentence[], most = MOST_LISTED): Sentence {
  const shown = items.length > most + 1 ? [...items.slice(0, most), [`${items.length - most} more`]] : items;
  return shown.flatMap((item, i) => (i === 0 ? item : [i === shown.length - 1 ? ' and ' : ', ', ...item]));
}

/** Enough digits to show a difference of `gap` in a number as large as `value`. */
export function digitsFor(value: number, gap: number): number {
  return Math.min(Math.max(Math.ceil(Math.log10(Math.abs(value / gap) || 1)) + 2, 3), 15);
}

/** A value of a feature, with the digits that tell it from `other`. */
export function valueBeside(feature: { readonly kind: string }, value: number, other: number): string {
  return formatValue(feature, value, value === other ? 12 : digitsFor(value, value - other));
}

function measured(size: number, unit: string): string {
  const written = formatNumber(size);
  return `${written} ${unit}${written === '1' ? '' : 's'}`;
}

export function ranges(distance: number): string {
  return measured(distance, 'range');
}

const PER_DAY = { day: 1, hour: 24, minute: 1440, second: 86_400 };

/** The size of a difference in a feature: "12", "3 days" or "5 minutes". */
export function amount({ kind }: { readonly kind: string }, difference: number): string {
  const size = Math.abs(difference);
  if (kind !== 'date') return formatNumber(size);
  const [unit, perDay] = Object.entries(PER_DAY).find(([, perDay]) => size * perDay > 0.9995) ?? [
    'second',
    PER_DAY.second,
  ];
  return measured(size * perDay, unit);
}
