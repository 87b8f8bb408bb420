import { queryDots, type PlacedQuery } from '../charts/clouds.js';
import type { Scene } from '../charts/plot.js';
import { theme } from '../charts/theme.js';

/** A scene, and the queries to put on it. */
export type QueryScene = Scene & { readonly queries: readonly PlacedQuery[] };

/** Keeps a scene from one selection to the next, since placing and thinning every query is slow. */
export class KeptScene {
  private kept?: { readonly sources: readonly unknown[]; readonly scene: QueryScene };

  constructor(private readonly select: (row: number) => void) {}

  /** Composes anew only when the theme or one of the `sources` is another. */
  with(selectedRow: number | undefined, sources: readonly unknown[], compose: () => QueryScene): Scene {
    const all = [theme(), ...sources];
    if (!this.kept?.sources.every((source, at) => source === all[at])) {
      const scene = compose();
      const series = [...scene.series, ...queryDots(scene.queries, undefined, this.select)];
      this.kept = { sources: all, scene: { ...scene, series } };
    }
    const { scene } = this.kept;
    const selected = scene.queries.filter(({ verdict }) => verdict.row === selectedRow);
    const onTop = queryDots(selected, selectedRow, this.select).map((series) => ({ ...series, order: -2 }));
    return { ...scene, series: [...scene.series, ...onTop] };
  }
}
