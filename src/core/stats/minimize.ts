const GOLDEN = (3 - Math.sqrt(5)) / 2;

/** Where `cost` is least between two limits, by golden sections. Each step shrinks the bracket by 38%. */
export function minimizeBetween(cost: (x: number) => number, low: number, high: number, steps = 24): number {
  let best = low + GOLDEN * (high - low);
  let least = cost(best);
  for (let step = 0; step < steps; step++) {
    const rightward = high - best > best - low;
    const trial = best + GOLDEN * ((rightward ? high : low) - best);
    const value = cost(trial);
    if (value < least) {
      if (rightward) low = best;
      else high = best;
      [best, least] = [trial, value];
    } else if (rightward) high = trial;
    else low = trial;
  }
  return best;
}

/** Like `minimizeBetween` for a cost with several valleys: it scans a grid, then descends the deepest. */
export function minimizeOnGrid(
  cost: (x: number) => number,
  low: number,
  high: number,
  cells: number,
  steps?: number,
): number {
  const width = (high - low) / cells;
  let [best, least] = [low, Infinity];
  for (let cell = 0; cell <= cells; cell++) {
    const value = cost(low + cell * width);
    if (value < least) [best, least] = [low + cell * width, value];
  }
  const refined = minimizeBetween(cost, Math.max(low, best - width), Math.min(high, best + width), steps);
  return cost(refined) < least ? refined : best;
}

export interface Minimum {
  readonly at: readonly number[];
  readonly value: number;
  readonly converged: boolean;
}

/**
 * The Nelder-Mead simplex search. It starts with sides of length `step`, and ends when the costs at the
 * corners are within `tolerance` or after `moves` moves. A cost of Infinity or NaN marks a forbidden place.
 */
export function minimize(
  cost: (at: readonly number[]) => number,
  start: readonly number[],
  { step = 1, tolerance = 1e-6, moves = 100 * start.length } = {},
): Minimum {
  type Corner = Omit<Minimum, 'converged'>;
  const corner = (at: readonly number[]): Corner => {
    const value = cost(at);
    return { at, value: Number.isNaN(value) ? Infinity : value };
  };
  const between = (from: readonly number[], to: readonly number[], share: number): Corner =>
    corner(from.map((x, k) => x + share * (to[k] - x)));
  const size = start.length;
  let corners = [start, ...start.map((x, k) => start.with(k, x + step))].map(corner);
  for (let move = 0; ; move++) {
    corners.sort((a, b) => a.value - b.value || 0);
    const [best, worst] = [corners[0], corners[size]];
    const converged = worst.value - best.value <= tolerance;
    if (converged || move >= moves || size === 0) return { ...best, converged };
    const centre = start.map((_, k) => corners.slice(0, size).reduce((sum, { at }) => sum + at[k], 0) / size);
    const reflected = between(centre, worst.at, -1);
    if (reflected.value < best.value) {
      const expanded = between(centre, worst.at, -2);
      corners[size] = expanded.value < reflected.value ? expanded : reflected;
    } else if (reflected.value < corners[size - 1].value) {
      corners[size] = reflected;
    } else {
      const contracted = between(centre, worst.at, reflected.value < worst.value ? -0.5 : 0.5);
      if (contracted.value < Math.min(reflected.value, worst.value)) corners[size] = contracted;
      else corners = corners.map((other) => (other === best ? best : between(best.at, other.at, 0.5)));
    }
  }
}
