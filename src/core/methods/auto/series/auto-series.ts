import type { FitContext, Model, Sample } from '../../method.js';
import { allFillers } from './between.js';
import { candidates } from './candidates.js';
import { findPatterns } from './cycles.js';
import { seriesModel } from './model.js';
import { toRows } from './rows.js';

/** Between this many points, neighbours are so close that the logarithm matters only to a season. */
const DENSE = 1000;

export function autoSeries(sample: Sample, context: FitContext): Model {
  const rows = toRows(sample);
  const patterns = findPatterns(rows, context.period);
  const plan = {
    families: candidates(rows, patterns),
    fillers: allFillers(rows.x.length),
    patterns: patterns.filter(
      ({ logarithmic, cycles }) => !logarithmic || cycles.length > 0 || rows.x.length < DENSE,
    ),
  };
  return seriesModel(rows, plan, context);
}
