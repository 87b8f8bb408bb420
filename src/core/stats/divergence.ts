export const AGREEMENT_CAVEAT = 'Agreement is not proof: methods that share an assumption go wrong together.';

/** How far methods' values at one point lie apart: their standard deviation. It takes two that have a value. */
export function divergence(values: readonly (number | null)[]): number | null {
  const present = values.filter((value): value is number => Number.isFinite(value));
  if (present.length < 2) return null;
  const mean = present.reduce((sum, value) => sum + value / present.length, 0);
  return Math.hypot(...present.map((value) => value - mean)) / Math.sqrt(present.length);
}

/**
 * Where the divergence first exceeds the noise, along places that lead away from the data. That is the first
 * place if it does from the start, and undefined if it never does.
 */
export function agreementLimit(
  places: ArrayLike<number>,
  divergences: readonly (number | null)[],
  noise: number,
): number | undefined {
  const first = divergences.findIndex((spread) => spread !== null && spread > noise);
  if (first < 0) return undefined;
  const [before, after] = [divergences[first - 1] ?? null, divergences[first] as number];
  if (before === null) return places[first];
  return places[first - 1] + ((noise - before) / (after - before)) * (places[first] - places[first - 1]);
}
