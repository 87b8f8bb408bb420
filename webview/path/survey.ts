import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import type { Axis } from '../charts/axes.js';
import { key, legend, lineKey } from '../charts/legend.js';
import { line, lineStyle, type Mark, type Series } from '../charts/marks.js';
import { Plot } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { fill, h, notice, section } from '../ui/dom.js';
import type { Paths } from './shown.js';

type Distribution = NonNullable<Paths['survey']>['angle'];

const COSINE_STYLE = 2;

/** The outline of a histogram. */
function outline({ binWidth, counts }: Distribution): Mark[] {
  return counts.flatMap((y, bin) => [bin, bin + 1].map((edge) => ({ x: edge * binWidth, y })));
}

function histogram(label: string, distribution: Distribution): Series {
  const { known } = theme();
  const edge = line(label, outline(distribution), { colour: known, dash: [] });
  return { ...edge, borderWidth: 0, fill: 'origin', backgroundColor: alpha(known, 0.45), order: 1 };
}

function countAxis(...distributions: Distribution[]): Axis {
  return { title: 'pairs', range: [0, 1.08 * Math.max(...distributions.flatMap(({ counts }) => counts))] };
}

function thisPair(value: number | null): AnnotationOptions[] {
  const borderColor = lineStyle(0).colour;
  return value === null ? [] : [{ type: 'line', xMin: value, xMax: value, borderColor, borderWidth: 1.75 }];
}

/** What lerp does across the whole table, with the chosen pair marked. */
export class SurveySection {
  readonly element: HTMLElement;
  private readonly verdict = h('div');
  private readonly angles: Plot;
  private readonly midpoints: Plot;

  constructor(closed: AbortSignal) {
    this.angles = new Plot({ label: 'Angles between pairs of rows', size: 'short', closed });
    this.midpoints = new Plot({ label: "Norms of lerp's midpoints", size: 'short', closed });
    this.element = section(
      'Is lerp safe in this space?',
      [],
      this.verdict,
      h('div', { class: 'columns' }, this.angles.element, this.midpoints.element),
      legend(key('pairs', 'pairs of rows'), lineKey(COSINE_STYLE, 'their cos(θ/2)'), lineKey(0, 'this pair')),
    );
  }

  show({ survey, angle, paths }: Paths): void {
    this.element.hidden = !survey;
    if (!survey) return;
    fill(this.verdict, notice(survey.lerpKeepsNorm ? 'info' : 'warning', survey.text));
    const ticks = new Map([0, 45, 90, 135, 180].map((degrees) => [degrees, `${degrees}°`]));
    this.angles.draw(() => ({
      x: { title: 'angle θ', range: [0, 180], ticks },
      y: countAxis(survey.angle),
      series: [histogram('pairs', survey.angle)],
      annotations: thisPair(angle),
    }));
    const norms = paths.find(({ kind }) => kind === 'lerp')?.steps.map(({ norm }) => norm) ?? [];
    const kept = (2 * norms[norms.length >> 1]) / (norms[0] + norms[norms.length - 1]);
    this.midpoints.draw(() => ({
      x: { title: 'share of the norm kept at the midpoint', range: [0, 1] },
      y: countAxis(survey.midpointNorm, survey.cosHalfAngle),
      series: [
        histogram('pairs', survey.midpointNorm),
        line('cos(θ/2)', outline(survey.cosHalfAngle), lineStyle(COSINE_STYLE)),
      ],
      annotations: thisPair(angle === null ? null : kept),
    }));
  }
}
