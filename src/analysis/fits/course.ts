import { evaluate } from '../../core/formula/evaluate.js';
import { parseFormula } from '../../core/formula/parse.js';
import { joinPoints, type Points } from '../../core/points.js';
import type { Study } from '../study/study.js';
import type { Reference } from '../verdicts/prepare.js';
import { referenceIn, subspaceOf } from '../verdicts/subspace.js';
import type { Verdict, Verdicts } from '../verdicts/verdict.js';
import { chooseEdges, type Edge } from './edges.js';
import { fitData, type FitData } from './fit-data.js';
import { isBeyond, roundingOf } from './outcomes.js';
import { askedAt, checkedLevel, verdictList, type PredictOptions } from './predict.js';
import { rayFrom, type Ray } from './rays.js';
import type { MethodScore } from './results.js';

/** What every method of one comparison is put through. */
export interface Course {
  readonly data: FitData;
  readonly reference: Reference;
  readonly level: number;
  /** An error this small is rounding error, and no ratio can rest on it. */
  readonly rounding: number;
  readonly verdicts: readonly Verdict[];
  /** One for each query; NaN where it is not known. */
  readonly truths: Float64Array;
  readonly basis: MethodScore['basis'];
  readonly edges: readonly Edge[];
  readonly rays: readonly Ray[];
  /** The queries, then each ray. */
  readonly points: Points;
  /** The queries before any missing feature was filled in. */
  readonly written: Points;
}

export function layCourse(study: Study, verdicts: Verdicts, { level, truth }: PredictOptions): Course {
  const data = fitData(study, { truth });
  const { points: written, targets } = study.queries;
  const queries = askedAt(study, verdicts);
  const edges = chooseEdges(data.sample, queries);
  const rays = edges.map((edge) => rayFrom(edge, data.sample.points, queries));
  const truths = truth === undefined ? targets : evaluate(parseFormula(truth, data.names), written);
  const list = verdictList(verdicts);
  const measured = list.some((verdict, index) => isBeyond(verdict) && Number.isFinite(truths[index]));
  const byFormula = truth !== undefined && (measured || rays.length > 0);
  return {
    data,
    reference: referenceIn(study, subspaceOf(study, '')),
    level: checkedLevel(level),
    rounding: roundingOf(data.sample.targets),
    verdicts: list,
    truths,
    basis: byFormula ? 'formula' : measured ? 'targets' : 'backtests',
    edges,
    rays,
    points: joinPoints([queries, ...rays.map(({ points }) => points)]),
    written,
  };
}
