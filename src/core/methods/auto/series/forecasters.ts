// The members that forecast past the end of a history. Each is a trend, fitted after a season is taken out.
import { max, min } from 'd3-array';
import { moments } from '../../../linalg/vector.js';
import { findCycles, refineAll } from './cycles.js';
import {
  coarsen,
  logarithm,
  slice,
  spanOf,
  straightLine,
  subtract,
  type Curve,
  type History,
} from './history.js';
import { recurrence, RECURRENCE_POINTS } from './recurrence.js';
import { fitSeason, type Cycle } from './season.js';
import { approach, logarithmic, polynomial, rational } from './shapes.js';
import { fadingTrend, halfSlope, level, wholeSlope } from './trends.js';

export interface Trend {
  readonly name: string;
  /** Its name when it is fitted to the logarithm, if that makes it another shape. */
  readonly growthName?: string;
  readonly prior: number;
  readonly fit: (history: History) => Curve;
}

/** How a history repeats, on its own scale or on the logarithm's, where seasons and growth are factors. */
export interface Pattern {
  readonly logarithmic: boolean;
  readonly cycles: readonly Cycle[];
}

/** Trends that are fitted to the same adjusted history. */
export interface Family extends Pattern {
  readonly prior: number;
  /** A season that may `change`, or a fixed one about a `line` or a `constant`. */
  readonly season: 'change' | 'line' | 'constant';
  readonly trends: readonly Trend[];
}

export interface Member extends Pattern {
  readonly name: string;
  readonly prior: number;
}

/** Smoothing looks at this many points: the latest, or all of them in runs. */
export const RECENT = 192;
/** The turns that set a season that may change. */
export const SEASON_TURNS = 4;
/** The prior of a shape that is right for few histories, and then far better than any other. */
const LONG_SHOT = 0.02;
/** Over a narrower range than this ratio, the logarithm is nearly a straight line. */
const MIN_GROWTH = 1.2;
const GROWTH_PRIOR = 0.3;
/** The odds for a calendar season that was found, and the turns that a free cycle needs for even odds. */
const SEASON_ODDS = 10;
const CONVINCING_TURNS = 6;

const recent = (history: History): History => slice(history, -RECENT);
const whole = (history: History): History => coarsen(history, RECENT);
const lastThird = (history: History): History => whole(slice(history, -Math.ceil(history.x.length / 3) - 2));

const MEAN: Trend = {
  name: 'mean',
  prior: LONG_SHOT,
  fit: ({ y }) => {
    const { mean } = moments(y);
    return () => mean;
  },
};
const LINE: Trend = { name: 'straight line', growthName: 'exponential', prior: 0.1, fit: straightLine };
const WANDERING: readonly Trend[] = [
  { name: 'theta', prior: 1, fit: (history) => halfSlope(recent(history)) },
  { name: 'damped trend', prior: 1, fit: (history) => fadingTrend(recent(history)) },
  { name: 'drift', prior: 1, fit: (history) => wholeSlope(recent(history)) },
  { name: 'latest level', prior: 0.3, fit: (history) => level(recent(history)) },
  { name: 'autoregression', prior: 0.1, fit: (history) => recurrence(slice(history, -RECURRENCE_POINTS)) },
];
/** For a history so long that its latest points show only noise. */
const COARSE: readonly Trend[] = [
  { name: 'damped trend', prior: 0.5, fit: (history) => fadingTrend(whole(history)) },
  { name: 'drift', prior: 0.5, fit: (history) => wholeSlope(whole(history)) },
];
const SHAPES: readonly Trend[] = [
  { name: 'recent slope', fit: (history: History) => straightLine(lastThird(history)) },
  { name: 'parabola', fit: (history: History) => polynomial(whole(history), 2) },
  { name: 'logarithm', growthName: 'power law', fit: (history: History) => logarithmic(whole(history)) },
].map((trend) => ({ ...trend, prior: LONG_SHOT }));
/** Shapes so free that only nearly exact data can fix them. */
const EXACT_SHAPES: readonly Trend[] = [
  { name: 'cubic', fit: (history: History) => polynomial(whole(history), 3) },
  { name: 'exponential approach', fit: (history: History) => approach(whole(history)) },
  { name: 'rational curve', fit: (history: History) => rational(whole(history)) },
  { name: 'rational curve', fit: (history: History) => rational(lastThird(history)) },
  { name: 'local parabola', fit: (history: History) => polynomial(slice(history, -4), 2) },
].map((trend) => ({ ...trend, prior: LONG_SHOT / 4 }));

/** The plain pattern, then the logarithm's if the targets are positive and vary enough. */
export function findPatterns(history: History, period: number | undefined): Pattern[] {
  const low = min(history.y) ?? 0;
  const grows = low > 0 && (max(history.y) ?? 0) > MIN_GROWTH * low;
  return (grows ? [false, true] : [false]).map((logarithmic) => ({
    logarithmic,
    cycles: findCycles(logarithmic ? logarithm(history) : history, period),
  }));
}

/** Every way to forecast that `auto` weighs. With a `stated` period, none ignores it. */
export function allFamilies(history: History, patterns: readonly Pattern[], stated: boolean): Family[] {
  const trends = [...WANDERING, ...(history.x.length > RECENT ? COARSE : []), LINE, ...SHAPES];
  return patterns.flatMap(({ logarithmic, cycles }): Family[] => {
    const prior = logarithmic ? GROWTH_PRIOR : 1;
    const shapes = [MEAN, ...EXACT_SHAPES];
    const plain: Family = {
      logarithmic,
      cycles: [],
      prior,
      season: 'change',
      trends: [...trends, ...shapes],
    };
    if (cycles.length === 0) return [plain];
    const [{ exact, period }] = cycles;
    const odds = exact ? SEASON_ODDS : Math.min((spanOf(history) / period / CONVINCING_TURNS) ** 2, 1);
    return [
      ...(stated ? [] : [plain]),
      { logarithmic, cycles, prior: prior * odds, season: 'change', trends },
      { logarithmic, cycles, prior: prior * Math.max(odds, 1), season: 'line', trends: [LINE] },
      {
        logarithmic,
        cycles,
        prior: prior * Math.max(odds, 1),
        season: 'constant',
        trends: [{ ...MEAN, prior: LINE.prior }],
      },
    ];
  });
}

export function membersOf(families: readonly Family[]): Member[] {
  return families.flatMap(({ logarithmic, cycles, prior, trends }) =>
    trends.map((trend) => ({
      name: (logarithmic && trend.growthName) || trend.name,
      prior: prior * trend.prior,
      logarithmic,
      cycles,
    })),
  );
}

/** A curve for each member. Estimated periods are estimated again, so that a backtest does not know them. */
export function forecast(history: History, families: readonly Family[]): Curve[] {
  const logged = families.some((family) => family.logarithmic) ? logarithm(history) : history;
  return families.flatMap(({ logarithmic, cycles, season, trends }) => {
    const scaled = logarithmic ? logged : history;
    const degree = season === 'constant' ? 0 : 1;
    const turns = season === 'change' ? SEASON_TURNS : Infinity;
    const repeating = fitSeason(scaled, refineAll(scaled, cycles, degree), { turns, degree });
    const adjusted = cycles.length > 0 ? subtract(scaled, repeating) : scaled;
    return trends.map(({ fit }): Curve => {
      const trend = fit(adjusted);
      return logarithmic ? (at) => Math.exp(trend(at) + repeating(at)) : (at) => trend(at) + repeating(at);
    });
  });
}
