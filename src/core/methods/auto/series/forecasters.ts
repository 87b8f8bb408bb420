// The members that forecast past the end of a history. Each is a trend, fitted after a season is taken out.
import { refineAll, type Pattern } from './cycles.js';
import { logarithm, subtract, type Curve, type History } from './history.js';
import { fitSeason } from './season.js';

export interface Trend {
  readonly name: string;
  /** Its name when it is fitted to the logarithm, if that makes it another shape. */
  readonly growthName?: string;
  readonly prior: number;
  readonly fit: (history: History) => Curve;
}

/** Trends that are fitted to the same adjusted history. */
export interface Family extends Pattern {
  /** A season that may `change`, or a fixed one about a `line` or a `constant`. */
  readonly season: 'change' | 'line' | 'constant';
  readonly trends: readonly Trend[];
}

export interface Member extends Pattern {
  readonly name: string;
  readonly prior: number;
}

/** The latest turns, which set a season that may change. */
const SEASON_TURNS = 4;

export function membersOf(families: readonly Family[]): Member[] {
  return families.flatMap(({ logarithmic, cycles, season, trends }) =>
    trends.map(({ name, growthName, prior }) => ({
      name: season === 'constant' && cycles.length > 0 ? 'steady cycle' : (logarithmic && growthName) || name,
      prior,
      logarithmic,
      cycles,
    })),
  );
}

/** Takes a family's season out. Free periods are estimated again, so that a backtest does not know them. */
export function adjust(
  history: History,
  { logarithmic, cycles, season }: Omit<Family, 'trends'>,
): { adjusted: History; repeating: Curve } {
  const scaled = logarithmic ? logarithm(history) : history;
  if (cycles.length === 0) return { adjusted: scaled, repeating: () => 0 };
  const degree = season === 'constant' ? 0 : 1;
  const turns = season === 'change' ? SEASON_TURNS : Infinity;
  const repeating = fitSeason(scaled, refineAll(scaled, cycles, degree), { turns, degree });
  return { adjusted: subtract(scaled, repeating), repeating };
}

/** Gives each member's value at a place, from curves that are fitted on a scale and without a season. */
export function restore(
  fits: readonly { logarithmic: boolean; repeating: Curve; curves: readonly Curve[] }[],
): (at: number) => Float64Array {
  const count = fits.reduce((total, { curves }) => total + curves.length, 0);
  return (at) => {
    const values = new Float64Array(count);
    let m = 0;
    for (const { logarithmic, repeating, curves } of fits) {
      const shift = repeating(at);
      for (const curve of curves) values[m++] = logarithmic ? Math.exp(curve(at) + shift) : curve(at) + shift;
    }
    return values;
  };
}

export function forecast(history: History, families: readonly Family[]): (at: number) => Float64Array {
  return restore(
    families.map((family) => {
      const { adjusted, repeating } = adjust(history, family);
      return {
        logarithmic: family.logarithmic,
        repeating,
        curves: family.trends.map(({ fit }) => fit(adjusted)),
      };
    }),
  );
}
