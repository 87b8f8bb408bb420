import { greatest, least, pairs, range } from 'd3-array';
import { distance, norm } from '../linalg/vector.js';
import type { Curve } from './curves.js';
import { VOID_DENSITY } from './gauge.js';
import type { Probe, Reading } from './probe.js';
import type { VectorSpace } from './space.js';

const FIRST_INTERVALS = 20;
const NORM_INTERVALS = 200;
/** How closely, in t, a void's edges and its emptiest point are found. */
const RESOLUTION = 0.005;
/** The cap on a short point's density sets in gradually, and is whole at this share of lost norm. */
const FULL_SHORTFALL = 0.1;
/** How many readings may go into looking between the first ones: as many as this work allows. */
const CLOSER_LOOKS = { work: 5e8, fewest: 60, most: 4000 };

/** A stretch of a path, and the t at which it is worst. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly worst: number;
}

export interface NormDip {
  readonly t: number;
  readonly norm: number;
  /** The share lost, against a norm that goes linearly from one end's to the other's. */
  readonly loss: number;
  /** Whether that is too short for this data. */
  readonly short: boolean;
}

/** Evenly spaced, with both ends. */
export function stepsOfT(count: number): number[] {
  return range(count).map((step) => step / (count - 1));
}

/** A curve, held against the data. Its faults are sought along all of it, whatever steps are shown. */
export class Path {
  readonly dip: NormDip;
  readonly voids: readonly Stretch[];
  private readonly readings = new Map<number, Reading>();

  constructor(
    private readonly space: VectorSpace,
    private readonly probe: Probe,
    readonly curve: Curve,
  ) {
    const dips = stepsOfT(NORM_INTERVALS + 1).map((t) => this.dipAt(t));
    const short = dips.filter((dip) => dip.short);
    this.dip = greatest(short.length > 0 ? short : dips, ({ loss }) => loss) ?? dips[0];
    this.voids = this.voidsAmong(this.scan());
  }

  get supported(): boolean {
    return this.voids.length === 0 && !this.dip.short;
  }

  read(t: number): Reading {
    const reading = this.readings.get(t) ?? this.probe.read(this.curve(t), this.curve(t, true));
    this.readings.set(t, reading);
    return reading;
  }

  /**
   * In many dimensions a shrunken vector is nearer to every row than they are to each other, though no
   * row is like it. So it gets no more density than its share of a known norm.
   */
  densityAt(t: number): number {
    const { density } = this.read(t);
    const { norm: length, loss } = this.dipAt(t);
    const shortfall = this.space.hollow ? Math.min(loss, 1 - length / this.space.normRange.low) : 0;
    if (!(shortfall > 0)) return density;
    const capped = Math.min(density, Math.max(VOID_DENSITY, 1 - shortfall));
    const weight = Math.min(1, shortfall / FULL_SHORTFALL);
    return capped ** weight * density ** (1 - weight);
  }

  dipAt(t: number): NormDip {
    const expected = (1 - t) * norm(this.curve(0)) + t * norm(this.curve(1));
    const length = norm(this.curve(t));
    const loss = expected > 0 ? Math.max(0, 1 - length / expected) : 0;
    return { t, norm: length, loss, short: this.space.isShort(length, expected) };
  }

  /** Halves each interval that could hide a void, or holds the edge or the bottom of one. */
  private scan(): number[] {
    const { count, dims } = this.space.points;
    const { work, fewest, most } = CLOSER_LOOKS;
    let looks = Math.floor(Math.max(fewest, Math.min(most, work / (count * dims))));
    let ts = stepsOfT(FIRST_INTERVALS + 1);
    while (looks > 0) {
      const emptiest = this.emptiest(ts);
      const unsettled = pairs(ts).filter(([from, to]) => {
        const [a, b] = [this.read(from), this.read(to)];
        // A radius changes no faster than its point moves.
        if (a.clearance >= 0 && b.clearance >= 0)
          return a.clearance + b.clearance < distance(a.point, b.point);
        const matters = a.clearance >= 0 || b.clearance >= 0 || from === emptiest || to === emptiest;
        return matters && to - from > RESOLUTION;
      });
      const middles = unsettled.slice(0, looks).map(([from, to]) => (from + to) / 2);
      if (middles.length === 0) break;
      looks -= middles.length;
      ts = [...ts, ...middles].sort((a, b) => a - b);
    }
    return ts;
  }

  private voidsAmong(ts: readonly number[]): Stretch[] {
    const runs: number[][] = [[]];
    for (const t of ts) {
      if (this.read(t).clearance < 0) runs[runs.length - 1].push(t);
      else runs.push([]);
    }
    return runs
      .filter((run) => run.length > 0)
      .map((run) => ({ from: run[0], to: run[run.length - 1], worst: this.emptiest(run) }));
  }

  private emptiest(ts: readonly number[]): number {
    return least(ts, (t) => this.read(t).clearance) ?? 0;
  }
}
