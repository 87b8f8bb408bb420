// What the Path view asks.
import { maxIndex } from 'd3-array';
import { distance } from '../../core/linalg/vector.js';
import { PATH_KINDS } from '../../core/paths/kinds.js';
import { pointAt } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import type { Table } from '../../data/table.js';
import type { ViewContext } from '../views/context.js';
import { checkPath, hullIsQuick, withRegimes, type PathRequest } from './check.js';
import type { VectorOptions } from './columns.js';
import { pathCsv } from './export.js';
import type { NamedRow, PathComparison, PathEnd } from './results.js';
import { Vectors } from './vectors.js';

/** Steps for the slider: one for each 0.01 of t, or fewer where each costs a long search. */
const STEPS = { fine: 101, coarse: 41, fineUpTo: 2e6 };
const SUGGESTIONS = 20;

/** Its steps have no coordinates, which would outweigh all else. */
export interface PathView extends Required<PathComparison> {
  /** Whether the steps have been put to the hull test. */
  readonly judged: boolean;
}

const lastRead = new WeakMap<Table, { key: string; vectors: Vectors }>();

/** A study's settings also choose the vectors, when the panel's file holds that study's known rows. */
function optionsOf(context: ViewContext<never>): VectorOptions {
  try {
    const { known, options } = context.study();
    return known.source.table === context.source.table ? options : {};
  } catch (error) {
    if (error instanceof Refusal) return {};
    throw error;
  }
}

function vectorsOf(context: ViewContext<never>): Vectors {
  const { source } = context;
  const options = optionsOf(context);
  const key = JSON.stringify(options);
  const last = lastRead.get(source.table);
  const vectors = last?.key === key ? last.vectors : new Vectors(source, options);
  lastRead.set(source.table, { key, vectors });
  return vectors;
}

/** Without a second end, the row farthest from the first shows most of what can go wrong. */
function farthestFrom({ labelled: { points } }: Vectors, from: number): number {
  const start = pointAt(points, from);
  return maxIndex(Array.from({ length: points.count }, (_, row) => distance(start, pointAt(points, row))));
}

function drawn(comparison: PathComparison, judged: boolean): PathView {
  const paths = comparison.paths.map((path) => ({
    ...path,
    steps: path.steps.map((step) => ({ ...step, point: [] })),
  }));
  return { projections: [], ...comparison, paths, judged };
}

/** Every kind of path between two rows. The quick kinds are published first, and regimes come last. */
export async function paths(
  context: ViewContext<PathView>,
  params: { readonly from?: PathEnd; readonly to?: PathEnd; readonly hull?: boolean },
): Promise<PathView> {
  const { job } = context;
  const vectors = vectorsOf(context);
  const { count, dims } = vectors.labelled.points;
  const from = params.from === undefined ? 0 : vectors.find(params.from);
  const to = params.to === undefined ? farthestFrom(vectors, from) : vectors.find(params.to);
  const steps = count * dims <= STEPS.fineUpTo ? STEPS.fine : STEPS.coarse;
  const comparison = await job.engine.run(
    'paths.compare',
    { vectors: vectors.labelled, ends: [from, to], kinds: PATH_KINDS, steps, drawn: true },
    {
      signal: job.signal,
      onUpdate({ share, partial }) {
        job.onProgress?.(share);
        if (partial) context.publish(drawn(partial, false));
      },
    },
  );
  if (!(params.hull ?? hullIsQuick(vectors))) return drawn(comparison, false);
  context.publish(drawn(comparison, false));
  return drawn({ ...comparison, paths: await withRegimes(vectors, comparison.paths, job) }, true);
}

/** Rows to offer while a label is being typed. */
export async function pathLabels(
  context: ViewContext<NamedRow[]>,
  { text }: { readonly text: string },
): Promise<NamedRow[]> {
  return vectorsOf(context).search(text, SUGGESTIONS);
}

/** One path with its coordinates, as the command line would write it. */
export async function pathFile(
  context: ViewContext<string>,
  { format, ...request }: PathRequest & { readonly format: 'csv' | 'json' },
): Promise<string> {
  const vectors = vectorsOf(context);
  const check = await checkPath(vectors, request, context.job);
  return format === 'csv' ? pathCsv(check, vectors.labelled.columns) : `${JSON.stringify(check, null, 2)}\n`;
}
