// Finds the periods at which a history repeats. Whether they help to predict is for the backtests to say.
import { extent, greatest, least, sort } from 'd3-array';
import { moments } from '../../../linalg/vector.js';
import { minimizeBetween } from '../../../stats/minimize.js';
import { gridStep, logarithm, spanOf, subtract, type History } from './history.js';
import { spectralPeaks } from '../../shared/period.js';
import { fitSeason, fitWaves, viewOf, type Cycle } from './season.js';

/** The points that it takes to look for a first, a second and a third cycle. */
const POINTS_FOR_CYCLES = [8, 64, 128];
const MIN_TURNS = 1.25;
const HARMONICS = [1, 2, 3, 4, 6, 12];
const PERSISTENCES = [0, 0.5, 0.8, 1];
/** Peaks that are tried from each spectrum. */
const PEAKS = 3;
/** How many calendar periods, and how many peaks, are fitted in full. */
const FINALISTS = 2;
const YEAR = 365.25;
/** Quarters, months and weeks in a year, days in a week and hours in a day or week. */
const CALENDAR_STEPS = [4, 12, YEAR / 7, 7, 24, 168];
/** A year in years or days, and a day or week in days. */
const CALENDAR_PERIODS = [YEAR, 7, 1];
/** Below this many turns, a bend in the trend could pass for a cycle. */
const FEW_TURNS = 4;
/** Up to this many points, there are too few to fit such a bend. */
const SHORT_HISTORY = 20;
/** The share of the unexplained variance that a second or third free cycle must remove. */
const FURTHER_SHARE = 0.15;
/** Turns after which a backtest would estimate much the same period. */
const SETTLED_TURNS = 24;
/** Over a narrower range than this ratio, the logarithm is nearly a straight line. */
const MIN_GROWTH = 1.2;

/** How a history repeats, on its own scale or on the logarithm's, where seasons and growth are factors. */
export interface Pattern {
  readonly logarithmic: boolean;
  readonly cycles: readonly Cycle[];
}

/** The periods at the highest peaks of the spectrum. */
function peakPeriods(history: History): number[] {
  const peaks = spectralPeaks(history, history.step).filter(({ period }) => period < spanOf(history));
  // A wandering level fills the low frequencies, so peaks are also ranked as the slope's spectrum shows them.
  const highest = [0, 2].flatMap((tilt) =>
    sort(peaks, ({ period, power }) => -power / period ** tilt).slice(0, PEAKS),
  );
  return [...new Set(highest)].map(({ period }) => period);
}

/** The best period near the cycle's own: within a share of a turn over the whole history. */
function refine(history: History, cycle: Cycle, degree = 1, steps = 16): Cycle {
  const slack = Math.min(0.4 / cycle.harmonics / spanOf(history), 0.3 / cycle.period);
  const at = (shift: number): Cycle => ({ ...cycle, period: 1 / (1 / cycle.period + shift) });
  return at(
    minimizeBetween((shift) => fitWaves(history, at(shift), { degree }).squares, -slack, slack, steps),
  );
}

interface Finding {
  readonly cycle: Cycle;
  /** How much better the history is explained with the cycle than without, after paying for it. */
  readonly gain: number;
}

/** Gives a function that scores fits at one period by an information criterion: the lower, the better. */
function judge(view: History, { period, exact }: Cycle): (cycle: Cycle) => number {
  const count = view.x.length;
  const degree = bendsPassFor(view, period) ? 3 : 1;
  return (cycle) => {
    const { squares, terms } = fitWaves(view, cycle, { degree });
    const size = terms + degree + 2;
    // A short history is given the benefit of the doubt about a calendar season, as tests on it are weak.
    const price = Math.max((2 * count) / Math.max(count - size - 1, 0), Math.log(count) - (exact ? 1 : 0));
    return count * Math.log(squares + Number.MIN_VALUE) + price * size;
  };
}

const bendsPassFor = (view: History, period: number): boolean =>
  spanOf(view) < FEW_TURNS * period && view.x.length > SHORT_HISTORY;

const roughCycle = (period: number, exact: boolean): Cycle => ({
  period,
  harmonics: 2,
  persistence: 0.5,
  exact,
});

/** What a cycle gains before its shape is chosen: a quick way to rank candidates. */
function promise(history: History, cycle: Cycle): number {
  const criterion = judge(viewOf(history, cycle.period), cycle);
  const brisk = { ...cycle, persistence: 0.8 };
  return criterion({ ...brisk, harmonics: 0 }) - criterion(brisk);
}

/** Chooses a cycle's persistence and harmonics. A `further` cycle is one that comes on top of others. */
function assess(history: History, rough: Cycle, further = false): Finding {
  const { period, exact } = rough;
  const view = viewOf(history, period);
  const count = view.x.length;
  const criterion = judge(view, rough);
  const best = (cycles: Cycle[]): Cycle => least(cycles, criterion) ?? cycles[0];
  const persistent = (cycle: Cycle): Cycle =>
    best(PERSISTENCES.map((persistence) => ({ ...cycle, persistence })));
  const resolved = HARMONICS.filter((_, k) => k === 0 || 2 * HARMONICS[k - 1] < period / view.step - 0.5);
  const shaped = (cycle: Cycle): Cycle =>
    persistent(best(resolved.map((harmonics) => ({ ...cycle, harmonics }))));
  const cycle = shaped(exact ? shaped(rough) : refine(view, shaped(rough)));
  // A search finds some peak in any noise, and the higher the more frequencies it tries.
  const searching = 2 * Math.log(count) + 4;
  const expected = exact && !further && !bendsPassFor(view, period);
  const hurdle = expected ? 1 : searching + (further && !exact ? FURTHER_SHARE * count : 0);
  return { cycle, gain: criterion(persistent({ ...cycle, harmonics: 0 })) - criterion(cycle) - hurdle };
}

function calendarPeriods({ x, step }: History): number[] {
  const inSteps = gridStep(x) === undefined ? [] : CALENDAR_STEPS.map((steps) => steps * step);
  return [...CALENDAR_PERIODS, ...inSteps].filter(
    (period, k, all) => all.findIndex((other) => Math.abs(other / period - 1) < 0.002) === k,
  );
}

function strongestCycle(history: History, known: readonly Cycle[]): Cycle | undefined {
  const span = spanOf(history);
  const possible = (period: number): boolean =>
    period > 1.99 * history.step &&
    // What a first cycle leaves is mostly bends in the trend, so a further one needs more turns.
    period * (known.length === 0 || period === YEAR ? MIN_TURNS : FEW_TURNS) <= span &&
    known.every((cycle) => Math.abs(span / period - span / cycle.period) > 1);
  const peaks = peakPeriods(history)
    .filter(possible)
    .map((period) => {
      const sine = { ...roughCycle(period, false), harmonics: 1 };
      return roughCycle(refine(viewOf(history, period), sine, 1, 6).period, false);
    });
  const calendar = calendarPeriods(history)
    .filter(possible)
    .map((period) => roughCycle(period, true));
  const findings = [calendar, peaks]
    .flatMap((cycles) => sort(cycles, (cycle) => -promise(history, cycle)).slice(0, FINALISTS))
    .map((cycle) => assess(history, cycle, known.length > 0));
  const best = greatest(
    findings.filter(({ cycle }) => possible(cycle.period)),
    ({ gain }) => gain,
  );
  return best && best.gain > 0 ? best.cycle : undefined;
}

function without(history: History, cycles: readonly Cycle[]): History {
  return cycles.length === 0 ? history : subtract(history, fitSeason(history, cycles));
}

/** Estimates each free period again, with the other cycles taken out. */
export function refineAll(
  history: History,
  cycles: readonly Cycle[],
  degree = 1,
  settled = SETTLED_TURNS,
): Cycle[] {
  return cycles.map((cycle, c) => {
    if (cycle.exact || spanOf(history) > settled * cycle.period) return cycle;
    const view = viewOf(history, cycle.period);
    const others = fitSeason(view, cycles, { without: c });
    return refine(subtract(view, others), cycle, degree);
  });
}

/** The cycles of a history, strongest first. A stated `period` is the only one. */
export function findCycles(history: History, period?: number): Cycle[] {
  if (period !== undefined) return [assess(history, roughCycle(period, true)).cycle];
  let cycles: Cycle[] = [];
  for (const needed of POINTS_FOR_CYCLES) {
    const found = history.x.length >= needed && strongestCycle(without(history, cycles), cycles);
    if (!found) break;
    cycles = refineAll(history, [...cycles, found], 1, Infinity);
  }
  return cycles;
}

/** Each pairing of a scale with the cycles or without. A stated `period` is never left out. */
export function findPatterns(history: History, period?: number): Pattern[] {
  const [low = 0, high = 0] = extent(history.y);
  const grows = low > 0 && high > MIN_GROWTH * low;
  const roughness = ({ y }: History): number =>
    moments(y.subarray(1).map((value, i) => value - y[i])).deviation;
  // Cycles show best on the scale on which the history moves most evenly.
  const logged = grows ? logarithm(history) : history;
  const evener = grows && roughness(logged) * Math.exp(moments(logged.y).mean) < roughness(history);
  const found = findCycles(evener ? logged : history, period);
  const seasons = [...(period === undefined ? [[]] : []), ...(found.length > 0 ? [found] : [])];
  return (grows ? [false, true] : [false]).flatMap((logarithmic) =>
    seasons.map((cycles) => ({ logarithmic, cycles })),
  );
}
