import { minIndex, pairs, sort } from 'd3-array';
import FlatQueue from 'flatqueue';
import { indices } from '../linalg/vector.js';
import { densityOf, type Gauge } from './gauge.js';
import { NeighbourGraph, type Edge } from './neighbour-graph.js';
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

interface Search {
  /** The cheapest route. */
  readonly rows: readonly number[];
  /** The price of reaching each row. */
  readonly totals: Float64Array;
}

/** The rows as a network, in which a link costs more the thinner the data around it is. */
export class RouteMap {
  private readonly views: readonly { gauge: Gauge; graph: NeighbourGraph; radii: Float64Array }[];
  private readonly linked: number[][];
  private readonly links: Link[][];

  /** The first gauge is of the whole space. */
  constructor(gauges: readonly Gauge[], onProgress?: (share: number) => void) {
    this.views = gauges.map((gauge, index) => {
      const distances = rowDistances(gauge.points, gauge.typical);
      const graph = new NeighbourGraph(gauge.points, distances, index === 0 ? onProgress : undefined);
      const radii = graph.radii(gauge.k);
      // Approximate neighbours are all a little too far, so radii are taken relative to their own median.
      const typical = radii.toSorted()[radii.length >> 1] || 1;
      return { gauge, graph, radii: radii.map((radius) => radius / typical) };
    });
    this.linked = Array.from(this.views[0].radii, () => []);
    this.links = this.linked.map(() => []);
    for (const edge of this.views[0].graph.edges()) this.add(edge);
  }

  /** Settles where to cross voids, if it must, and then takes the cheapest way between the crossings. */
  between(from: number, to: number): Route {
    const { exact } = this.views[0].graph;
    const overGaps = (): Search => this.search(from, to, ({ gap }) => gap ** GAP_POWER);
    this.addCrossings(overGaps());
    const crossings = this.crossings(overGaps().rows);
    const allowed = (row: number, next: number): boolean =>
      crossings.some(([a, b]) => a === row && b === next);
    const { rows } = this.search(from, to, ({ cost, gap }, row, next) =>
      gap === 0 || allowed(row, next) ? cost : Infinity,
    );
    return { rows, crossing: crossings[0], exact };
  }

  private add([a, b]: Edge): void {
    const link = this.weigh([a, b]);
    this.linked[a].push(b);
    this.linked[b].push(a);
    this.links[a].push(link);
    this.links[b].push(link);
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
   * from the first cluster to the last, and a narrower way over the widest gap.
   */
  private addCrossings({ rows, totals }: Search): void {
    const [widest] = this.crossings(rows);
    if (!widest) return;
    const where = (test: (total: number) => boolean): Int32Array =>
      indices(totals.length).filter((row) => test(totals[row]));
    const [near, far, last] = [...widest, rows[rows.length - 1]].map((row) => totals[row]);
    this.bridge(rows[0], [where((total) => total === 0), where((total) => total === last)]);
    this.bridge(widest[0], [where((total) => total <= near), where((total) => total >= far)]);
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

  /** Dijkstra's search. */
  private search(from: number, to: number, price: (link: Link, row: number, next: number) => number): Search {
    const totals = new Float64Array(this.linked.length).fill(Infinity);
    const previous = new Int32Array(totals.length);
    const settled = new Uint8Array(totals.length);
    const queue = new FlatQueue<number>();
    totals[from] = 0;
    for (let row: number | undefined = from; row !== undefined; row = queue.pop()) {
      if (settled[row]) continue;
      settled[row] = 1;
      for (const [at, next] of this.linked[row].entries()) {
        const total = totals[row] + price(this.links[row][at], row, next);
        if (total >= totals[next]) continue;
        totals[next] = total;
        previous[next] = row;
        queue.push(next, total);
      }
    }
    const rows = [to];
    for (let row = to; row !== from; row = previous[row]) rows.push(previous[row]);
    return { rows: rows.reverse(), totals };
  }
}
