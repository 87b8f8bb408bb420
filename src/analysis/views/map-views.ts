import { polygonHull } from 'd3-polygon';
import { isOutsideHull } from '../../core/geometry/regime.js';
import { thin } from '../../core/thin.js';
import type { Study } from '../study/study.js';
import type { Baseline, Summary, Verdict, Verdicts } from '../verdicts/verdict.js';
import { verdictList } from '../fits/predict.js';
import { modelError, type ModelError } from '../verdicts/model-error.js';
import { describeBaseline } from '../verdicts/words.js';
import type { ViewContext } from './context.js';
import { cloud, featureNamed, positions, worstFirst, type Cloud } from './features.js';

/** More would take the editor too long to pass to the panel. */
const MAX_LISTED = 20_000;

/** In the file's order. Past the limit, the unjudged, the unusual and then the farthest are kept. */
function listQueries(verdicts: Verdicts): { index: number; verdict: Verdict }[] {
  const all = verdictList(verdicts).map((verdict, index) => ({ index, verdict }));
  if (all.length <= MAX_LISTED) return all;
  const worst = all.sort((a, b) => worstFirst(a.verdict, b.verdict)).slice(0, MAX_LISTED);
  return worst.sort((a, b) => a.index - b.index);
}

export interface QueryList {
  readonly summary: Summary;
  readonly baseline: Baseline;
  /** All of them, or the most unusual when there are too many to list. */
  readonly queries: readonly Verdict[];
  readonly count: number;
  /** What is ordinary for these known rows, in words. */
  readonly usual: string;
  readonly modelError?: ModelError;
}

/** The verdict of each query. */
export async function queries(context: ViewContext<QueryList>): Promise<QueryList> {
  const verdicts = await context.verdicts();
  const { summary, baseline, count } = verdicts;
  return {
    summary,
    baseline,
    count,
    usual: describeBaseline(baseline),
    modelError: modelError(context.study(), verdicts),
    queries: listQueries(verdicts).map(({ verdict }) => verdict),
  };
}

export interface Projection {
  readonly known: Cloud;
  /** The corners of all the known rows' hull in these two columns. */
  readonly outline: readonly (readonly [number, number])[];
  /** The listed queries that have both values. */
  readonly queries: Cloud;
  /** How many listed queries are outside the true hull and yet inside the outline. */
  readonly hidden: number;
}

type Corner = [number, number];

/** Whether a convex outline holds a point, edges included: whole-numbered columns put many points on them. */
function encloses(outline: readonly Corner[], [x, y]: Corner): boolean {
  return (
    outline.length > 2 &&
    outline.every(([fromX, fromY], at) => {
      const [toX, toY] = outline[(at + 1) % outline.length];
      return (toX - fromX) * (y - fromY) <= (toY - fromY) * (x - fromX);
    })
  );
}

/** Only points outside the hull of the `drawn` ones can be corners, which spares sorting them all. */
function outlineOf(xs: Float64Array, ys: Float64Array, drawn: readonly number[]): Corner[] {
  const hull = (points: Corner[]): Corner[] => polygonHull(points) ?? points;
  const inner = hull(drawn.map((index) => [xs[index], ys[index]]));
  const candidates = [...inner];
  xs.forEach((x, index) => encloses(inner, [x, ys[index]]) || candidates.push([x, ys[index]]));
  return hull(candidates);
}

/** A column's values on both sides. It is a feature, or the target beside a lone one. */
function columnOf(study: Study, name: string): { known: Float64Array; queries: Float64Array } {
  const { known, queries, target } = study;
  if (name === target?.name) return { known: known.targets, queries: queries.targets };
  const feature = featureNamed(study, name);
  return { known: positions(known.points, feature), queries: positions(queries.points, feature) };
}

/** The study as two of its columns show it. */
export async function projection(
  context: ViewContext<Projection>,
  params: { readonly x: string; readonly y: string },
): Promise<Projection> {
  const study = context.study();
  const [x, y] = [params.x, params.y].map((name) => columnOf(study, name));
  const placed = listQueries(await context.verdicts()).filter(({ index }) =>
    Number.isFinite(x.queries[index] + y.queries[index]),
  );
  const drawn = thin(x.known, y.known);
  const outline = outlineOf(x.known, y.known, drawn);
  const hidden = placed.filter(
    ({ index, verdict: { regime } }) =>
      isOutsideHull(regime) && encloses(outline, [x.queries[index], y.queries[index]]),
  );
  return {
    known: cloud(x.known, y.known, study.known.rows, drawn),
    queries: cloud(
      x.queries,
      y.queries,
      study.queries.rows,
      placed.map(({ index }) => index),
    ),
    outline,
    hidden: hidden.length,
  };
}
