import { counted, formatNumber } from '../format.js';
import { indices, moments } from '../linalg/vector.js';
import { Refusal } from '../refusal.js';
import { seededRandom, shuffle } from '../stats/random.js';
import { defineMethod, SEED } from './method.js';
import { Network } from './mlp/network.js';
import { standardizer } from './shared/sample.js';

/** Unless told otherwise it trains for this many epochs, or for more if they would make too few steps. */
const EPOCHS = 100;
const FEWEST_STEPS = 2000;
/** Rows seen times weights, which caps a number of epochs that the user did not state. */
const MAX_WORK = 1.5e10;
/** The learning rate falls to zero over this last share of the steps. */
const COOLING = 0.5;

export const mlp = defineMethod({
  name: 'mlp',
  summary: 'A neural network trained by Adam. Past the data, ReLU runs on straight and tanh levels off.',
  tags: ['multivariate'],
  parameters: {
    activation: {
      type: 'choice',
      summary: "The hidden units' function.",
      choices: ['relu', 'tanh'],
      default: 'relu',
    },
    width: { type: 'integer', summary: 'Units in each hidden layer.', min: 1, max: 512, default: 64 },
    layers: { type: 'integer', summary: 'Hidden layers.', min: 1, max: 8, default: 2 },
    epochs: { type: 'integer', summary: 'Passes over the rows. Estimated: about 100.', min: 1, max: 100_000 },
    batch: { type: 'integer', summary: 'Rows in each step.', min: 1, max: 4096, default: 32 },
    rate: { type: 'number', summary: 'The learning rate.', min: 1e-6, max: 1, default: 0.01 },
    decay: { type: 'number', summary: 'Weight decay.', min: 0, max: 1, default: 0.05 },
    seed: { ...SEED, fan: [1, 2, 3, 4, 5] },
  },
  fit(sample, { activation, width, layers, rate, decay, seed, ...options }, { progress }) {
    const { count, dims } = sample.points;
    const standardize = standardizer(sample.points);
    const points = standardize(sample.points);
    const { mean, deviation } = moments(sample.targets);
    const targets = sample.targets.map((target) => (target - mean) / (deviation || 1));
    const random = seededRandom(seed);
    const batch = Math.min(options.batch, count);
    const network = new Network(
      { inputs: dims, width, layers, smooth: activation === 'tanh', batch },
      random,
    );

    const batches = Math.ceil(count / batch);
    const wanted = options.epochs ?? Math.max(EPOCHS, Math.ceil(FEWEST_STEPS / batches));
    const epochs = options.epochs ?? Math.min(wanted, Math.ceil(MAX_WORK / (count * network.weightCount)));
    const order = indices(count);
    let squares = 0;
    for (let epoch = 0; epoch < epochs; epoch++) {
      shuffle(order, random);
      squares = 0;
      for (let step = 0; step < batches; step++) {
        // Batches of equal size, since a last one of a row or two would jolt the weights.
        const rows = order.subarray(
          Math.floor((step * count) / batches),
          Math.floor(((step + 1) * count) / batches),
        );
        const left = 1 - (epoch + step / batches) / epochs;
        squares += network.train(points, targets, rows, rate * Math.min(1, left / COOLING), decay);
      }
      progress?.((epoch + 1) / epochs);
    }
    if (!Number.isFinite(squares)) throw new Refusal('Its training diverged. Lower the rate.');
    const error = formatNumber(deviation * Math.sqrt(squares / count));
    return {
      notes: [
        `Trained for ${counted(epochs, 'epoch')}, to an error of ${error} on the known rows.`,
        ...(epochs < wanted ? [`Approximate: training was cut short of the usual ${wanted} epochs.`] : []),
      ],
      predict: (queries) => ({
        value: network.predict(standardize(queries)).map((y) => mean + deviation * y),
      }),
    };
  },
});
