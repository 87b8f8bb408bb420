import type { Points } from '../../core/points.js';
import type { FitData } from './fit-data.js';
import { allowForGaps } from './incomplete.js';
import { modelOf } from './models.js';
import type { Values } from './results.js';

export { estimateNoise as noise } from './noise.js';
export { backtest } from './backtest.js';

/** Smaller steps of progress are not worth a message. */
const PROGRESS_STEP = 0.02;

export interface ValuesInput {
  readonly spec: string;
  readonly data: FitData;
  readonly points: Points;
  /** The first of the points as the user wrote them, with NaN for each feature that had to be filled in. */
  readonly written?: Points;
  readonly level: number;
}

export function values(
  { spec, data, points, written, level }: ValuesInput,
  report: (share: number) => void,
): Values {
  let reported = 0;
  const model = modelOf(spec, data, (share) => {
    if (share - reported >= PROGRESS_STEP) report((reported = share));
  });
  const prediction = model.predict(points, level);
  const coverage = model.coverage?.(level);
  return {
    ...(written ? allowForGaps(prediction, model, data, written, level) : prediction),
    notes: model.notes,
    coverage: Number.isFinite(coverage) ? coverage : undefined,
  };
}
