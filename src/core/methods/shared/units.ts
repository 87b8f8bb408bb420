import { formatNumber } from '../../format.js';
import type { FitContext } from '../method.js';

/** Whether the one feature holds dates. */
export function alongDates({ names, dates = [] }: FitContext): boolean {
  return dates.includes(names[0]);
}

/** A distance along the one feature, as a spec would state it: in days, for dates. */
export function lengthText(context: FitContext, length: number, digits?: number): string {
  const text = formatNumber(length, digits);
  return alongDates(context) ? `${text} ${text === '1' ? 'day' : 'days'}` : text;
}
