import { counted, formatNumber } from '../format.js';
import { ascendingOrder, moments } from '../linalg/vector.js';
import { selectPoints, type Points } from '../points.js';
import { Refusal } from '../refusal.js';
import { sampleIndices } from '../stats/random.js';
import { solveProcess, solveSparseProcess } from './gp/process.js';
import { tuneKernel, TUNING_ROWS, type Tuning } from './gp/tune.js';
import { defineMethod, POSITIVE } from './method.js';
import { withBand } from './shared/band.js';
import { estimatePeriod } from './shared/period.js';
import { standardizer } from './shared/sample.js';
import { alongDates, lengthText } from './shared/units.js';

const FEW_ROWS = 5;
const EXACT_ROWS = 2500;
/** Past `EXACT_ROWS`, rows times squared inducing points may come to this. */
const SPARSE_WORK = 3e10;
const INDUCING = { fewest: 100, most: 800 };

/** Along a lone feature they are spread evenly over the rows, both ends included. */
function inducingPoints(points: Points): Points {
  const affordable = Math.floor(Math.sqrt(SPARSE_WORK / points.count));
  const size = Math.min(Math.max(affordable, INDUCING.fewest), INDUCING.most);
  if (points.dims > 1) return selectPoints(points, sampleIndices(points.count, size));
  const order = ascendingOrder(points.values);
  const rows = Array.from(
    { length: size },
    (_, i) => order[Math.round((i * (points.count - 1)) / (size - 1))],
  );
  return selectPoints(points, rows);
}

export const gp = defineMethod({
  name: 'gp',
  summary: 'A Gaussian process. Past the data it returns to the mean, and its band widens.',
  tags: ['multivariate', 'interval', 'ignores-units', 'obeys-period'],
  parameters: {
    kernel: {
      type: 'choice',
      summary: 'The covariance, with noise added. Matérn is of order 5/2.',
      choices: ['rbf', 'matern', 'periodic', 'linear'],
      default: 'rbf',
    },
    length: {
      ...POSITIVE,
      summary: 'The length scale, in standard deviations of the features.',
      fan: [0.1, 0.3, 1, 3],
    },
    noise: { ...POSITIVE, summary: "The noise's variance, in the target's squared units." },
    period: {
      ...POSITIVE,
      summary: "The periodic kernel's cycle. Stated with another kernel, it adds a periodic term.",
    },
  },
  fit(sample, options, context) {
    const { count, dims } = sample.points;
    const periodic = options.kernel === 'periodic';
    if (dims > 1 && (periodic || options.period)) throw new Refusal('A period needs a single feature.');
    const stated = dims === 1 ? (options.period ?? context.period) : undefined;
    const period = stated ?? (periodic ? estimatePeriod(sample) : undefined);
    const standardize = standardizer(sample.points);
    const { mean, deviation } = moments(sample.targets);
    const unit = deviation || 1;
    const scaled = {
      points: standardize(sample.points),
      targets: sample.targets.map((y) => (y - mean) / unit),
    };

    const cycle =
      period === undefined ? [] : [{ shape: 'rbf', period: period / standardize.units[0] } as const];
    const terms: Tuning['terms'] =
      options.kernel === 'periodic'
        ? [{ ...cycle[0], length: options.length }]
        : [{ shape: options.kernel, length: options.kernel === 'linear' ? 1 : options.length }, ...cycle];
    const inducing = count > EXACT_ROWS ? inducingPoints(scaled.points) : undefined;
    const kernel = tuneKernel(scaled, {
      terms,
      noise: options.noise && options.noise / unit ** 2,
      patches: !inducing,
    });
    const process = inducing
      ? solveSparseProcess(scaled, inducing, kernel, context.progress)
      : solveProcess(scaled, kernel);

    const { length } = kernel.terms[0];
    const own = lengthText(context, length * standardize.units[0]);
    const inUnits =
      dims > 1 || periodic ? '' : alongDates(context) ? ` (${own})` : ` (${own} in ${context.names[0]})`;
    const notes = [
      options.kernel !== 'linear' && `Length scale ${formatNumber(length)}${inUnits}.`,
      `Noise ±${formatNumber(deviation * Math.sqrt(kernel.variance * kernel.noise))}.`,
      period !== undefined && `${stated ? 'Stated' : 'Estimated'} period ${lengthText(context, period, 5)}.`,
      count < FEW_ROWS &&
        !options.noise &&
        'So few rows cannot tell signal from noise. State the noise if you know it.',
      count > TUNING_ROWS && 'The kernel was tuned on a sample of the rows.',
      inducing && `Approximate: all rows are summed up at ${counted(inducing.count, 'inducing point')}.`,
      !kernel.converged && 'The search for the likeliest kernel stopped before it converged.',
    ];
    return {
      notes: notes.filter((note) => typeof note === 'string'),
      bytes: process.bytes,
      predict(queries, level) {
        const { value, error } = process.predict(standardize(queries));
        const values = value.map((centred) => mean + unit * centred);
        const errors = error.map((spread) => unit * spread);
        return withBand(values, errors, level, count - 1);
      },
    };
  },
});
