// Which forecasts `auto` weighs for a history, and how much it believes in each before any backtest.
import { max, mean } from 'd3-array';
import { moments } from '../../../linalg/vector.js';
import type { Pattern } from './cycles.js';
import { adjust, type Family, type Trend } from './forecasters.js';
import { coarsen, slice, spanOf, squaredMisses, straightLine, type Curve, type History } from './history.js';
import { recurrence, RECURRENCE_POINTS } from './recurrence.js';
import { waveCount } from './season.js';
import { againstLog, approach, logistic, polynomial, rational } from './shapes.js';
import { fadingTrend, halfSlope, level, RECENT, wholeSlope } from './trends.js';

/** A shape that claims to fit the whole history, up to noise. */
interface Law extends Omit<Trend, 'prior'> {
  readonly terms: number;
  /** Whether it is also tried on the logarithm. */
  readonly growthName?: string;
}

/** The prior of a member that is right for few histories, and then far better than any other. */
const LONG_SHOT = 0.005;
/** A law's prior if it explains the history just as well as a wandering trend does, and at most. */
const LAW_PRIOR = 0.03;
const MAX_LAW_PRIOR = 40;
/** What each of a law's terms costs on top of the criterion, and the length at which that doubles. */
const DOUBT = 0.5;
const SHORT = 60;
/** Past about this many points, the priors of trends fade towards 1, and backtests decide alone. */
const LONG = 150;
const GROWTH_PRIOR = 0.15;
/** The odds for a calendar season that was found, and the turns that a free cycle needs for even odds. */
const SEASON_ODDS = 10;
const CONVINCING_TURNS = 6;
/** Misses below this share of the targets' deviation are rounding. */
const ROUNDING = 1e-7;

const recent = (history: History): History => slice(history, -RECENT);
const whole = (history: History): History => coarsen(history, RECENT);
const lastThird = (history: History): History => whole(slice(history, -Math.ceil(history.x.length / 3) - 2));

function constant({ y }: History): Curve {
  const { mean } = moments(y);
  return () => mean;
}

const WANDERING: readonly Trend[] = [
  { name: 'theta', prior: 1.0, fit: (history) => halfSlope(recent(history)) },
  { name: 'damped trend', prior: 1.0, fit: (history) => fadingTrend(recent(history)) },
  { name: 'drift', growthName: 'compound growth', prior: 1.0, fit: (history) => wholeSlope(recent(history)) },
  { name: 'latest trend', prior: 0.1, fit: (history) => fadingTrend(recent(history), [1]) },
  { name: 'latest level', prior: 0.3, fit: (history) => level(recent(history)) },
  { name: 'autoregression', prior: 0.1, fit: (history) => recurrence(slice(history, -RECURRENCE_POINTS)) },
  { name: 'recent slope', prior: 0.1, fit: (history) => straightLine(lastThird(history)) },
  { name: 'straight line', growthName: 'exponential', prior: 0.05, fit: straightLine },
  { name: 'mean', prior: 0.02, fit: constant },
];
/** Not for the logarithm, where it explodes. */
const PARABOLA: Trend = { name: 'parabola', prior: 0.02, fit: (history) => polynomial(whole(history), 2) };
/** For a history so long that its latest points show only noise. */
const COARSE: readonly Trend[] = [
  { name: 'damped trend', prior: 0.5, fit: (history) => fadingTrend(whole(history)) },
  { name: 'drift', growthName: 'compound growth', prior: 0.5, fit: (history) => wholeSlope(whole(history)) },
];
/** For a smooth curve with hardly any noise, whatever its law. */
const LOCAL: readonly Trend[] = [
  { name: 'rational curve', prior: LONG_SHOT, fit: (history) => rational(lastThird(history), 2) },
  { name: 'local parabola', prior: LONG_SHOT, fit: (history) => polynomial(slice(history, -4), 2) },
  { name: 'local quartic', prior: LONG_SHOT, fit: (history) => polynomial(slice(history, -7), 4) },
];
const CONSTANT: Law = { name: 'mean', growthName: 'mean', terms: 1, fit: constant };
const LAWS: readonly Law[] = [
  { name: 'straight line', growthName: 'exponential', terms: 2, fit: straightLine },
  {
    name: 'logarithm',
    growthName: 'power law',
    terms: 2,
    fit: (history) => againstLog(history, straightLine),
  },
  { name: 'parabola', terms: 3, fit: (history) => polynomial(history, 2) },
  { name: 'exponential approach', terms: 3, fit: approach },
  { name: 'shifted power', terms: 3, fit: (history) => againstLog(history, approach) },
  { name: 'hyperbola', terms: 3, fit: (history) => rational(history, 1) },
  { name: 'logistic curve', terms: 4, fit: logistic },
  { name: 'cubic', terms: 4, fit: (history) => polynomial(history, 3) },
  { name: 'rational curve', terms: 5, fit: (history) => rational(history, 2) },
];

/**
 * The laws that explain the whole history better than a wandering trend does, by the Bayesian information
 * criterion. Backtests alone would undersell them, as a law needs most of the history to show itself.
 */
function lawfulFamilies(history: History, patterns: readonly Pattern[]): Family[] {
  const count = Math.min(history.x.length, RECENT);
  const geometricMean = Math.exp(mean(history.y, Math.log) ?? 0);
  const floor = count * (ROUNDING * moments(history.y).deviation) ** 2 + Number.MIN_VALUE;
  const fits = patterns.flatMap((pattern) => {
    const { logarithmic, cycles } = pattern;
    const waves = cycles.reduce((total, cycle) => total + waveCount(cycle, history.step), 0);
    // Misses of the logarithm are brought to the target's own scale, so that the two can be compared.
    const score = (squares: number, terms: number): number =>
      -(count * Math.log(squares * (logarithmic ? geometricMean ** 2 : 1) + floor)) / 2 -
      ((terms + waves) * Math.log(count)) / 2 -
      terms * DOUBT * (1 + SHORT / (count - terms));
    return (['line', 'constant'] as const).map((season) => {
      const adjusted = whole(adjust(history, { ...pattern, season }).adjusted);
      const laws = (season === 'line' ? LAWS : [CONSTANT])
        .filter(({ growthName, terms }) => (growthName || !logarithmic) && count > terms + waves)
        .map((law) => ({ law, score: score(squaredMisses(adjusted, law.fit(adjusted)), law.terms) }));
      return { ...pattern, season, laws, wandering: score(fadingTrend(adjusted).squares, 1) };
    });
  });
  const best = max(fits, ({ laws }) => max(laws, ({ score }) => score)) ?? -Infinity;
  const wandering = max(fits, (fit) => fit.wandering) ?? 0;
  const par = Math.max(wandering, best - Math.log(MAX_LAW_PRIOR / LAW_PRIOR));
  return fits
    .map(({ logarithmic, cycles, season, laws }) => {
      const trends = laws
        .map(({ law, score }) => ({
          ...law,
          prior: LAW_PRIOR * Math.exp(score - par),
          fit: (history: History) => law.fit(whole(history)),
        }))
        .filter(({ prior }) => prior >= LONG_SHOT);
      return { logarithmic, cycles, season, trends };
    })
    .filter(({ trends }) => trends.length > 0);
}

function seasonOdds(history: History, { cycles: [first] }: Pattern): number {
  if (!first) return 1;
  return first.exact ? SEASON_ODDS : Math.min((spanOf(history) / first.period / CONVINCING_TURNS) ** 2, 1);
}

export function candidates(history: History, patterns: readonly Pattern[]): Family[] {
  const trends = [...WANDERING, ...(history.x.length > RECENT ? COARSE : [])];
  const doubt = 1 / (1 + (history.x.length / LONG) ** 2);
  const wandering = patterns.map((pattern): Family => {
    const [scale, season] = [pattern.logarithmic ? GROWTH_PRIOR : 1, seasonOdds(history, pattern)];
    const all = pattern.logarithmic
      ? trends
      : [...trends, PARABOLA, ...(pattern.cycles.length === 0 ? LOCAL : [])];
    return {
      ...pattern,
      season: 'change',
      trends: all.map((trend) => ({ ...trend, prior: season * (scale * trend.prior) ** doubt })),
    };
  });
  return [...wandering, ...lawfulFamilies(history, patterns)];
}
