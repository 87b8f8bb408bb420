import { bisectLeft, least, range } from 'd3-array';
import { minimizeBetween } from '../../stats/minimize.js';
import { sampleIndices, seededRandom } from '../../stats/random.js';
import type { BrokenLines } from './broken-line.js';

export interface Breakpoints {
  readonly knots: readonly number[];
  readonly squares: number;
}

/** A knot is tried at this many places over the whole series before it is settled nearby. */
const SITES = 64;
const MAX_ROUNDS = 12;
/** A round must remove this share of the error to earn another. */
const PROGRESS = 1e-4;

function better(a: Breakpoints, b: Breakpoints): Breakpoints {
  return b.squares < a.squares ? b : a;
}

/** Searches for the knots at which a broken line fits best. The error has many valleys, so no one start will do. */
export class BreakpointSearch {
  private readonly sites: number[];

  constructor(private readonly lines: BrokenLines) {
    const inner = lines.x.subarray(1, -1);
    const count = Math.min(SITES, inner.length);
    this.sites = range(count).map((i) => inner[Math.floor(((i + 0.5) * inner.length) / count)]);
  }

  /** The best with one more knot than `fewer`: grown from it, from even spacing, or from random `restarts`. */
  extend(fewer: Breakpoints, restarts: number): Breakpoints {
    const { sites } = this;
    const count = fewer.knots.length + 1;
    const random = seededRandom(count);
    const starts = [
      this.insert(fewer.knots),
      this.at(range(count).map((k) => sites[Math.floor(((k + 1) * (sites.length + 1)) / (count + 1)) - 1])),
      ...range(restarts).map(() =>
        this.at(Array.from(sampleIndices(sites.length, count, random), (i) => sites[i])),
      ),
    ];
    return starts.map((start) => this.descend(start)).reduce(better);
  }

  at(knots: readonly number[]): Breakpoints {
    return { knots, squares: this.lines.fit(knots) };
  }

  /** Adds a knot at the best of all the sites. */
  private insert(knots: readonly number[]): Breakpoints {
    const trials = this.sites.map((site) => this.at(knots.toSpliced(bisectLeft(knots, site), 0, site)));
    return least(trials, ({ squares }) => squares) ?? trials[0];
  }

  /** Moves one knot to the best place between the sites around it, which is often exactly at a point. */
  private settle({ knots }: Breakpoints, k: number): Breakpoints {
    const { sites, lines } = this;
    const site = bisectLeft(sites, knots[k]);
    const low = Math.max(sites[site - 1] ?? 0, knots[k - 1] ?? 0);
    const high = Math.min(sites[site + 1] ?? 1, knots[k + 1] ?? 1);
    const place = minimizeBetween((trial) => lines.fit(knots.with(k, trial)), low, high, 20);
    const next = bisectLeft(lines.x, place);
    return [place, lines.x[next - 1], lines.x[next]]
      .map((trial) => this.at(knots.with(k, trial)))
      .reduce(better);
  }

  private descend(start: Breakpoints): Breakpoints {
    let best = start;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const before = best.squares;
      for (let k = 0; k < start.knots.length; k++) {
        best = better(best, this.insert(best.knots.toSpliced(k, 1)));
        best = better(best, this.settle(best, k));
      }
      best = better(best, this.at(this.lines.crossings(best.knots)));
      if (!(best.squares < before * (1 - PROGRESS))) break;
    }
    return best;
  }
}
