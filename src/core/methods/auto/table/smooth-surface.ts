// A Gaussian process on what a plane leaves, for smooth responses that trees can only follow in steps.
import { mean } from 'd3-array';
import { combine, moments } from '../../../linalg/vector.js';
import type { Points } from '../../../points.js';
import type { Kernel } from '../../gp/kernel.js';
import { solveProcess, solveSparseProcess } from '../../gp/process.js';
import { tuneKernel } from '../../gp/tune.js';
import type { Sample } from '../../method.js';
import { capSample } from '../../shared/sample.js';
import { overPlane, stretched } from './learners.js';
import type { Predictor } from './ridge.js';

const TUNING_ROWS = 200;
/** Rounds of stretching each feature by its effect and tuning again. */
const ROUNDS = 2;
/** The least stretch, as a share of the usual one, and the nudge that measures an effect. */
const LEAST_STRETCH = 0.03;
const NUDGE = 0.2;
/** More rows than this are summed up at inducing points, and at most `MAX_ROWS` are used. */
const EXACT_ROWS = 500;
const INDUCING_POINTS = 160;
const MAX_ROWS = 8000;

interface Settings {
  readonly kernel: Kernel;
  readonly stretches: Float64Array;
}

/** The kernel has one length, so features that matter less are squeezed until it suits them too. */
function tune(sample: Sample): Settings {
  const { points, targets } = capSample(sample, TUNING_ROWS);
  let stretches = new Float64Array(points.dims).fill(1);
  for (let round = 0; ; round++) {
    const placed = { points: stretched(points, stretches), targets };
    const kernel = tuneKernel(placed, { terms: [{ shape: 'rbf' }], patches: false });
    if (round === ROUNDS) return { kernel, stretches };
    const process = solveProcess(placed, kernel);
    const fitted = process.mean(placed.points);
    const effects = stretches.map((stretch, dim) => {
      const values = placed.points.values.slice();
      for (let i = dim; i < values.length; i += points.dims) values[i] += NUDGE * stretch;
      return moments(combine(1, process.mean({ ...points, values }), -1, fitted)).deviation;
    });
    const usual = mean(effects) || 1;
    stretches = stretches.map((stretch, dim) => Math.sqrt(stretch * (effects[dim] / usual + LEAST_STRETCH)));
  }
}

/** Tuning costs more than fitting, so the settings for the first sample serve all the later ones. */
export function smoothSurface(): (sample: Sample) => Predictor {
  let settings: Settings | undefined;
  const fitRest = (rest: Sample): Predictor => {
    const { kernel, stretches } = (settings ??= tune(rest));
    const place = (points: Points): Points => stretched(points, stretches);
    const { points, targets } = capSample(rest, MAX_ROWS);
    const placed = { points: place(points), targets };
    const process =
      points.count <= EXACT_ROWS
        ? solveProcess(placed, kernel)
        : solveSparseProcess(placed, capSample(placed, INDUCING_POINTS).points, kernel);
    return (queries) => process.mean(place(queries));
  };
  return (sample) => overPlane(sample, fitRest);
}
