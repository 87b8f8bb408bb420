import { toCsv } from '../../data/csv-writer.js';
import type { Distribution, PathCheck, VectorSurvey } from './results.js';

const MEASURES = 't norm density step_length regime flags nearest_row nearest_label nearest_distance'.split(
  ' ',
);

/** One line for each step: its measures, and then its coordinates under the names of their `columns`. */
export function pathCsv({ steps }: PathCheck, columns: readonly string[]): string {
  const taken = new Set(columns);
  const header = MEASURES.map((name) => (taken.has(name) ? `path_${name}` : name));
  const rows = steps.map(({ t, norm, density, stepLength, regime, flags, nearest: [nearest], point }) => [
    ...[t, norm, density, stepLength, regime, flags.join(' ')],
    ...[nearest.row, nearest.label, nearest.distance],
    ...point,
  ]);
  return toCsv([...header, ...columns], rows);
}

/** The survey's histograms, one line for each bin. */
export function surveyCsv({ survey }: VectorSurvey): string {
  const distributions: Record<string, Distribution> = survey
    ? { angle: survey.angle, midpoint_norm: survey.midpointNorm, cos_half_angle: survey.cosHalfAngle }
    : {};
  const rows = Object.entries(distributions).flatMap(([name, { binWidth, counts }]) =>
    counts.map((count, bin) => [name, bin * binWidth, (bin + 1) * binWidth, count]),
  );
  return toCsv(['quantity', 'from', 'to', 'pairs'], rows);
}
