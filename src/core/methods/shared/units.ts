import { formatNumber } from '../../format.js';
import type { FitContext } from '../method.js';

/** In days. */
const TIME_UNITS = [
  [365.25, 'year'],
  [1, 'day'],
  [1 / 24, 'hour'],
  [1 / 1440, 'minute'],
] as const;

/** Whether the one feature holds dates. */
export function alongDates({ names, dates = [] }: FitContext): boolean {
  return dates.includes(names[0]);
}

function amount(size: number, unit: string, digits?: number): string {
  const text = formatNumber(size, digits);
  return `${text} ${unit}${text === '1' ? '' : 's'}`;
}

/** Writes a distance along one feature for a sentence, in whichever unit reads best. */
export type Length = (length: number) => string;

export function lengthWriter({ names, dates }: FitContext, dim: number): Length {
  if (!dates?.includes(names[dim])) return (length) => `${amount(length, 'unit')} of ${names[dim]}`;
  return (days) => {
    const [size, unit] = TIME_UNITS.find(([size]) => days >= 0.99 * size) ?? [1 / 86_400, 'second'];
    return amount(days / size, unit);
  };
}

/** A distance along the one feature, as a spec would state it: in days, for dates. */
export function lengthText(context: FitContext, length: number, digits?: number): string {
  return alongDates(context) ? amount(length, 'day', digits) : formatNumber(length, digits);
}
