import type { Points } from '../../core/points.js';
import type { Source } from '../../data/table.js';
import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Explanation, Verdicts } from '../verdicts/verdict.js';

/** What the host of a panel, the editor or a report, offers to the code that answers a view. */
export interface ViewContext<Result> {
  /** The file that the panel was opened on. */
  readonly source: Source;
  /** Throws a `Refusal` when the file is not a study. */
  study(): Study;
  verdicts(): Promise<Verdicts>;
  /** The verdicts of any points, in the study's coded dimensions. */
  judge(points: Points): Promise<Verdicts>;
  explain(query: number): Promise<Explanation>;
  readonly job: Job;
  /** Shows a result that is still filling in. */
  publish(partial: Result): void;
}
