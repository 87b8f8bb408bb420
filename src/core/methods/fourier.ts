import { counted, formatNumber } from '../format.js';
import { addScaled, moments } from '../linalg/vector.js';
import { Refusal } from '../refusal.js';
import { defineMethod, POSITIVE } from './method.js';
import { withBand } from './shared/band.js';
import { chooseHarmonics, fitHarmonics, waveColumns } from './shared/harmonics.js';
import { estimatePeriod, MAX_CHOSEN_HARMONICS } from './shared/period.js';
import { toSeries, typicalStep } from './shared/series.js';

export const fourier = defineMethod({
  name: 'fourier',
  summary: 'A least-squares Fourier series, which repeats for ever.',
  tags: ['interval', 'obeys-period'],
  parameters: {
    period: {
      ...POSITIVE,
      summary: 'The length of a cycle (days, for dates). Estimated, unless the study states it.',
    },
    harmonics: {
      type: 'integer',
      summary: 'How many multiples of the frequency. Estimated: up to 10, by BIC.',
      min: 1,
      max: 50,
      fan: [1, 2, 3, 5],
    },
    trend: { type: 'boolean', summary: 'Add a straight line.', default: false },
  },
  fit({ points, targets }, { harmonics, trend, ...options }, context) {
    const { mean } = moments(targets);
    const sample = { points, targets: targets.map((target) => target - mean) };
    const { x } = toSeries(sample, 1 + Number(trend) + 2 * (harmonics ?? 1));
    const span = x[x.length - 1] - x[0];
    const stated = options.period ?? context.period;
    const period = stated ?? estimatePeriod(sample, { trend, harmonics });
    const form = { period, harmonics: harmonics ?? MAX_CHOSEN_HARMONICS, trend, origin: x[0] };
    const waves = harmonics ? form : chooseHarmonics(sample, form, typicalStep(x)).waves;
    const { coefficients, squares, rank, leverage } = fitHarmonics(sample, waves);
    if (rank === 1 + Number(trend)) {
      throw new Refusal(
        `With a period of ${formatNumber(period, 6)}, every known row is at the same point of the cycle.`,
      );
    }
    const variance = squares / (points.count - rank);
    const trending = !trend && fitHarmonics(sample, { ...waves, trend: true }).squares < squares / 2;
    const notes = [
      `${stated ? 'Stated' : 'Estimated'} period ${formatNumber(period, 6)}, with ${counted(waves.harmonics, 'harmonic')}.`,
      span < period && 'The known rows cover less than one cycle, so nothing shows that it repeats.',
      (trending || (!trend && !stated && span < period)) && 'If the data has a trend, add trend=true.',
      !stated && 'The interval takes the period as exact; any error in it grows with every cycle.',
    ];
    return {
      notes: notes.filter((note) => typeof note === 'string'),
      predict({ count, values }, level) {
        const columns = waveColumns(values, waves);
        const value = new Float64Array(count).fill(mean);
        columns.forEach((column, k) => addScaled(value, coefficients[k], column));
        const error = value.map((_, i) =>
          Math.sqrt(variance * (1 + leverage(columns.map((column) => column[i])))),
        );
        return withBand(value, error, level, points.count - rank);
      },
    };
  },
});
