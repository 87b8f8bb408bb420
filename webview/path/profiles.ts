// Norm and density against t.
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { formatNumber } from '../../src/core/format.js';
import { paddedRange, type Axis } from '../charts/axes.js';
import { ring, type Series } from '../charts/marks.js';
import type { Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { pathLines, type Path, type Shown } from './shown.js';

type Measure = (step: Path['steps'][number]) => number;

const T_AXIS: Axis = { title: 't', range: [0, 1] };
const AXIS_PIXELS = 50;
/** Powers of ten. Density is drawn on a logarithmic axis, where a void begins at -1. */
const DENSITY = { floor: -3, void: -1 };

function curves({ all, path, step }: Shown, measure: Measure): Series[] {
  const marksOf = ({ steps }: Path): { x: number; y: number }[] =>
    steps.map((at) => ({ x: at.t, y: measure(at) }));
  const lines = all.paths.flatMap((each) => pathLines(each.kind, marksOf(each), path.kind));
  return [...lines, { ...ring([marksOf(path)[step]]), pointRadius: 5, pointHoverRadius: 5, clip: false }];
}

function zone(yMin: number | undefined, yMax: number, colour: string): AnnotationOptions {
  return {
    type: 'box',
    yMin,
    yMax,
    drawTime: 'beforeDatasetsDraw',
    backgroundColor: alpha(colour, 0.16),
    borderColor: alpha(colour, 0.35),
    borderWidth: 1,
  };
}

export function normScene(shown: Shown): Scene {
  const { paths, norms } = shown.all;
  const values = [norms.low, norms.high, ...paths.flatMap(({ steps }) => steps.map(({ norm }) => norm))];
  // Without a least height, rounding errors in a constant norm would fill the chart.
  const range = paddedRange([...values, 0.97 * norms.median, 1.03 * norms.median], 0.08);
  return {
    x: T_AXIS,
    y: { title: 'norm', range, width: AXIS_PIXELS },
    series: curves(shown, ({ norm }) => norm),
    annotations: [zone(norms.low, norms.high, theme().known)],
  };
}

export function densityScene(shown: Shown): Scene {
  const power: Measure = ({ density }) => Math.max(DENSITY.floor, Math.log10(density));
  const powers = shown.all.paths.flatMap(({ steps }) => steps.map(power));
  const ticks = new Map([-3, -2, -1, 0, 1, 2].map((tick) => [tick, formatNumber(10 ** tick)]));
  return {
    x: T_AXIS,
    y: {
      title: 'density',
      range: paddedRange([...powers, DENSITY.void - 0.3, 0.3], 0.08),
      ticks,
      width: AXIS_PIXELS,
    },
    series: curves(shown, power),
    annotations: [zone(undefined, DENSITY.void, theme().regimes.extrapolation)],
  };
}
