// Runs wherever tasks run. Each thread remembers its latest fits, so a new query or slice costs no refit.
import { extent, sum } from 'd3-array';
import { createHash } from 'node:crypto';
import type { FitContext, Model } from '../../core/methods/method.js';
import { fitMethod } from '../../core/methods/spec.js';
import { coordinate, varyingDims } from '../../core/points.js';
import type { FitData } from './fit-data.js';
import { formatWithin } from './format-within.js';

const MAX_MODELS = 64;
const MAX_BYTES = 1e8;
/** From the least recently used to the most. */
const models = new Map<string, { model: Model; bytes: number }>();

function isOverfull(): boolean {
  return models.size > MAX_MODELS || sum(models.values(), ({ bytes }) => bytes) > MAX_BYTES;
}

/** Names the data by its content, since every message to a worker brings a new copy. */
export function fingerprint({ sample, ...rest }: FitData): string {
  const hash = createHash('sha1').update(JSON.stringify(rest));
  return hash.update(sample.points.values).update(sample.targets).digest('base64');
}

export function contextOf(data: FitData): FitContext {
  const { sample, ...stated } = data;
  const [dim] = varyingDims(sample.points);
  const [low = 0, high = 0] = extent(coordinate(sample.points, dim));
  return { ...stated, formatX: (x) => formatWithin(x, high - low, data.dates.includes(data.names[dim])) };
}

export function modelOf(spec: string, data: FitData, progress?: (share: number) => void): Model {
  const key = `${spec} ${fingerprint(data)}`;
  const model = models.get(key)?.model ?? fitMethod(spec, data.sample, { ...contextOf(data), progress });
  models.delete(key);
  // Most models hold a few copies of the rows.
  models.set(key, { model, bytes: (model.bytes ?? 0) + 8 * data.sample.points.values.byteLength });
  for (const oldest of models.keys()) if (oldest !== key && isOverfull()) models.delete(oldest);
  return model;
}
