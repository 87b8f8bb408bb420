import { listed } from '../../src/core/format.js';
import type { Range } from '../charts/axes.js';
import { legend } from '../charts/legend.js';
import { savePng } from '../charts/picture.js';
import { Plot, type Zoom } from '../charts/plot.js';
import { Feed } from '../shell/feed.js';
import { live } from '../shell/host.js';
import { savedState } from '../shell/state.js';
import type { Panel } from '../shell/view.js';
import { button, pngButton } from '../ui/controls.js';
import { emptyState, fill, h, note, notice, toolbar } from '../ui/dom.js';
import { exportName, saveCsv } from '../ui/export.js';
import { StudyView } from '../ui/study-view.js';
import { featureAxis, regimeKeys, setUpButton, type Overview } from '../ui/study.js';
import { answersAtQuery, curveTable } from './answers.js';
import { CutoffHandle } from './cutoff.js';
import { DivergenceChart } from './divergence.js';
import type { Figure, Slice } from './figure.js';
import { Lineup } from './lineup.js';
import { MethodBar } from './method-bar.js';
import { escapes, fitsScene, targetRange } from './scene.js';
import { ScoreTable } from './scores.js';
import {
  bandSelect,
  featureSelect,
  figureKeys,
  pictureWords,
  queryStepper,
  sliceRemarks,
  type Bands,
} from './slice-bar.js';
import { Viewpoint } from './viewpoint.js';

/** Curves are asked for again once a zoom has rested this many milliseconds. */
const ZOOM_REST = 150;

/** The chosen methods, drawn through and past the data. */
export class FitsView extends StudyView {
  private readonly state = savedState<{ bands?: Bands; scoring?: boolean }>('fits', {});
  private readonly viewpoint = new Viewpoint(this.panel);
  private readonly lineup: Lineup = new Lineup({
    onChoose: () => {
      this.methods.show();
      this.update();
    },
    onAnswer: () => this.drawSoon(),
    onProgress: () => this.methods.showProgress(),
  });
  private readonly slices = new Feed('slice', () => this.update(), { workOf: () => 'judging' });
  private readonly noise = new Feed('noise', () => this.drawSoon());
  private readonly methods = new MethodBar(this.lineup);
  private readonly controls = h('span', { class: 'contents' });
  private readonly keys = legend();
  private readonly remarks = h('div');
  private readonly plot: Plot;
  private readonly handle: CutoffHandle;
  private readonly divergence: DivergenceChart;
  private readonly scores: ScoreTable;
  private figure?: Figure;
  private heldRange?: Range;
  private controlsShown?: string;
  private zoomTimer?: number;

  constructor(panel: Panel) {
    super(panel);
    const { closed, name } = panel;
    const label = 'The fitted curves over the known rows and the queries';
    this.plot = new Plot({
      label,
      size: 'tall',
      closed,
      zoomable: true,
      onZoom: (zoom) => this.zoomed(zoom),
    });
    this.handle = new CutoffHandle(this.plot.chart, (cutoff) => {
      this.turn({ cutoff });
      this.update();
    });
    if (live) this.plot.element.append(this.handle.element);
    this.divergence = new DivergenceChart(this.plot, closed);
    this.scores = new ScoreTable(name, () => this.choose({ scoring: true }));
    const exports = h(
      'span',
      { class: 'actions' },
      pngButton(() => this.savePicture()),
      button('CSV', () => this.figure && saveCsv(exportName(name, 'curves.csv'), curveTable(this.figure)), {
        kind: 'quiet',
        title: 'Save the curves as CSV',
      }),
    );
    fill(
      this.content,
      this.methods.element,
      toolbar(this.controls, exports),
      this.plot.element,
      this.keys,
      this.remarks,
      this.divergence.element,
      this.card.element,
      this.scores.element,
    );
    closed.addEventListener('abort', () => this.rest());
  }

  protected override obstacle({ target }: Overview): HTMLElement | undefined {
    const map = button('See the Map', () => this.panel.show({ tab: 'map' }));
    if (!target) {
      return emptyState(
        'Which column should be predicted?',
        'Curves need a target. Choose one, or leave it blank in the rows that you want to ask about.',
        setUpButton('Choose the target'),
        map,
      );
    }
    if (target.kind === 'text') {
      return emptyState(
        'Curves need a numeric target',
        `“${target.name}” holds text. The Map still shows where each query stands.`,
        map,
        setUpButton('Choose another target', 'link'),
      );
    }
    return undefined;
  }

  protected override start(overview: Overview): void {
    this.lineup.start(overview);
    this.methods.show(overview.methods);
  }

  protected override rest(): void {
    this.lineup.rest();
    this.slices.rest();
    this.noise.rest();
  }

  /** Asks for whatever the present choices need, and draws what there is. */
  protected override update(): void {
    if (!this.overview) return;
    const slice = this.slices.answer?.result;
    this.slices.want(this.viewpoint.sliceParams(this.overview, slice), this.version);
    if (slice && this.slices.answer?.version === this.version)
      this.lineup.fit(this.viewpoint.place(slice), this.version);
    this.drawSoon();
  }

  protected override draw(): void {
    const { overview, lineup, slices } = this;
    if (!overview) return;
    const slice = slices.answer?.result;
    const settled = !slices.busy && !lineup.shown.some(({ curves }) => curves.busy);
    const scoring = this.state.scoring ?? overview.quick;
    if (settled) this.noise.want({}, this.version);
    if (settled && scoring && !this.handle.dragging) lineup.scoreNext(this.version);
    this.methods.showProgress();
    this.scores.show(lineup.shown, overview.level, scoring, this.version);
    const awaited = lineup.shown.filter(({ curves }) => curves.busy).map(({ spec }) => spec);
    this.plot.element.ariaBusy = String(!settled);
    this.plot.element.dataset.status =
      awaited.length > 0 ? `Fitting ${listed(awaited)}…` : 'Finding the slice…';
    this.plot.element.hidden = slices.failure !== undefined;
    if (!slice) return fill(this.remarks, slices.failure && notice('error', slices.failure));

    const figure = (this.figure = this.compose(overview, slice));
    // An axis that moved under the pointer would make the drag hard to follow.
    const range = (this.heldRange = (this.handle.dragging && this.heldRange) || targetRange(figure));
    this.plot.zoom = this.viewpoint.on(slice).zoom;
    const inView = this.plot.zoom?.y ?? range;
    this.handle.show(figure.x, slice.extent, figure.cutoff);
    this.plot.draw(() => ({
      ...fitsScene(figure, inView, (row) => this.panel.select(row)),
      paint: () => this.handle.place(),
    }));
    this.divergence.show(figure, this.noise.answer?.result ?? undefined, !settled);
    this.showControls(overview, slice);
    this.card.show(figure.queryRow, this.verdicts.get(figure.queryRow ?? 0));
    fill(this.card.extra, ...answersAtQuery(figure));
    fill(this.keys, ...figureKeys(figure, overview.level), ...regimeKeys(this.list));
    const remarks = [
      ...sliceRemarks(figure, this.list),
      escapes(figure, inView),
      ...figure.fits.map(({ fan }) => fan?.problem),
    ];
    const failures = lineup.shown.flatMap(({ spec, curves, fans, choice }) => {
      const failure = curves.failure ?? (choice.fan && fans.failure);
      return failure ? notice('warning', h('b', {}, spec), ` is not drawn. ${failure}`) : [];
    });
    const noNoise = this.noise.failure && `The noise could not be estimated. ${this.noise.failure}`;
    fill(this.remarks, note([...remarks, noNoise].filter(Boolean).join(' ')), ...failures);
  }

  private choose(change: typeof this.state): void {
    Object.assign(this.state, change);
    this.drawSoon();
  }

  private turn(change: Parameters<Viewpoint['change']>[1]): void {
    if (this.figure) this.viewpoint.change(this.figure.slice, change);
  }

  private zoomed(zoom: Zoom | undefined): void {
    this.turn({ zoom });
    clearTimeout(this.zoomTimer);
    this.zoomTimer = window.setTimeout(() => this.update(), zoom ? ZOOM_REST : 0);
    if (zoom) this.divergence.follow(zoom.x);
  }

  /** The methods that have a band or may yet bring one, and whose is drawn: the chosen one's while it is on, or else the first. */
  private bands(slice: Slice): { entries: Lineup['entries']; chosen: Bands } {
    const entries = this.lineup.shown.filter(
      ({ curves }) => (curves.answer ? curves.answer.result.lower : curves.busy) && !slice.offSubspace,
    );
    const { bands } = this.state;
    const stands = typeof bands === 'string' || entries.some(({ choice }) => choice.style === bands);
    return { entries, chosen: (stands ? bands : entries[0]?.choice.style) ?? 'none' };
  }

  private compose(overview: Overview, slice: Slice): Figure {
    const place = this.viewpoint.place(slice);
    const { chosen } = this.bands(slice);
    const fits = this.lineup.shown.flatMap((entry) => {
      const fit = entry.fitAt(place, this.version);
      return fit ? { ...fit, banded: !slice.offSubspace && (chosen === 'all' || chosen === fit.style) } : [];
    });
    const { queryRow = 0 } = this.panel;
    const isQuery = this.verdicts.has(queryRow) || slice.queries.rows.includes(queryRow);
    return {
      slice,
      x: {
        ...featureAxis(overview, slice.feature),
        range: this.viewpoint.rangeInView(slice),
      },
      y: { title: overview.target?.name ?? '', kind: overview.target?.kind === 'date' ? 'date' : 'number' },
      fits,
      cutoff: place.cutoff,
      verdicts: this.verdicts,
      queryRow: isQuery ? queryRow : place.queryRow,
    };
  }

  /** Only when they would differ, since replacing a control would close its open list. */
  private showControls(overview: Overview, slice: Slice): void {
    const { entries, chosen } = this.bands(slice);
    const shown = JSON.stringify([
      this.version,
      slice.feature,
      slice.through,
      entries.map(({ spec }) => spec),
      chosen,
    ]);
    if (shown === this.controlsShown) return;
    this.controlsShown = shown;
    fill(
      this.controls,
      featureSelect(overview, slice, (feature) => {
        this.viewpoint.pick(feature);
        this.update();
      }),
      queryStepper(slice, (row) => this.panel.select(row)),
      bandSelect(entries, overview.level, chosen, (bands) => this.choose({ bands })),
    );
  }

  private savePicture(): void {
    if (!this.figure || !this.overview) return;
    const { title, caption } = pictureWords(this.figure, this.overview.level);
    const plots = this.divergence.element.hidden ? [this.plot] : [this.plot, this.divergence.plot];
    savePng(exportName(this.panel.name, 'fits.png'), title, plots, caption);
  }
}
