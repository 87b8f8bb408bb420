import { least } from 'd3-array';
import { ascendingOrder, dot } from '../../linalg/vector.js';
import { pointAt } from '../../points.js';
import { minimize } from '../../stats/minimize.js';
import { sampleIndices } from '../../stats/random.js';
import type { Sample } from '../method.js';
import { selectSample } from '../shared/sample.js';
import { Gram } from './gram.js';
import type { Kernel, Term } from './kernel.js';

/** The likelihood is that of this many rows drawn at random, plus a few patches of close neighbours. */
export const TUNING_ROWS = 400;
const PATCHES = 2;
const PATCH_ROWS = 200;
/** Lengths are in standard deviations of the features; noise and weights are shares of the signal's variance. */
const LIMITS = { length: [1e-5, 1e3], noise: [1e-11, 1e4], weight: [1e-8, 1e8] };
/** Likelihoods whose logarithms differ by less than this are as good as equal. */
const TOLERANCE = 0.02;

export interface Tuning {
  /** A term without a length gets the likeliest one. */
  readonly terms: readonly (Pick<Term, 'shape' | 'period'> & { readonly length?: number })[];
  /** The noise's variance, where it is known. */
  readonly noise?: number;
  /** Whether to look for detail finer than a random draw of the rows can show. */
  readonly patches?: boolean;
}

/** A row that was entered twice would pass for proof that there is no noise. */
function withoutCopies(sample: Sample, rows: Int32Array): Sample {
  const unique = new Map(
    Array.from(rows, (row) => [`${pointAt(sample.points, row)} ${sample.targets[row]}`, row]),
  );
  return selectSample(sample, [...unique.values()]);
}

function blocksOf(sample: Sample, patches: boolean): Sample[] {
  const { points } = sample;
  const blocks = [sampleIndices(points.count, TUNING_ROWS)];
  for (let patch = 0; patches && points.count > TUNING_ROWS && patch < PATCHES; patch++) {
    const centre = pointAt(points, Math.floor(((patch + 0.5) * points.count) / PATCHES));
    const distances = sample.targets.map((_, row) =>
      pointAt(points, row).reduce((sum, value, dim) => sum + (value - centre[dim]) ** 2, 0),
    );
    blocks.push(ascendingOrder(distances).subarray(0, PATCH_ROWS));
  }
  return blocks.map((rows) => withoutCopies(sample, rows));
}

/** The kernel under which centred targets at standardised points are likeliest. */
export function tuneKernel(sample: Sample, tuning: Tuning): Kernel & { readonly converged: boolean } {
  const blocks = blocksOf(sample, tuning.patches ?? true).map(({ points, targets }) => ({
    gram: new Gram(points),
    targets,
  }));
  const rows = blocks.reduce((sum, { targets }) => sum + targets.length, 0);

  /** Builds a kernel's shape from whatever `choose` gives for each free number, always in the same order. */
  const assemble = (
    choose: (kind: keyof typeof LIMITS, term?: Tuning['terms'][0]) => number,
  ): Omit<Kernel, 'variance'> => ({
    noise: choose('noise'),
    terms: tuning.terms.map((term, index) => ({
      ...term,
      length: term.length ?? choose('length', term),
      weight: index === 0 ? 1 : choose('weight'),
    })),
  });
  const evaluate = (logs: readonly number[]): Kernel & { cost: number } => {
    let [next, overshoot] = [0, 0];
    const { terms, noise } = assemble((kind) => {
      const free = Math.exp(logs[next++]);
      const held = Math.min(Math.max(free, LIMITS[kind][0]), LIMITS[kind][1]);
      overshoot += Math.log(free / held) ** 2;
      return held;
    });
    let [squares, logDeterminant] = [0, 0];
    for (const { gram, targets } of blocks) {
      if (!gram.factor(terms, noise)) return { terms, noise, variance: 1, cost: Infinity };
      const whitened = gram.whiten(targets);
      squares += dot(whitened, whitened);
      logDeterminant += gram.logDeterminant();
    }
    // The likeliest overall variance has a closed form, which spares the search a dimension.
    const variance = tuning.noise === undefined ? squares / rows || Number.MIN_VALUE : tuning.noise / noise;
    const cost = (squares / variance + rows * Math.log(variance) + logDeterminant) / 2 + overshoot;
    return { terms, noise, variance, cost };
  };

  // The likelihood often has one peak for each scale of detail, so the search starts from the best of a ladder.
  const { count, dims } = sample.points;
  const starts = [];
  for (let length = 3 * Math.sqrt(dims); length > count ** (-1 / dims); length /= 3) {
    for (const noise of [0.003, 0.2]) {
      const logs: number[] = [];
      assemble((kind, term) =>
        logs.push(Math.log(kind === 'noise' ? noise : term && !term.period ? length : 1)),
      );
      starts.push({ logs, cost: evaluate(logs).cost });
    }
  }
  const start = least(starts, ({ cost }) => cost) ?? starts[0];
  const { at, converged } = minimize((logs) => evaluate(logs).cost, start.logs, {
    step: 0.7,
    tolerance: TOLERANCE,
  });
  const { terms, noise, variance } = evaluate(at);
  return { terms, noise, variance, converged };
}
