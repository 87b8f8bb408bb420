import { pick } from '../../core/linalg/vector.js';
import { coordinate, type Points } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import type { Feature, Study } from '../study/study.js';
import type { Verdict } from '../verdicts/verdict.js';

/** Points as the panel draws them. Rows count from 1. */
export interface Cloud {
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly rows: readonly number[];
}

export function cloud(xs: Float64Array, ys: Float64Array, rows: Int32Array, drawn: readonly number[]): Cloud {
  return { x: [...pick(xs, drawn)], y: [...pick(ys, drawn)], rows: drawn.map((index) => rows[index] + 1) };
}

/** The panel names features, since an edit can renumber them. */
export function featureNamed(study: Study, name: string): Feature {
  const feature = study.features.find((candidate) => candidate.name === name);
  if (!feature) throw new Refusal(`"${name}" is no longer a feature.`);
  return feature;
}

/** Each point's place on a feature's axis. A category gives the index of its level, and -1 for an unseen one. */
export function positions(points: Points, { kind, dim, levels }: Feature): Float64Array {
  if (kind !== 'category') return coordinate(points, dim);
  return coordinate(points, dim).map((first, index) => {
    const start = index * points.dims + dim;
    return Number.isNaN(first) ? NaN : points.values.subarray(start, start + levels.length).indexOf(1);
  });
}

/** The index of the query on a row, which counts from 1; -1 when that row is no query. */
export function queryAt(study: Study, row: number | undefined): number {
  return row === undefined ? -1 : study.queries.rows.indexOf(row - 1);
}

/** Orders verdicts: the unjudged, then the unusual, then the farthest. */
export function worstFirst(a: Verdict, b: Verdict): number {
  const rank = ({ regime, unusual }: Verdict): number => (regime === null ? 2 : Number(unusual));
  return rank(b) - rank(a) || (b.distance ?? 0) - (a.distance ?? 0);
}

/** Works a value out once for each version of a study. */
export function perStudy<Value>(work: (study: Study) => Value): (study: Study) => Value {
  const values = new WeakMap<Study, Value>();
  return (study) => {
    if (!values.has(study)) values.set(study, work(study));
    return values.get(study) as Value;
  };
}
