// Runs wherever tasks run. Each thread remembers its latest fits, so a new query or slice costs no refit.
import { extent } from 'd3-array';
import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import { varyingDims } from '../../core/methods/apply.js';
import type { FitContext, Model } from '../../core/methods/method.js';
import { fitMethod } from '../../core/methods/spec.js';
import { coordinate } from '../../core/points.js';
import { formatPlace, type FitData } from './fit-data.js';

/** Models of large tables take tens of megabytes each, so fewer of them are kept. */
const LARGE_CELLS = 20_000;
const smallModels = new QuickLRU<string, Model>({ maxSize: 32 });
const largeModels = new QuickLRU<string, Model>({ maxSize: 2 });

/** Names the data by its content, since every message to a worker brings a new copy. */
export function fingerprint({ sample, ...rest }: FitData): string {
  const hash = createHash('sha1').update(JSON.stringify(rest));
  return hash.update(sample.points.values).update(sample.targets).digest('base64');
}

export function contextOf({ sample, dates, ...stated }: FitData): FitContext {
  const [dim] = varyingDims(sample.points);
  const [low = 0, high = 0] = extent(coordinate(sample.points, dim));
  return { ...stated, formatX: (x) => formatPlace(x, dates.includes(dim), high - low) };
}

export function modelOf(spec: string, data: FitData, progress?: (share: number) => void): Model {
  const models = data.sample.points.values.length > LARGE_CELLS ? largeModels : smallModels;
  const key = `${spec} ${fingerprint(data)}`;
  const model = models.get(key) ?? fitMethod(spec, data.sample, { ...contextOf(data), progress });
  models.set(key, model);
  return model;
}
