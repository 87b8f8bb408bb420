import { densityOf, type Gauge, type Neighbour } from './gauge.js';
import { project } from './principal.js';
import type { VectorSpace } from './space.js';

/** How many nearest rows a reading lists. */
const LISTED = 5;
/** An end up to this many times sparser than a void's edge moves that edge out, rather than lie in a void. */
const SPARSE_END = 3;
/** Keeps such an end clear of the edge that it moved. */
const END_MARGIN = 1.2;

/** The data around one point. */
export interface Reading {
  readonly point: Float64Array;
  readonly density: number;
  /** How far the point is, at least, from the edge of a void. It is negative inside one. */
  readonly clearance: number;
  readonly nearest: readonly Neighbour[];
}

/** Reads the data around the points of paths between two rows. */
export class Probe {
  private readonly limits: readonly number[];

  constructor(
    private readonly space: VectorSpace,
    private readonly ends: readonly number[],
  ) {
    this.limits = space.gauges.map((gauge) => {
      const atEnds = ends.map((end) => this.look(gauge, space.point(end)).radius);
      const bearable = atEnds.filter((radius) => radius < gauge.widened(gauge.limit, SPARSE_END));
      return Math.max(gauge.limit, ...bearable.map((radius) => gauge.widened(radius, END_MARGIN)));
    });
  }

  /**
   * Where the gauges differ, the one that sees less data decides. Restoring the norm that mixing took from
   * the noise also inflates the principal directions, so along those the `unstretched` point may stand in.
   */
  read(point: Float64Array, unstretched: Float64Array): Reading {
    const { gauges } = this.space;
    const looks = gauges.map((gauge) => this.look(gauge, point));
    const radii = gauges.map((gauge, at) =>
      Math.min(looks[at].radius, gauge.axes ? this.look(gauge, unstretched).radius : Infinity),
    );
    return {
      point,
      density: densityOf(
        Math.max(...radii.map((radius, at) => gauges[at].sparseness(radius, this.limits[at]))),
      ),
      clearance: Math.min(...radii.map((radius, at) => this.limits[at] - radius)),
      nearest: looks[0].nearest.slice(0, LISTED),
    };
  }

  private look(gauge: Gauge, point: Float64Array): { radius: number; nearest: Neighbour[] } {
    const seen = gauge.axes ? project(point, gauge.axes) : point;
    const nearest = gauge.nearest(seen, Math.max(LISTED, gauge.k + this.ends.length));
    return { radius: gauge.radius(nearest, this.ends), nearest };
  }
}
