// A study, and the values in it, in the user's words.
import { counted, formatNumber } from '../../core/format.js';
import { formatDate } from '../../data/dates.js';
import { quotedNames } from './names.js';
import type { Feature, Study } from './study.js';

/** "predicting strength from 8 columns · 824 known rows". */
export function describeStudy({ target, features, known, options }: Study): string {
  const columns = counted(features.length, 'column');
  const lead = target
    ? `predicting ${target.name} from ${columns}`
    : `${options.target === null ? 'no target' : 'choose the target'} · ${columns}`;
  const leftOut = known.leftOut.length > 0 ? ` (${counted(known.leftOut.length, 'row')} left out)` : '';
  return `${lead} · ${counted(known.rows.length, 'known row')}${leftOut}`;
}

/** 'Not used: "run" (an id); "name" and "note" (free text).' */
export function describeIgnored({ ignored }: Study): string {
  const reasons = [...new Set(ignored.map(({ reason }) => reason))].map((reason) => {
    const names = ignored.filter((column) => column.reason === reason).map(({ name }) => name);
    return `${quotedNames(names, 4)} (${reason})`;
  });
  return `Not used: ${reasons.join('; ')}.`;
}

/** A study as plain JSON. Rows count from 1. */
export interface StudySummary {
  readonly description: string;
  readonly known: string;
  readonly queries: string;
  readonly target: string | null;
  readonly sure: boolean;
  readonly features: readonly string[];
  readonly categorical: readonly string[];
  readonly knownRows: number;
  readonly leftOut: readonly { readonly row: number; readonly reason: string }[];
  readonly ignored: Study['ignored'];
}

export function summarizeStudy(study: Study): StudySummary {
  const { known, features } = study;
  return {
    description: describeStudy(study),
    known: known.source.name,
    queries: study.queries.source.name,
    target: study.target?.name ?? null,
    sure: study.sure,
    features: features.map(({ name }) => name),
    categorical: features.filter(({ kind }) => kind === 'category').map(({ name }) => name),
    knownRows: known.rows.length,
    leftOut: known.leftOut.map(({ row, reason }) => ({ row: row + 1, reason })),
    ignored: study.ignored,
  };
}

/** The name of each dimension: "water", or "species = Adelie" for a level. */
export function dimensionNames(features: readonly Feature[]): string[] {
  return features.flatMap(({ name, kind, levels }) =>
    kind === 'category' ? levels.map((level) => `${name} = ${level}`) : [name],
  );
}

/** A number or a date, of a feature or of the target. */
export function formatValue({ kind }: { readonly kind: string }, value: number, digits?: number): string {
  if (Number.isNaN(value)) return 'missing';
  // A time without a date falls on day 0.
  return kind === 'date' ? formatDate(value).replace('1970-01-01 ', '') : formatNumber(value, digits);
}

/** The level with most weight at a point. Undefined where it is missing or unseen. */
export function levelAt({ dim, levels }: Feature, point: ArrayLike<number>): string | undefined {
  const best = levels.reduce((most, _, slot) => (point[dim + slot] > point[dim + most] ? slot : most), 0);
  return point[dim + best] > 0 ? levels[best] : undefined;
}

/** A feature's value at a point: a number, a date or a level. */
export function featureText(feature: Feature, point: ArrayLike<number>, digits?: number): string {
  const value = point[feature.dim];
  if (feature.kind !== 'category' || Number.isNaN(value)) return formatValue(feature, value, digits);
  return levelAt(feature, point) ?? 'an unseen level';
}
