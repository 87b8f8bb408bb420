/** A number for people to read: `digits` significant digits, but whole digits are never rounded away. */
export function formatNumber(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e15)) return Number(value.toPrecision(digits)).toExponential();
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // Intl would load its locale data, which costs more than a small job takes.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** A share from 0 to 1, in whole percent. */
export function percent(share: number): string {
  return share > 0 && share < 0.005 ? 'under 1%' : `${Math.round(100 * share)}%`;
}

/** A share that was stated, such as an interval's level, with all its digits: "99.5%". */
export function exactPercent(share: number): string {
  return `${formatNumber(100 * share, 6)}%`;
}

/** At most `most` characters, the last an ellipsis if any were cut. It splits no surrogate pair. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${[...text.slice(0, most)].slice(0, -1).join('')}…` : text;
}
