import FlatQueue from 'flatqueue';

export interface Search {
  /** The cheapest route. */
  readonly rows: readonly number[];
  /** The price of reaching each row. */
  readonly totals: Float64Array;
}

/** Rows joined by numbered links. They can be millions, so they are chained through flat arrays. */
export class Network {
  /** For each row, the last link end added at it. Link i has the ends 2i and 2i + 1. */
  private readonly lastEnd: Int32Array;
  private readonly earlierEnd: number[] = [];
  private readonly rowAt: number[] = [];

  constructor(rowCount: number) {
    this.lastEnd = new Int32Array(rowCount).fill(-1);
  }

  /** Links are numbered from 0, in the order that they are added. */
  link(a: number, b: number): void {
    for (const row of [a, b]) {
      this.earlierEnd.push(this.lastEnd[row]);
      this.lastEnd[row] = this.rowAt.push(row) - 1;
    }
  }

  /** Dijkstra's search. Some route must have a finite price. */
  search(from: number, to: number, price: (link: number, row: number, next: number) => number): Search {
    const totals = new Float64Array(this.lastEnd.length).fill(Infinity);
    const previous = new Int32Array(totals.length);
    const settled = new Uint8Array(totals.length);
    const queue = new FlatQueue<number>();
    totals[from] = 0;
    for (let row: number | undefined = from; row !== undefined; row = queue.pop()) {
      if (settled[row]) continue;
      settled[row] = 1;
      for (let end = this.lastEnd[row]; end >= 0; end = this.earlierEnd[end]) {
        const next = this.rowAt[end ^ 1];
        const total = settled[next] ? Infinity : totals[row] + price(end >> 1, row, next);
        if (total >= totals[next]) continue;
        totals[next] = total;
        previous[next] = row;
        queue.push(next, total);
      }
    }
    if (!Number.isFinite(totals[to])) throw new Error(`No route leads from ${from} to ${to}.`);
    const rows = [to];
    for (let row = to; row !== from; row = previous[row]) rows.push(previous[row]);
    return { rows: rows.reverse(), totals };
  }
}
