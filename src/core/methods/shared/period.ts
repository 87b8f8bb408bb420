import { least, range } from 'd3-array';
import { powerSpectrum } from '../../linalg/fft.js';
import { leastSquares } from '../../linalg/least-squares.js';
import { minimizeBetween } from '../../stats/minimize.js';
import type { Sample } from '../method.js';
import { chooseHarmonics, fitHarmonics, type Waves } from './harmonics.js';
import { capSample } from './sample.js';
import { toSeries, typicalStep, type Series } from './series.js';

export const MAX_CHOSEN_HARMONICS = 10;
/** A level, a slope, a sine, a cosine and the period, with one point to spare. */
const FEWEST_POINTS = 6;
const PEAKS = 4;
/** The strongest wave may be an overtone of the true period. */
const OVERTONES = [1, 2, 3];
const FEWEST_TURNS = 1.4;
/** Candidates are ranked on the first number of rows, and the winner is sharpened on the second. */
const ROWS = { ranking: 600, sharpening: 10_000 };
/** The spectrum is that of the points spread on a grid with at most this many cells. */
const MAX_CELLS = 2 ** 18;
const PADDING = 4;

/** Every peak of the spectrum, once a straight line is taken out. */
export function spectralPeaks(
  { x, y }: Pick<Series, 'x' | 'y'>,
  step: number,
): { period: number; power: number }[] {
  const span = x[x.length - 1] - x[0];
  const cell = Math.max(step / 2, span / Math.min(16 * x.length, MAX_CELLS));
  const places = x.map((place) => (place - x[0]) / cell);
  const { residuals } = leastSquares([x.map(() => 1), places], y);
  const signal = new Float64Array(2 ** Math.ceil(Math.log2((PADDING * span) / cell)));
  places.forEach((place, i) => {
    signal[Math.floor(place)] += residuals[i] * (1 - (place % 1));
    signal[Math.floor(place) + 1] += residuals[i] * (place % 1);
  });
  const power = powerSpectrum(signal);
  // The grid is twice as fine as the points, so the upper half of its spectrum only mirrors the lower.
  return range(1, signal.length / 4 + 1)
    .filter((k) => power[k] > power[k - 1] && power[k] >= power[k + 1])
    .map((k) => ({ period: (signal.length * cell) / k, power: power[k] }));
}

function peakPeriods(series: Series, step: number): number[] {
  return spectralPeaks(series, step)
    .sort((a, b) => b.power - a.power)
    .slice(0, PEAKS)
    .map(({ period }) => period);
}

/** The period, of at most four times the data's span, at which a Fourier series fits a one-feature sample best. */
export function estimatePeriod(
  sample: Sample,
  { trend = false, harmonics = MAX_CHOSEN_HARMONICS } = {},
): number {
  const series = toSeries(sample, FEWEST_POINTS);
  const [origin, step] = [series.x[0], typicalStep(series.x)];
  const span = series.x[series.x.length - 1] - origin;
  const [ranking, sharpening] = [capSample(sample, ROWS.ranking), capSample(sample, ROWS.sharpening)];

  const repeats = (period: number): boolean => span >= FEWEST_TURNS * period;
  /** The best period whose highest harmonic slips by under half a turn over the data. */
  const sharpen = (rows: Sample, waves: Waves, steps: number): Waves => {
    const [turns, slack] = [span / waves.period, 0.5 / waves.harmonics];
    const withTurns = (count: number): Waves => ({ ...waves, period: span / count });
    const [fewest, most] = [Math.max(turns - slack, 0.25), Math.min(turns + slack, span / step / 2)];
    const squares = (count: number): number => fitHarmonics(rows, withTurns(count)).squares;
    return withTurns(minimizeBetween(squares, Math.min(fewest, most), most, steps));
  };
  // Without a line to take it up, a trend would pass for one tooth of a long saw.
  const candidates = [...peakPeriods(series, step), 1.5 * span].flatMap((peak) => {
    const { period } = sharpen(ranking, { period: peak, harmonics: 1, trend: true, origin }, 20);
    return OVERTONES.filter((overtone) => overtone === 1 || repeats(overtone * period)).map((overtone) => {
      // Overtones of a cycle that hardly repeats in the data could mimic any shape.
      const form = {
        period: overtone * period,
        harmonics: repeats(period) ? harmonics : 1,
        trend: true,
        origin,
      };
      const { waves } = chooseHarmonics(ranking, form, step);
      const sharper = waves.harmonics > overtone ? sharpen(ranking, waves, 12).period : form.period;
      return chooseHarmonics(ranking, { ...form, period: sharper }, step);
    });
  });
  const best = least(candidates, ({ score }) => score) ?? candidates[0];
  const finalists = (trend ? [true] : [false, true]).map((sloped) => {
    const waves = sharpen(sharpening, { ...best.waves, trend: sloped }, 44);
    return { period: waves.period, score: chooseHarmonics(sharpening, waves, step).score };
  });
  return (least(finalists, ({ score }) => score) ?? finalists[0]).period;
}
