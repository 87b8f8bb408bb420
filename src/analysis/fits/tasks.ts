import type { Points } from '../../core/points.js';
import type { FitData } from './fit-data.js';
import { modelOf } from './models.js';
import type { Values } from './results.js';

export { estimateNoise as noise } from './noise.js';
export { backtest } from './backtest.js';

/** Smaller steps of progress are not worth a message. */
const PROGRESS_STEP = 0.02;

export function values(
  { spec, data, points, level }: { spec: string; data: FitData; points: Points; level: number },
  report: (share: number) => void,
): Values {
  let reported = 0;
  const model = modelOf(spec, data, (share) => {
    if (share - reported >= PROGRESS_STEP) report((reported = share));
  });
  const coverage = model.coverage?.(level);
  return {
    ...model.predict(points, level),
    notes: model.notes,
    coverage: Number.isFinite(coverage) ? coverage : undefined,
  };
}
