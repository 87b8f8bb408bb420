import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { formatNumber } from '../../src/core/format.js';
import { paddedRange } from '../charts/axes.js';
import { dots, line, lineStyle, marks, type Mark } from '../charts/marks.js';
import type { Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { robustRange } from './heat.js';
import {
  axisOf,
  candidateLayers,
  LEADING,
  nearestIndex,
  other,
  queryDots,
  type Grid,
  type Layer,
  type Shown,
} from './shown.js';

/** A rival that strays further than this share of the chosen surface's range runs off the chart. */
const RIVAL_REACH = 0.75;

/** The leading candidates, and whatever is on the heat map. */
export function sectionLayers({ surface, layer }: Shown): Layer[] {
  const leading = candidateLayers(surface).slice(0, LEADING);
  return leading.some(({ grid }) => grid === layer.grid) ? leading : [...leading, layer];
}

function heights({ surface, cut }: Shown, grid: Grid): (number | null)[] {
  const width = surface.x.values.length;
  return surface[cut.along].values.map(
    (_, at) => grid[cut.along === 'x' ? cut.index * width + at : at * width + cut.index],
  );
}

/** Where a cut that leaves the slice meets it, if the slice is square to the cut. */
function sliceLine({ surface, cut }: Shown): AnnotationOptions[] {
  const places = new Set(surface.known.filter(({ onSlice }) => onSlice).map((row) => row[cut.along]));
  if (places.size !== 1) return [];
  const [value] = places;
  const { known, muted, background, font } = theme();
  const look = {
    color: muted,
    backgroundColor: background,
    padding: 2,
    font: { family: font, size: 11, weight: 400 },
  };
  const label = { ...look, display: true, content: 'slice', position: 'start' } as const;
  return [{ type: 'line', scaleID: 'x', value, borderColor: known, borderWidth: 1, label }];
}

/** The candidates along the cut, with the rows and queries that lie on it. */
export function crossSectionScene(shown: Shown): Scene {
  const { surface, layer, cut } = shown;
  const across = other(cut.along);
  const onCut = (points: Shown['surface']['asked']): Mark[] =>
    points
      .filter((point) => nearestIndex(surface[across], point[across]) === cut.index)
      .flatMap(({ row, value, ...at }) =>
        value === null ? [] : [{ x: at[cut.along], y: value, tip: `row ${row}: ${formatNumber(value, 4)}` }],
      );
  const [known, asked] = [onCut(surface.known), onCut(surface.asked)];
  const layers = sectionLayers(shown);
  const lines = layers.map(({ name, grid, style }) => {
    const { colour, dash } = lineStyle(style);
    const chosen = grid === layer.grid;
    const data = marks(surface[cut.along].values, heights(shown, grid));
    const drawn = line(name, data, { colour: chosen ? colour : alpha(colour, 0.7), dash });
    return { ...drawn, borderWidth: chosen ? 2.25 : 1.25, cubicInterpolationMode: 'monotone' as const };
  });
  // The range holds the whole chosen surface, so that the axis keeps steady while the cut moves.
  const [low, high] = robustRange(layer.grid);
  const reach = RIVAL_REACH * (high - low) || Infinity;
  const rivals = robustRange(layers.flatMap(({ grid }) => heights(shown, grid))).map((value) =>
    Math.max(low - reach, Math.min(high + reach, value)),
  );
  const range = paddedRange([low, high, ...rivals, ...[...known, ...asked].map(({ y }) => y)], 0.08);
  return {
    x: axisOf(surface[cut.along]),
    y: { title: surface.target, range },
    series: [
      ...lines,
      { ...dots('known rows', known), order: -0.5, clip: 6 },
      { ...queryDots(asked), clip: 6 },
    ],
    annotations: sliceLine(shown),
  };
}
