import { counted } from '../format.js';
import { leastSquares } from '../linalg/least-squares.js';
import { addScaled, dot, moments } from '../linalg/vector.js';
import { Refusal } from '../refusal.js';
import { EXACT } from '../stats/bic.js';
import { defineMethod, POSITIVE } from './method.js';
import { withBand } from './shared/band.js';
import { chooseHarmonics, fitHarmonics, seenColumns, waveColumns, type Waves } from './shared/harmonics.js';
import { estimatePeriod, MAX_CHOSEN_HARMONICS } from './shared/period.js';
import { toSeries, typicalStep } from './shared/series.js';
import { lengthText } from './shared/units.js';

/** A trend runs on for ever, so unless it is asked for it must cut the squared error to this share. */
const CLEAR_TREND = 0.5;
/** It must also leave this many points to spare, or any fit would pass for one. */
const SPARE_POINTS = 4;

/** How the series at each x changes with its frequency, up to a constant factor. */
function phaseSlip(x: Float64Array, waves: Waves, coefficients: Float64Array): Float64Array {
  const columns = waveColumns(x, waves);
  const slope = new Float64Array(x.length);
  for (let k = 1, sine = columns.length - 2 * waves.harmonics; k <= waves.harmonics; k++, sine += 2) {
    addScaled(slope, k * coefficients[sine], columns[sine + 1]);
    addScaled(slope, -k * coefficients[sine + 1], columns[sine]);
  }
  return slope.map((value, i) => (value * (x[i] - waves.origin)) / waves.period);
}

export const fourier = defineMethod({
  name: 'fourier',
  summary: 'A least-squares Fourier series, which repeats for ever.',
  tags: ['interval', 'ignores-units', 'ignores-row-order', 'obeys-period'],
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
    trend: {
      type: 'choice',
      summary: 'Add a straight line. Estimated: if that halves the squared error.',
      choices: ['estimated', 'true', 'false'],
      default: 'estimated',
    },
  },
  fit({ points, targets }, { harmonics, trend, ...options }, context) {
    const { mean } = moments(targets);
    const sample = { points, targets: targets.map((target) => target - mean) };
    const sloped = trend === 'true';
    const { x } = toSeries(sample, 1 + Number(sloped) + 2 * (harmonics ?? 1));
    const stated = options.period ?? context.period;
    const period = stated ?? estimatePeriod(sample, { trend: sloped, harmonics });
    const form = { period, harmonics: harmonics ?? MAX_CHOSEN_HARMONICS, origin: x[0] };
    const [flat, rising] = [false, true].map((withLine) => {
      const offered = { ...form, trend: withLine };
      const waves = harmonics ? offered : chooseHarmonics(sample, offered, typicalStep(x)).waves;
      return { waves, ...fitHarmonics(sample, waves) };
    });
    const inexact = flat.squares > EXACT * dot(sample.targets, sample.targets);
    const clear =
      inexact && rising.squares < CLEAR_TREND * flat.squares && rising.rank + SPARE_POINTS <= x.length;
    const chosen = sloped || (trend === 'estimated' && clear) ? rising : flat;
    const { waves, coefficients, squares } = chosen;
    if (flat.rank === 1) {
      throw new Refusal(
        `With a period of ${lengthText(context, period, 6)}, every known row is at the same point of the cycle.`,
      );
    }

    // An estimated period is one more term, whose error grows with every cycle. The band takes it in.
    const slip = (at: Float64Array): Float64Array[] => (stated ? [] : [phaseSlip(at, waves, coefficients)]);
    const { rank, leverage } = stated
      ? chosen
      : leastSquares([...seenColumns(points.values, waves), ...slip(points.values)], sample.targets);
    const variance = squares / (points.count - rank);
    const terms = `${counted(waves.harmonics, 'harmonic')}${waves.trend ? ' and a trend' : ''}`;
    const unrepeated = x[x.length - 1] - x[0] < period;
    return {
      notes: [
        `${stated ? 'Stated' : 'Estimated'} period ${lengthText(context, period, 6)}, with ${terms}.`,
        ...(unrepeated
          ? ['The known rows cover less than one cycle, so nothing shows that it repeats.']
          : []),
      ],
      predict({ count, values }, level) {
        const columns = waveColumns(values, waves);
        const value = new Float64Array(count).fill(mean);
        columns.forEach((column, k) => addScaled(value, coefficients[k], column));
        columns.push(...slip(values));
        const error = value.map((_, i) =>
          Math.sqrt(variance * (1 + leverage(columns.map((column) => column[i])))),
        );
        return withBand(value, error, level, points.count - rank);
      },
    };
  },
});
