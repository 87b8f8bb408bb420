import { minIndex, pairs, sort } from 'd3-array';
import { indices } from '../linalg/vector.js';
import { densityOf, type Gauge } from './gauge.js';
import { NeighbourGraph, type Edge } from './neighbour-graph.js';
import { Network, type Search } from './network.js';
import { rowDistances } from './row-distances.js';

/** A gap costs this power of its width: a few narrow ones beat a wide one, but a dozen do not. */
const GAP_POWER = 4;
const NARROWING_ROUNDS = 4;

/** Known rows that lead from one to another. */
export interface Route {
  readonly rows: readonly number[];
  /** The widest of its steps over a void, when no route avoids them. */
  readonly crossing?: Edge;
  /** False when neighbours were found approximately, so that a better route may exist. */
  readonly exact: boolean;
}

interface Link {
  readonly cost: number;
  /** 0 where the data supports the link. Over a void, its length. */
  readonly gap: number;
}

/** The rows as a network, in which a link costs more the thinner the data around it is. */
export class RouteMap {
  private readonly views: readonly { gauge: Gauge; graph: NeighbourGraph; radii: Float64Array }[];
  private readonly network: Network;
  private readonly costs: number[] = [];
  private readonly gaps: number[] = [];

  /** The first gauge is of the whole space. */
  constructor(gauges: readonly Gauge[], onProgress?: (share: number) => void) {
    this.views = gauges.map((gauge, index) => {
      const distances = rowDistances(gauge.points, gauge.typical || 1);
      const graph = new NeighbourGraph(gauge.points, distances, index === 0 ? onProgress : undefined);
      const radii = graph.radii(gauge.k);
      // Approximate neighbours are all a little too far, so radii are taken relative to their own median.
      const typical = radii.toSorted()[radii.length >> 1] || 1;
      return { gauge, graph, radii: radii.map((radius) => radius / typical) };
    });
    this.network = new Network(gauges[0].points.count);
    for (const edge of this.views[0].graph.edges()) this.add(edge);
  }

  /** Settles where to cross voids, if it must, and then takes the cheapest way between the crossings. */
  between(from: number, to: number): Route {
    const { network, costs, gaps } = this;
    const { exact } = this.views[0].graph;
    const overGaps = (): Search => network.search(from, to, (link) => gaps[link] ** GAP_POWER);
    const first = overGaps();
    const crossings = this.addCrossings(first) ? this.crossings(overGaps().rows) : [];
    const allowed = (row: number, next: number): boolean =>
      crossings.some(([a, b]) => a === row && b === next);
    const { rows } = network.search(from, to, (link, row, next) =>
      gaps[link] === 0 || allowed(row, next) ? costs[link] : Infinity,
    );
    return { rows, crossing: crossings[0], exact };
  }

  private add([a, b]: Edge): void {
    const { cost, gap } = this.weigh([a, b]);
    this.network.link(a, b);
    this.costs.push(cost);
    this.gaps.push(gap);
  }

  private weigh([a, b]: Edge): Link {
    const lengths = this.views.map(({ graph }) => Math.sqrt(graph.distances(a, [b])[0]));
    let sparseness = 0;
    this.views.forEach(({ gauge, radii }, view) => {
      // An estimate of the radius at the link's middle. It is 1 for a typical link between typical rows.
      const radius = Math.sqrt(lengths[view] ** 2 / 4 + (3 / 8) * (radii[a] ** 2 + radii[b] ** 2));
      sparseness = Math.max(sparseness, gauge.sparseness(radius * gauge.typical));
    });
    return { cost: lengths[0] / densityOf(Math.min(sparseness, 1)), gap: sparseness > 1 ? lengths[0] : 0 };
  }

  /** A route's steps over a void, widest first. */
  private crossings(rows: readonly number[]): Edge[] {
    const gap = (edge: Edge): number => this.weigh(edge).gap;
    return sort(
      pairs(rows).filter((edge) => gap(edge) > 0),
      (edge) => -gap(edge),
    );
  }

  /**
   * The graph joins clusters by a tree, and in a large table only by a sample. This adds the direct way
   * from the first cluster to the last, and a narrower way over the widest gap. Gives whether there was a gap.
   */
  private addCrossings({ rows, totals }: Search): boolean {
    const [widest] = this.crossings(rows);
    if (!widest) return false;
    const where = (test: (total: number) => boolean): Int32Array =>
      indices(totals.length).filter((row) => test(totals[row]));
    const [near, far, last] = [...widest, rows[rows.length - 1]].map((row) => totals[row]);
    this.bridge(rows[0], [where((total) => total === 0), where((total) => total === last)]);
    this.bridge(widest[0], [where((total) => total <= near), where((total) => total >= far)]);
    return true;
  }

  /** Steps back and forth between two sets of rows, each time to the nearest on the other side. */
  private bridge(shore: number, sides: readonly Int32Array[]): void {
    for (let round = 1; round <= 2 * NARROWING_ROUNDS; round++) {
      const side = sides[round % 2];
      const opposite = side[minIndex(this.views[0].graph.distances(shore, side))];
      this.add([shore, opposite]);
      shore = opposite;
    }
  }
}
