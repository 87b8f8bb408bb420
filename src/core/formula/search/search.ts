import { indices, moments, pick } from '../../linalg/vector.js';
import type { Sample } from '../../methods/method.js';
import { selectSample } from '../../methods/shared/sample.js';
import { pointAt } from '../../points.js';
import { seededRandom, spreadIndices } from '../../stats/random.js';
import { free, nodesOf, type Formula } from '../formula.js';
import { loosen } from '../simplify.js';
import { keyOf } from '../terms.js';
import { adequacyTest } from './adequacy.js';
import { buildDictionary } from './dictionary.js';
import { Fitter, type Fit, type Meter } from './fitter.js';
import { MAX_COMPLEXITY, Population, complexityOf, signatureOf } from './population.js';
import { Scanner } from './scanner.js';
import { seeds } from './seeds.js';
import { snap, tighten } from './tighten.js';
import { variations } from './variations.js';

/** Formulas are found on a few rows, and the best are then fitted and ranked on many. */
const SCOUT_ROWS = 64;
export const JUDGE_ROWS = 1000;
/** Any two rows fit too many formulas to tell them apart. */
const FEWEST_ROWS = 3;
/** The work of a search at effort 1 that finds nothing adequate: a few seconds. */
const BUDGET = 3e9;
/** Once a formula is adequate, the work spent looking for a better one, per bit of its complexity. */
const PATIENCE = 6e6;
/** The large dictionary is built after this share of the budget, unless an answer is as simple as the small one's. */
const DICTIONARY = { small: 3000, large: 40_000, after: 0.1, unlessUnder: 36 };
const SKETCH_TRIALS = 10;
/** How many variations of each formula are fitted in full. */
const OFFSPRING = 10;
const FINALISTS = 24;

export interface SearchOptions {
  /** Scales the budget; 1 unless given. */
  readonly effort?: number;
  /** Receives the share of the budget that is spent, and what has been found with it. */
  readonly onProgress?: (share: number, found: Found) => void;
}

export interface Found {
  /** Shortest description first. */
  readonly fits: readonly Fit[];
  /** Whether the first leaves nothing but noise. If not, the budget ran out and it is only an approximation. */
  readonly adequate: boolean;
  /** The rows that they were fitted to. */
  readonly rows: Sample;
}

/** At most `count` rows from all over the sample, the same ones in whatever order its rows come. */
export function spreadSample(sample: Sample, count: number): Sample {
  const { points, targets } = sample;
  const order = indices(points.count).sort((a, b) => {
    const [first, second] = [pointAt(points, a), pointAt(points, b)];
    const dim = first.findIndex((value, at) => value !== second[at]);
    return dim < 0 ? targets[a] - targets[b] : first[dim] - second[dim];
  });
  // Even steps would make a fast wave look like a slow one.
  return selectSample(sample, pick(order, spreadIndices(0, points.count, count, seededRandom())));
}

class Search {
  private readonly meter: Meter = { work: 0 };
  private readonly scout: Fitter;
  private readonly judge: Fitter;
  private readonly isAdequate: (fit: Fit) => boolean;
  private readonly population = new Population();
  /** The fewest nodes with which each signature has been fitted in full. */
  private readonly sketched = new Map<number, number>();
  private readonly promoted = new Set<Fit>();
  private readonly finalists = new Map<string, Fit>();
  private found: Found;
  private improvedAt = 0;

  constructor(
    sample: Sample,
    private readonly budget: number,
    private readonly onProgress: SearchOptions['onProgress'],
  ) {
    this.judge = new Fitter(spreadSample(sample, JUDGE_ROWS), this.meter);
    this.scout = new Fitter(spreadSample(this.judge.sample, SCOUT_ROWS), this.meter, this.judge.floor);
    this.isAdequate = adequacyTest(this.judge);
    // The mean stands until something beats it, even where the numbers are too few or too large to fit.
    const { mean, deviation } = moments(this.judge.sample.targets);
    const level = {
      formula: free(mean),
      error: deviation,
      bits: Number.MAX_VALUE,
      shapeBits: 0,
      spreads: [deviation],
    };
    this.found = { fits: [level], adequate: false, rows: this.judge.sample };
  }

  run(): Found {
    const [level] = this.found.fits;
    this.admit(level.formula);
    if (level.error > 0 && this.scout.rows >= FEWEST_ROWS) {
      const scanner = this.sow(DICTIONARY.small);
      this.grow(scanner, DICTIONARY.after * this.budget);
      const simple = this.found.adequate && complexityOf(this.found.fits[0]) < DICTIONARY.unlessUnder;
      if (!simple) this.sow(Math.round(DICTIONARY.large * Math.min(1, this.budget / BUDGET)));
      this.grow(scanner, this.budget);
    }
    this.promote(FINALISTS);
    return this.found;
  }

  private sow(size: number): Scanner {
    const { points, targets } = this.scout.sample;
    const scanner = new Scanner(buildDictionary(points, size), points.count, this.meter);
    this.tryAll(seeds(scanner, targets, size), 6 * OFFSPRING);
    this.promote(3);
    return scanner;
  }

  private grow(scanner: Scanner, until: number): void {
    const done = (): boolean => this.meter.work >= until || this.isSettled();
    for (let varied = true; varied && !done(); this.promote(3)) {
      varied = false;
      const limit = this.found.adequate ? complexityOf(this.found.fits[0]) + 12 : MAX_COMPLEXITY;
      for (const parent of this.population.round(limit)) {
        const formula = this.scout.sketch(loosen(parent.formula), SKETCH_TRIALS)?.formula;
        const around = formula && this.scout.linearize(formula);
        if (around) this.tryAll(variations(scanner, formula, around, this.scout.sample.targets), OFFSPRING);
        varied = true;
        if (done()) break;
      }
    }
  }

  private isSettled(): boolean {
    return (
      this.found.adequate && this.meter.work > this.improvedAt + PATIENCE * complexityOf(this.found.fits[0])
    );
  }

  /** Fits each formula briefly, and admits the `count` most promising that are new. */
  private tryAll(formulas: Iterable<Formula>, count: number): void {
    const sketches = [...formulas].flatMap((start) => {
      const sketch = this.scout.sketch(start, SKETCH_TRIALS);
      if (!sketch) return [];
      const size = nodesOf(sketch.formula).length;
      return { ...sketch, size, bits: this.scout.dataBits(sketch.error) + 3 * size };
    });
    let admitted = 0;
    for (const { formula, error, size } of sketches.sort((a, b) => a.bits - b.bits)) {
      if (admitted === count) return;
      if ((this.sketched.get(signatureOf(error)) ?? Infinity) <= size) continue;
      this.sketched.set(signatureOf(error), size);
      this.admit(formula);
      admitted++;
    }
  }

  private admit(formula: Formula): void {
    const fit = this.scout.fit(loosen(formula));
    if (fit) this.population.add(snap(this.scout, fit));
  }

  /** Fits the best `count` formulas afresh on the judge's rows. */
  private promote(count: number): void {
    for (const scouted of this.population.best(count)) {
      if (this.promoted.has(scouted)) continue;
      this.promoted.add(scouted);
      const tight = tighten(this.scout, scouted);
      this.population.add(tight);
      for (const start of [tight.formula, loosen(tight.formula)]) {
        const fit = this.judge.fit(start);
        const finalist = fit && tighten(this.judge, fit);
        if (finalist) this.finalists.set(keyOf(finalist.formula), finalist);
      }
    }
    const fits = [...this.finalists.values()].sort((a, b) => a.bits - b.bits).slice(0, FINALISTS);
    if (fits.length === 0) return;
    if (fits[0].bits < this.found.fits[0].bits - 1) this.improvedAt = this.meter.work;
    this.found = { ...this.found, fits, adequate: this.isAdequate(fits[0]) };
    this.onProgress?.(Math.min(1, this.meter.work / this.budget), this.found);
  }
}

/** Looks for short formulas that give the targets from the points. The same rows give the same result. */
export function searchFormulas(sample: Sample, { effort = 1, onProgress }: SearchOptions = {}): Found {
  // Few rows can support only small formulas, which take less finding.
  const share = Math.min(1, sample.points.count / SCOUT_ROWS);
  return new Search(sample, effort * share * BUDGET, onProgress).run();
}
