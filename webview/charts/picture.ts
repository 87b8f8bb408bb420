import { post } from '../shell/host.js';
import type { Series } from './marks.js';
import type { Plot } from './plot.js';
import { drawPoint } from 'chart.js/helpers';
import { theme } from './theme.js';

/** Device pixels per CSS pixel: sharp enough for a slide or a paper. */
const DENSITY = 3;
const MARGIN = 14;
const LINE_HEIGHT = 20;
const SWATCH_WIDTH = 28;

function drawSwatch(context: CanvasRenderingContext2D, series: Series, x: number, y: number): void {
  context.save();
  context.strokeStyle = series.borderColor as string;
  context.fillStyle = series.backgroundColor as string;
  if (series.showLine === false) {
    const pointStyle = series.pointStyle as 'circle';
    drawPoint(context, { pointStyle, radius: 4, borderWidth: 0, rotation: 0 }, x + 14, y);
  } else {
    context.lineWidth = 2;
    context.setLineDash((series.borderDash as number[] | undefined) ?? []);
    context.stroke(new Path2D(`M${x} ${y}h22`));
  }
  context.restore();
}

/** Saves plots, one under another, as a PNG with a title and a legend of their labelled series. `caption` is one line. */
export function savePng(name: string, title: string, plots: readonly Plot[], caption = ''): void {
  const { text, muted, background, font } = theme();
  const charts = plots.map(({ chart }) => chart);
  const width = Math.max(...charts.map((chart) => chart.width));
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;

  const labelled = charts
    .flatMap(({ data }) => data.datasets)
    .filter((series) => series.label && series.data.length > 0);
  context.font = `12px ${font}`;
  let [x, y] = [0, 1.5 * LINE_HEIGHT];
  const keys = [...new Map(labelled.map((series) => [series.label ?? '', series]))].map(([label, series]) => {
    const room = SWATCH_WIDTH + context.measureText(label).width + MARGIN;
    if (x > 0 && x + room > width) [x, y] = [0, y + LINE_HEIGHT];
    x += room;
    return { label, series, x: x - room, y };
  });
  let top = y + LINE_HEIGHT * (caption ? 2 : 1);

  canvas.width = (width + 2 * MARGIN) * DENSITY;
  canvas.height = charts.reduce((sum, chart) => sum + chart.height, top + 2 * MARGIN) * DENSITY;
  context.fillStyle = background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(DENSITY, DENSITY);
  context.translate(MARGIN, MARGIN);
  Object.assign(context, { fillStyle: text, textBaseline: 'middle', font: `600 14px ${font}` });
  context.fillText(title, 0, LINE_HEIGHT / 3, width);
  context.font = `12px ${font}`;
  for (const key of keys) {
    drawSwatch(context, key.series, key.x, key.y);
    context.fillText(key.label, key.x + SWATCH_WIDTH, key.y);
  }
  context.fillStyle = muted;
  context.fillText(caption, 0, y + LINE_HEIGHT, width);
  for (const chart of charts) {
    const setDensity = (density: number): void => {
      chart.options.devicePixelRatio = density;
      chart.resize();
      chart.draw();
    };
    setDensity(DENSITY);
    context.drawImage(chart.canvas, 0, top, chart.width, chart.height);
    setDensity(devicePixelRatio);
    top += chart.height;
  }
  post({ type: 'save', name, content: canvas.toDataURL().split(',')[1], encoding: 'base64' });
}
