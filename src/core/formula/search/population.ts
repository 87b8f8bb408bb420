import { free, rewrite } from '../formula.js';
import { keyOf } from '../terms.js';
import type { Fit } from './fitter.js';

/** What a free constant adds to a formula's complexity, whatever its digits. */
const CONSTANT_BITS = 6;
const BITS_PER_TIER = 6;
/** Nothing more complex than this is a simple formula. */
export const MAX_COMPLEXITY = 120;

export const complexityOf = ({ shapeBits, spreads }: Fit): number =>
  shapeBits + CONSTANT_BITS * spreads.length;

/** Equal for formulas that err alike, which are nearly always one function written in two ways. */
export const signatureOf = (error: number): number => Math.round(Math.log(error) * 2e3);

/**
 * The formulas found so far, in tiers of complexity. Piling on terms always improves a fit, so each tier
 * gets its turn: the right formula usually grows from a simple one that fits only roughly.
 */
export class Population {
  private readonly members = new Map<string, Fit>();
  /** The members of each tier that have not been varied yet. */
  private readonly waiting: Fit[][] = Array.from({ length: MAX_COMPLEXITY / BITS_PER_TIER }, () => []);
  /** The lowest tier in which each signature has been varied. */
  private readonly varied = new Map<number, number>();

  add(fit: Fit): void {
    // Fits that stop at different places along one valley are one formula.
    const shape = rewrite(fit.formula, (node) => (node.kind === 'number' && node.free ? free(1) : node));
    const key = `${keyOf(shape)} ${signatureOf(fit.error)}`;
    if (this.members.has(key) || complexityOf(fit) >= MAX_COMPLEXITY) return;
    this.members.set(key, fit);
    this.waiting[Math.floor(complexityOf(fit) / BITS_PER_TIER)].push(fit);
  }

  /** Shortest description first. */
  best(count: number): Fit[] {
    return [...this.members.values()].sort((a, b) => a.bits - b.bits).slice(0, count);
  }

  /** The best waiting member of each tier up to `complexity`, if it beats those of simpler tiers. */
  *round(complexity: number): Generator<Fit> {
    let bits = Infinity;
    for (const [tier, fits] of this.waiting.entries()) {
      if (tier * BITS_PER_TIER > complexity) return;
      fits.sort((a, b) => b.bits - a.bits);
      while (fits.length > 0 && fits[fits.length - 1].bits < bits) {
        const fit = fits.pop() as Fit;
        if ((this.varied.get(signatureOf(fit.error)) ?? Infinity) <= tier) continue;
        this.varied.set(signatureOf(fit.error), tier);
        bits = fit.bits;
        yield fit;
        break;
      }
    }
  }
}
