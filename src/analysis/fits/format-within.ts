import { formatNumber } from '../../core/format.js';
import { formatDate } from '../../data/dates.js';

/** Dates that span fewer days than this are shown to the minute. */
const WHOLE_DAYS = 30;

/** A number or a date, with about `digits` digits of the `span` within which it must be told apart. */
export function formatWithin(value: number, span: number, isDate: boolean, digits = 3): string {
  if (isDate) {
    const perDay = span < WHOLE_DAYS ? 24 * 60 : 1;
    return formatDate(Math.round(value * perDay) / perDay);
  }
  const offsetDigits = Math.floor(Math.log10(Math.abs(value) / (span || 1)));
  return formatNumber(value, digits + Math.min(Math.max(offsetDigits, 0), 12));
}
