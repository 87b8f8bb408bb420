import type { FitContext, Model, Sample } from '../../method.js';
import { allFillers } from './between.js';
import { allFamilies, findPatterns } from './forecasters.js';
import { seriesModel } from './model.js';
import { toRows } from './rows.js';

export function autoSeries(sample: Sample, context: FitContext): Model {
  const rows = toRows(sample);
  const stated = context.period !== undefined;
  const found = findPatterns(rows, context.period);
  const seasonal = found.filter(({ cycles }) => cycles.length > 0);
  const patterns = [...(stated ? [] : [{ logarithmic: false, cycles: [] }]), ...seasonal];
  const plan = { families: allFamilies(rows, found, stated), fillers: allFillers(rows.x.length), patterns };
  return seriesModel(rows, plan, context);
}
