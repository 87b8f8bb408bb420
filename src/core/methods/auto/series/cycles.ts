// Finds the periods at which a history repeats. Whether they help to predict is for the backtests to say.
import { greatest, least, range } from 'd3-array';
import { minimizeBetween } from '../../../stats/minimize.js';
import { coarsen, gridStep, slice, spanOf, straightLine, subtract, type History } from './history.js';
import { fitSeason, fitWaves, MAX_POINTS, viewOf, type Cycle } from './season.js';

/** The points that it takes to look for a first, a second and a third cycle. */
const POINTS_FOR_CYCLES = [8, 64, 128];
const MIN_TURNS = 1.25;
const HARMONICS = [1, 2, 3, 4, 6, 12];
const PERSISTENCES = [0, 0.5, 0.8, 1];
/** Peaks that are tried from each spectrum, and the harmonics that a peak may be. */
const PEAKS = 2;
const OVERTONES = [1, 2, 3];
/** Frequencies for each that the history can tell apart. */
const OVERSAMPLING = 3;
const YEAR = 365.25;
/** Quarters, months and weeks in a year, days in a week and hours in a day or week. */
const CALENDAR_STEPS = [4, 12, YEAR / 7, 7, 24, 168];
/** A year in years or days, and a day or week in days. */
const CALENDAR_PERIODS = [YEAR, 7, 1];
/** Twice the log-likelihood that a calendar period must gain, after paying for its coefficients. */
const CALENDAR_GAIN = 1;

/** The periods at the highest peaks of the spectrum. */
function peakPeriods(history: History): number[] {
  const { x, y } = subtract(history, straightLine(history));
  const span = spanOf(history);
  const count = Math.floor((OVERSAMPLING * Math.min(span / history.step, 2 * x.length)) / 2) + 2;
  const [real, imaginary] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0; i < x.length; i++) {
    const angle = (2 * Math.PI * (x[i] - x[0])) / (span * OVERSAMPLING);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    for (let k = 0, c = y[i], s = 0; k < count; k++) {
      real[k] += c;
      imaginary[k] += s;
      const next = c * cos - s * sin;
      s = s * cos + c * sin;
      c = next;
    }
  }
  const size = real.map((part, k) => Math.hypot(part, imaginary[k]));
  const peaks = range(OVERSAMPLING, count - 1).filter((k) => size[k] > size[k - 1] && size[k] >= size[k + 1]);
  // A wandering level fills the low frequencies, so peaks are also ranked as the slope's spectrum would show them.
  const highest = [0, 1].flatMap((tilt) =>
    peaks.toSorted((a, b) => size[b] * b ** tilt - size[a] * a ** tilt).slice(0, PEAKS),
  );
  return [...new Set(highest)].map((k) => (span * OVERSAMPLING) / k);
}

/** The best period near the cycle's own: within a share of a turn over the whole history. */
function refine(history: History, cycle: Cycle, degree = 1): Cycle {
  const slack = Math.min(0.4 / cycle.harmonics / spanOf(history), 0.3 / cycle.period);
  const at = (shift: number): Cycle => ({ ...cycle, period: 1 / (1 / cycle.period + shift) });
  return at(minimizeBetween((shift) => fitWaves(history, at(shift), { degree }).squares, -slack, slack, 16));
}

interface Finding {
  readonly cycle: Cycle;
  /** How much better the history is explained with the cycle than without, after paying for it. */
  readonly gain: number;
}

/** Chooses a cycle's persistence and harmonics, and scores it by Akaike's corrected criterion. */
function assess(history: History, period: number, exact: boolean): Finding {
  const view = viewOf(history, period);
  const count = view.x.length;
  const criterion = (cycle: Cycle): number => {
    const { squares, terms } = fitWaves(view, cycle);
    const size = terms + 3;
    const price = Math.max((2 * count) / Math.max(count - size - 1, 0), exact ? 0 : Math.log(count));
    return count * Math.log(squares + Number.MIN_VALUE) + price * size;
  };
  const best = (cycles: Cycle[]): Cycle => least(cycles, criterion) ?? cycles[0];
  const persistent = (harmonics: number): Cycle =>
    best(PERSISTENCES.map((persistence) => ({ period, harmonics, persistence, exact })));
  const rough = persistent(2);
  const resolved = HARMONICS.filter((_, k) => k === 0 || 2 * HARMONICS[k - 1] < period / view.step - 0.5);
  const shaped = best(resolved.map((harmonics) => ({ ...rough, harmonics })));
  const cycle = exact ? shaped : refine(view, shaped);
  // A search finds some peak in any noise, and the higher the more frequencies it tries.
  const hurdle = exact ? CALENDAR_GAIN : 2 * Math.log(count) + 4;
  return { cycle, gain: criterion(persistent(0)) - criterion(cycle) - hurdle };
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
    period * MIN_TURNS <= span &&
    known.every((cycle) => Math.abs(span / period - span / cycle.period) > 1);
  const views = [slice(history, -MAX_POINTS)];
  if (history.x.length > MAX_POINTS) views.push(coarsen(history, MAX_POINTS));
  const searched = views.flatMap((view) =>
    peakPeriods(view).flatMap((peak) => {
      const { period } = refine(view, { period: peak, harmonics: 1, persistence: 0.5, exact: false });
      return OVERTONES.map((overtone) => overtone * period);
    }),
  );
  const findings = [
    ...calendarPeriods(history)
      .filter(possible)
      .map((period) => assess(history, period, true)),
    ...searched.filter(possible).map((period) => assess(history, period, false)),
  ];
  const best = greatest(findings, ({ gain }) => gain);
  return best && best.gain > 0 ? best.cycle : undefined;
}

function without(history: History, cycles: readonly Cycle[]): History {
  return cycles.length === 0 ? history : subtract(history, fitSeason(history, cycles));
}

/** Estimates each free period again, with the other cycles taken out. */
export function refineAll(history: History, cycles: readonly Cycle[], degree = 1): Cycle[] {
  return cycles.map((cycle, c) => {
    if (cycle.exact) return cycle;
    const view = viewOf(history, cycle.period);
    const others = fitSeason(view, cycles, { without: c });
    return refine(subtract(view, others), cycle, degree);
  });
}

/** The cycles of a history, strongest first. A stated `period` is the only one. */
export function findCycles(history: History, period?: number): Cycle[] {
  if (period !== undefined) return [assess(history, period, true).cycle];
  let cycles: Cycle[] = [];
  for (const needed of POINTS_FOR_CYCLES) {
    const found = history.x.length >= needed && strongestCycle(without(history, cycles), cycles);
    if (!found) break;
    cycles = refineAll(history, [...cycles, found]);
  }
  return cycles;
}
