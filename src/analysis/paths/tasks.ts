import { Journey } from '../../core/paths/journey.js';
import type { PathKind } from '../../core/paths/kinds.js';
import { VectorSpace } from '../../core/paths/space.js';
import { namedRow, type LabelledVectors } from './naming.js';
import { projectionsOf } from './projections.js';
import type { CheckedPath, PathComparison, VectorSurvey } from './results.js';
import { stepsOf } from './steps.js';
import { degrees, surveyOf } from './survey.js';
import { judgePath, pathNotes, refusalOf, type NameRow } from './verdict.js';

export interface CompareInput {
  readonly vectors: LabelledVectors;
  /** Indices of points. */
  readonly ends: readonly [number, number];
  readonly kinds: readonly PathKind[];
  readonly steps: number;
  /** Whether it is to be drawn: then it has projections, and the quick kinds are reported early. */
  readonly drawn: boolean;
}

export interface CompareUpdate {
  readonly share: number;
  readonly partial?: PathComparison;
}

function describe(vectors: LabelledVectors, space: VectorSpace): VectorSurvey {
  return { vectors: vectors.summary, norms: space.normRange, survey: surveyOf(space) };
}

export function survey(vectors: LabelledVectors): VectorSurvey {
  return describe(vectors, new VectorSpace(vectors.points));
}

export function compare(
  { vectors, ends, kinds, steps, drawn }: CompareInput,
  report: (update: CompareUpdate) => void,
): PathComparison {
  const space = new VectorSpace(vectors.points);
  const distinctEnds = [space.indexOf(ends[0]), space.indexOf(ends[1])] as const;
  const journey = new Journey(space, distinctEnds, (share) => report({ share: 0.3 + 0.6 * share }));
  const named = ends.map((end) => namedRow(vectors, end));
  // Of equal rows, the one that the user asked about lends its name.
  const name: NameRow = (row) => named[distinctEnds.indexOf(row)] ?? namedRow(vectors, space.firstRows[row]);
  const table = describe(vectors, space);

  const comparison = (wanted: readonly PathKind[]): PathComparison => {
    // Every path is found before any is judged, so that each verdict can recommend any other.
    const found = wanted.map((kind) => ({ kind, path: journey.path(kind) }));
    const paths = found.flatMap(({ kind, path }): CheckedPath[] => {
      if (!path) return [];
      const verdict = judgePath(journey, kind, path, name);
      const route = kind === 'geodesic' ? { route: journey.route.rows.map(name) } : {};
      const notes = pathNotes(journey, kind, named);
      return [{ kind, verdict, notes, ...route, steps: stepsOf(journey, kind, path, steps, name) }];
    });
    return {
      ...table,
      from: named[0],
      to: named[1],
      angle: journey.plane ? degrees(journey.plane.angle) : null,
      paths,
      refused: found.flatMap(({ kind, path }) =>
        path ? [] : [{ kind, reason: refusalOf(journey, kind, named) }],
      ),
      ...(drawn && { projections: projectionsOf(vectors, journey, paths) }),
    };
  };

  report({ share: 0.2 });
  if (drawn && !journey.quickToRoute) {
    report({ share: 0.3, partial: comparison(kinds.filter((kind) => kind !== 'geodesic')) });
  }
  return comparison(kinds);
}
