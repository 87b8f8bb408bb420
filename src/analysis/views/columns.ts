import { extent } from 'd3-array';
import { correlationSize } from '../../core/linalg/vector.js';
import { coordinate } from '../../core/points.js';
import type { Feature } from '../study/study.js';
import { perStudy } from './features.js';

/** The known rows' least and greatest value in each dimension. */
export const knownExtents = perStudy(({ known: { points } }) =>
  Array.from({ length: points.dims }, (_, dim) => {
    const [low = 0, high = 0] = extent(coordinate(points, dim));
    return [low, high] as const;
  }),
);

/**
 * The features in which the known rows vary, numbers before categories, and then by how closely the
 * target follows them. When none varies, the first stands in.
 */
export const varyingFeatures = perStudy((study): readonly Feature[] => {
  const { points, targets } = study.known;
  const varying = study.features
    .filter(({ dim }) => knownExtents(study)[dim][0] < knownExtents(study)[dim][1])
    .map((feature) => ({
      feature,
      strength: feature.kind === 'category' ? -1 : correlationSize(coordinate(points, feature.dim), targets),
    }))
    .sort((a, b) => b.strength - a.strength);
  return varying.length > 0 ? varying.map(({ feature }) => feature) : study.features.slice(0, 1);
});
