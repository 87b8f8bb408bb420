import { least, range } from 'd3-array';
import { leastSquares, type LeastSquares } from '../../linalg/least-squares.js';
import { moments, norm } from '../../linalg/vector.js';
import { bic } from '../../stats/bic.js';
import type { Sample } from '../method.js';

/** The form of a Fourier series. */
export interface Waves {
  readonly period: number;
  readonly harmonics: number;
  readonly trend: boolean;
  /** Where the phase is zero. */
  readonly origin: number;
}

/** A wave that stays this small at every row is one that the rows meet only at its zeros. */
const UNSEEN = 1e-6;

/** The series' terms at each x: a constant, the trend if any, then a sine and a cosine for each harmonic. */
export function waveColumns(x: Float64Array, { period, harmonics, trend, origin }: Waves): Float64Array[] {
  const blank = (): Float64Array => new Float64Array(x.length);
  const waves = Array.from({ length: 2 * harmonics }, blank);
  const turns = blank();
  for (let i = 0; i < x.length; i++) {
    turns[i] = (x[i] - origin) / period;
    const angle = 2 * Math.PI * (turns[i] - Math.round(turns[i]));
    const [firstSin, firstCos] = [Math.sin(angle), Math.cos(angle)];
    for (let k = 0, sin = firstSin, cos = firstCos; k < waves.length; k += 2) {
      waves[k][i] = sin;
      waves[k + 1][i] = cos;
      sin = sin * firstCos + cos * firstSin;
      cos = cos * firstCos - waves[k][i] * firstSin;
    }
  }
  return [blank().fill(1), ...(trend ? [turns] : []), ...waves];
}

/** The terms at the known rows, with any that the rows cannot see set to zero. */
export function seenColumns(x: Float64Array, waves: Waves): Float64Array[] {
  const floor = UNSEEN * Math.sqrt(x.length);
  return waveColumns(x, waves).map((column) => (norm(column) < floor ? column.fill(0) : column));
}

export function fitHarmonics({ points, targets }: Sample, waves: Waves): LeastSquares {
  return leastSquares(seenColumns(points.values, waves), targets);
}

/** The number of harmonics, up to that of `waves` and to what rows `step` apart can show, with the best BIC. */
export function chooseHarmonics(sample: Sample, waves: Waves, step: number): { waves: Waves; score: number } {
  const rows = sample.points.count;
  const shown = Math.min(waves.harmonics, waves.period / step / 2 + 0.01, rows / 4);
  const most = Math.max(1, Math.floor(shown));
  const { squaresAfter } = fitHarmonics(sample, { ...waves, harmonics: most });
  const total = rows * moments(sample.targets).deviation ** 2;
  const score = (harmonics: number): number =>
    bic(squaresAfter[Number(waves.trend) + 2 * harmonics], total, rows, Number(waves.trend) + 2 * harmonics);
  const harmonics = least(range(1, most + 1), score) ?? 1;
  return { waves: { ...waves, harmonics }, score: score(harmonics) };
}
