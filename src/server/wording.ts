// The short phrases that lenses, hints, diagnostics and the status item share.
import { basename } from 'node:path';
import type { PredictedQuery } from '../analysis/fits/results.js';
import { describeStudy, formatValue } from '../analysis/study/describe.js';
import type { Study } from '../analysis/study/study.js';
import type { Verdict } from '../analysis/verdicts/verdict.js';
import { counted, formatNumber } from '../core/format.js';
import { Refusal, withPlace } from '../core/refusal.js';

export function joined(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A refusal behind the name of its file, or an admission of a fault. */
export function failureText(error: Error): string {
  if (!(error instanceof Refusal)) return `Polate failed, so no row is checked: ${error.message}`;
  const { file, line } = error.place;
  return withPlace(error.message, { file: file && basename(file), line });
}

/** "predicting strength from 8 columns · 824 known rows · from train.csv". */
export function studyText(study: Study): string {
  const { known, queries } = study;
  const { components } = study.options;
  return joined(
    describeStudy(study),
    known.source !== queries.source && `from ${basename(known.source.name)}`,
    components !== undefined && counted(components, 'principal direction'),
  );
}

export function distanceText({ regime, distance, nearestRow, nearestDistance }: Verdict): string | undefined {
  if (regime === 'autopolation') return `same as known row ${nearestRow}`;
  if (regime !== 'interpolation')
    return distance === null ? undefined : `distance ${formatNumber(distance, 2)}`;
  if (nearestDistance === null) return undefined;
  return `${formatNumber(nearestDistance, 2)} from known row ${nearestRow}`;
}

/** "extrapolation · distance 0.12 · out-of-range, far". */
export function verdictText(verdict: Verdict): string {
  const { regime, flags, unusual, problem } = verdict;
  if (regime === null) return `not judged: ${problem}`;
  return joined(unusual ? `⚠ ${regime}` : regime, distanceText(verdict), flags.join(', '));
}

/** "≈ 41.2 (35.0 to 47.9)": three digits, or as many more as tell the ends apart. */
export function predictionText(study: Study, { value, lower, upper }: PredictedQuery): string | undefined {
  if (value === null || !study.target) return undefined;
  const { target } = study;
  if (lower === null || upper === null) return `≈ ${formatValue(target, value, 4)}`;
  const order = (size: number): number => Math.floor(Math.log10(size));
  const size = Math.max(Math.abs(lower), Math.abs(upper));
  const places = Math.max(0, 2 - order(size), Math.min(1 - order(upper - lower), 5 - order(size)));
  const isPlain = target.kind === 'number' && places <= 8 && size < 1e15;
  const text = (number: number): string => (isPlain ? number.toFixed(places) : formatValue(target, number));
  return `≈ ${text(value)} (${text(lower)} to ${text(upper)})`;
}
