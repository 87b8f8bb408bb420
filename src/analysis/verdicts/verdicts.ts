import { percentile } from '../../core/geometry/baseline.js';
import { FlatView } from '../../core/geometry/flat.js';
import {
  AT,
  BIT,
  FINDINGS,
  flagsOf,
  regimeOf,
  STATUS,
  STATUSES,
  type Status,
} from '../../core/geometry/findings.js';
import { pick } from '../../core/linalg/vector.js';
import { createPoints, pointAt, type Points } from '../../core/points.js';
import type { Study } from '../study/study.js';
import type { Standard } from './judges.js';
import { gapsOf, type Gaps } from './subspace.js';
import { REGIMES, type Baseline, type Summary, type Verdict, type Verdicts } from './verdict.js';

const PROBLEMS: Partial<Record<Status, string>> = {
  empty: 'It has no value for any feature.',
  uncertified: 'It is so near a sliver of the hull that neither inside nor outside could be proved.',
  'too-far': 'It is more than 1e100 times the known range away, which is too far to measure.',
};

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

/** Reads verdicts out of findings, each only when it is asked for. */
export class FoundVerdicts implements Verdicts {
  readonly count: number;
  private summarized?: Summary;
  private placed?: Points;

  constructor(
    private readonly study: Study,
    readonly findings: Float64Array,
    private readonly standards: ReadonlyMap<Gaps, Standard>,
  ) {
    this.count = study.queries.points.count;
  }

  at(query: number): Verdict | undefined {
    const { findings, study } = this;
    const at = query * FINDINGS;
    const status = findings[at + AT.status];
    if (!status) return undefined;
    const row = study.queries.source.table.rowsBefore + study.queries.rows[query] + 1;
    const regime = regimeOf(status);
    if (regime === null)
      return unjudged(row, study.queries.unreadable.get(query) ?? PROBLEMS[STATUSES[status]]);
    const bits = findings[at + AT.flags];
    const { norms } = this.standard(bits & BIT.incomplete ? gapsOf(study, query) : '');
    const nearestDistance = findings[at + AT.nearestDistance];
    return {
      row,
      regime,
      flags: flagsOf(bits),
      unusual: (bits & BIT.unusual) !== 0,
      distance: findings[at + AT.distance],
      outsideHull: findings[at + AT.outsideHull],
      offSubspace: findings[at + AT.offSubspace],
      percentile: orNull(findings[at + AT.percentile]),
      nearestRow: study.known.rows[findings[at + AT.nearest]] + 1,
      nearestDistance,
      nearestPercentile: orNull(percentile(norms.nearest, nearestDistance)),
    };
  }

  get summary(): Summary {
    if (this.summarized) return this.summarized;
    const counts = new Int32Array(STATUSES.length);
    let unusual = 0;
    for (let at = 0; at < this.findings.length; at += FINDINGS) {
      counts[this.findings[at + AT.status]]++;
      if (this.findings[at + AT.flags] & BIT.unusual) unusual++;
    }
    const judged = Object.fromEntries(REGIMES.map((regime) => [regime, counts[STATUS[regime]]]));
    const unjudged = counts.subarray(STATUS.unreadable).reduce((sum, count) => sum + count);
    return (this.summarized = { ...judged, unjudged, unusual } as Summary);
  }

  get baseline(): Baseline {
    const { flat, norms } = this.standard('');
    return {
      rows: norms.heldOut,
      outsideShare: norms.hull.filter((distance) => distance > 0).length / (norms.hull.length || 1),
      rank: flat.rank,
      tooFewRows: norms.tooFewRows,
    };
  }

  get grounded(): Points {
    return (this.placed ??= this.ground());
  }

  private standard(gaps: Gaps): Standard {
    const standard = this.standards.get(gaps);
    if (!standard) throw new Error('A query was judged, so its judge must have been prepared.');
    return standard;
  }

  private ground(): Points {
    const { study, findings } = this;
    const grounded = createPoints(this.count, study.queries.points.dims);
    grounded.values.set(study.queries.points.values);
    const views = new Map<Gaps, FlatView>();
    for (let query = 0; query < this.count; query++) {
      const point = pointAt(grounded, query);
      const regime = regimeOf(findings[query * FINDINGS + AT.status]);
      const gaps = gapsOf(study, query);
      if (regime === 'hyperpolation') {
        const { flat, subspace } = this.standard(gaps);
        const view = views.get(gaps) ?? new FlatView(flat);
        views.set(gaps, view);
        view.place(pick(point, subspace.dims), 0);
        view.pointAt(view.coordinates).forEach((value, j) => (point[subspace.dims[j]] = value));
      }
      if (regime === null) point.fill(NaN);
      else if (gaps !== '') {
        const nearest = pointAt(study.known.points, findings[query * FINDINGS + AT.nearest]);
        point.set(point.map((value, j) => (Number.isNaN(value) ? nearest[j] : value)));
      }
    }
    return grounded;
  }
}

function unjudged(row: number, problem: string | undefined): Verdict {
  return {
    row,
    regime: null,
    problem,
    flags: [],
    unusual: false,
    distance: null,
    outsideHull: null,
    offSubspace: null,
    percentile: null,
    nearestRow: null,
    nearestDistance: null,
    nearestPercentile: null,
  };
}
