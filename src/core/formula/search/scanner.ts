import { leastSquares, orthonormalize } from '../../linalg/least-squares.js';
import { addScaled, dot } from '../../linalg/vector.js';
import { kernels, type Kernels } from '../../simd/generated/formula-scan.js';
import { call, free, plus, times, type Formula } from '../formula.js';
import type { Entry } from './dictionary.js';
import type { Meter } from './fitter.js';

const MAX_RANK = 20;
/** From one tried frequency to the next, a wave gains this many radians over its whole range. */
const WAVE_STEP = 1.5;
const MAX_WAVES = 256;
/** The worth of an entry's size against the fit that it brings. */
const BITS_PER_SIZE = 2.5;

/** What is left of a target once some columns have explained all they can. */
export interface Remainder {
  readonly basis: readonly Float64Array[];
  readonly residual: Float64Array;
}

/** An entry, or its logarithm, that would explain more. */
export interface Match {
  readonly entry: Entry;
  readonly logged: boolean;
  /** The description length if it were used, up to a constant. */
  readonly bits: number;
}

export interface Wave {
  readonly entry: Entry;
  readonly wave: Formula;
  readonly offset: Formula;
}

export function remainderOf(target: Float64Array, columns: readonly Float64Array[]): Remainder {
  const basis: Float64Array[] = [];
  const residual = target.slice();
  for (const column of columns) {
    const unit = column.slice();
    if (basis.length === MAX_RANK || !orthonormalize(unit, basis)) continue;
    basis.push(unit);
    addScaled(residual, -dot(unit, residual), unit);
  }
  return { basis, residual };
}

export const product = (a: Float64Array, b: Float64Array): Float64Array =>
  a.map((value, row) => value * b[row]);

export function matchValues({ entry, logged }: Pick<Match, 'entry' | 'logged'>): Float64Array {
  return logged ? entry.values.map((value) => Math.log(Math.abs(value))) : entry.values;
}

type Arena = { readonly kernels: Kernels } & Record<
  'plain' | 'logs' | 'basis' | 'weights' | 'residual' | 'angles' | 'scratch' | 'gains',
  Float64Array
>;

function openArena(rows: number, entries: number): Arena {
  return kernels({
    plain: [Float64Array, rows * entries],
    logs: [Float64Array, rows * entries],
    basis: [Float64Array, rows * MAX_RANK],
    weights: [Float64Array, rows],
    residual: [Float64Array, rows],
    angles: [Float64Array, rows],
    scratch: [Float64Array, rows * 4],
    gains: [Float64Array, Math.max(entries, MAX_WAVES)],
  });
}

/** Finds the entries of a dictionary that best explain a residual, without fitting any of them. */
export class Scanner {
  private readonly arena: Arena;
  private readonly stride: number;
  /** The logarithm of a product or a power says nothing that those of its parts do not. */
  private readonly loggable: readonly Entry[];

  constructor(
    readonly entries: readonly Entry[],
    private readonly rows: number,
    private readonly meter: Meter,
  ) {
    this.stride = rows + (rows % 2);
    const { kernels, plain, logs, weights, residual, scratch } = (this.arena = openArena(
      this.stride,
      entries.length,
    ));
    kernels.bind(this.stride, weights.byteOffset, residual.byteOffset, scratch.byteOffset);
    this.loggable = entries.filter(({ formula }) =>
      formula.kind === 'binary'
        ? '+-'.includes(formula.operator)
        : formula.kind !== 'call' || !['exp', 'sqrt', 'abs'].includes(formula.name),
    );
    entries.forEach(({ values }, index) => plain.set(values, index * this.stride));
    this.loggable.forEach((entry, index) =>
      logs.set(matchValues({ entry, logged: true }), index * this.stride),
    );
    meter.work += 80 * entries.length * rows;
  }

  /** The best `count` of the first `limit` entries, or their logarithms, once multiplied by `weights`. */
  matches(
    { basis, residual }: Remainder,
    weights: Float64Array,
    logged: boolean,
    limit: number,
    count: number,
  ): Match[] {
    const { arena, stride } = this;
    const entries = logged ? this.loggable : this.entries;
    const tried = Math.min(logged ? limit >> 1 : limit, entries.length);
    arena.basis.fill(0);
    basis.forEach((unit, k) => arena.basis.set(unit, k * stride));
    arena.weights.set(weights);
    arena.residual.set(residual);
    const terms = logged ? arena.logs : arena.plain;
    arena.kernels.scanTerms(
      terms.byteOffset,
      tried,
      arena.basis.byteOffset,
      basis.length,
      arena.gains.byteOffset,
    );
    this.meter.work += 20_000 + 0.6 * tried * stride * (1 + Math.ceil(basis.length / 4));
    const squares = dot(residual, residual);
    const best: Match[] = [];
    // Entries only grow, so one that gains less than all those kept cannot be among the best.
    let least = 0;
    const gains = new Map<Match, number>();
    for (let index = 0; index < tried; index++) {
      const gain = arena.gains[index];
      if (!(gain > least)) continue;
      const match = { entry: entries[index], logged, bits: this.bits(squares, gain, entries[index]) };
      if (best.length === count && match.bits >= best[count - 1].bits) continue;
      gains.set(match, gain);
      best.push(match);
      best.sort((a, b) => a.bits - b.bits).splice(count);
      if (best.length === count) least = Math.min(...best.map((kept) => gains.get(kept) as number));
    }
    return best;
  }

  /** The best `count` formulas a*sin(k*entry + phase) + b that give `target` once multiplied by an envelope. */
  waves(
    target: Float64Array,
    envelopeOf: (entry: Entry) => Float64Array,
    limit: number,
    count: number,
  ): Wave[] {
    const { kernels, weights, residual, angles, gains } = this.arena;
    const found = this.entries.slice(0, limit).flatMap((entry) => {
      weights.set(envelopeOf(entry));
      residual.set(target);
      if (!orthonormalize(weights, [])) return [];
      addScaled(residual, -dot(weights, residual), weights);
      const step = WAVE_STEP / (entry.high - entry.low);
      const tried = Math.min(entry.formula.kind === 'variable' ? MAX_WAVES : 48, 4 * this.rows);
      for (let row = 0; row < this.rows; row++) angles[row] = step * (entry.values[row] - entry.low);
      kernels.scanWaves(angles.byteOffset, tried, gains.byteOffset);
      this.meter.work += this.stride * (50 + 2 * tried);
      let peak = 0;
      // On evenly spaced rows higher frequencies tie with the true one.
      for (let k = 1; k < tried; k++) if (gains[k] > gains[peak] * 1.02) peak = k;
      return {
        entry,
        frequency: (peak + 1) * step,
        bits: this.bits(dot(residual, residual), gains[peak], entry),
      };
    });
    return found
      .sort((a, b) => a.bits - b.bits)
      .slice(0, count)
      .map(({ entry, frequency }) => {
        const envelope = envelopeOf(entry);
        const waves = [Math.sin, Math.cos].map((wave) =>
          entry.values.map((value, row) => envelope[row] * wave(frequency * value)),
        );
        const [offset, sine, cosine] = leastSquares([envelope, ...waves], target).coefficients;
        const angle = plus(times(free(frequency), entry.formula), free(Math.atan2(cosine, sine)));
        const wave = times(free(Math.hypot(sine, cosine)), call('sin', angle));
        return { entry, wave, offset: free(offset) };
      });
  }

  private bits(squares: number, gain: number, { size }: Entry): number {
    return (
      (this.rows / 2) * Math.log2(Math.max(squares - gain, 1e-10 * squares, 1e-300)) + BITS_PER_SIZE * size
    );
  }
}
