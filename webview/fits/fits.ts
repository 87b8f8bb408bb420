import { MAX_DRAWN } from '../../src/core/thin.js';
import { paddedRange, type Range } from '../charts/axes.js';
import { legend } from '../charts/legend.js';
import { savePng } from '../charts/picture.js';
import { Plot, type Zoom } from '../charts/plot.js';
import { Feed } from '../shell/feed.js';
import { live, recorded } from '../shell/host.js';
import { savedState } from '../shell/state.js';
import type { Panel } from '../shell/view.js';
import { button } from '../ui/controls.js';
import { emptyState, fill, h, note, notice, toolbar } from '../ui/dom.js';
import { exportName, saveCsv } from '../ui/export.js';
import { StudyView } from '../ui/study-view.js';
import { featureAxis, regimeKeys, setUpButton, type Overview } from '../ui/study.js';
import { answersAtQuery, curveTable } from './answers.js';
import { CutoffHandle } from './cutoff.js';
import { DivergenceChart } from './divergence.js';
import type { Figure, Fit, Slice } from './figure.js';
import { Lineup, type Place } from './lineup.js';
import { MethodBar } from './method-bar.js';
import { escapes, fitsScene, targetRange } from './scene.js';
import { ScoreTable } from './scores.js';
import {
  bandSelect,
  featureSelect,
  figureKeys,
  queryStepper,
  sliceRemarks,
  type Bands,
} from './slice-bar.js';

interface State {
  /** The feature that the user picked. Until then it follows the selected query. */
  feature?: string;
  bands?: Bands;
  scoring?: boolean;
  /** These belong to one feature, and lapse on another. */
  axis?: { readonly feature: string; readonly cutoff?: number; readonly zoom?: Zoom };
}

/** Curves are asked for again once a zoom has rested this many milliseconds. */
const ZOOM_REST = 150;

/** The chosen methods, drawn through and past the data. */
export class FitsView extends StudyView {
  private readonly state = savedState<State>('fits', {});
  private readonly lineup: Lineup = new Lineup({
    onChoose: () => (this.methods.show(), this.update()),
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
    this.handle = new CutoffHandle(this.plot.chart, (cutoff) => this.setAxis({ cutoff }));
    if (live) this.plot.element.append(this.handle.element);
    this.divergence = new DivergenceChart(closed);
    this.scores = new ScoreTable(name, () => ((this.state.scoring = true), this.drawSoon()));
    const exports = h(
      'span',
      { class: 'actions' },
      button('PNG', () => this.savePicture(), { kind: 'quiet', title: 'Save the charts as a picture' }),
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

  protected override obstacle({ target, features }: Overview): HTMLElement | undefined {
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
    return features.length === 0
      ? emptyState(
          'There is no feature',
          'A curve needs a column to run along.',
          setUpButton('Choose features'),
        )
      : undefined;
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
    const { feature } = this.state;
    const queryRow = live && this.overview.varying.length > 1 ? this.panel.queryRow : undefined;
    const slice = this.slices.answer?.result;
    const within = live && slice && this.overview.known > MAX_DRAWN ? this.zoomedRange(slice) : undefined;
    this.slices.want(
      { feature: live ? feature : (feature ?? recorded('slice')[0]?.feature), queryRow, within },
      this.version,
    );
    if (slice && this.slices.answer?.version === this.version)
      this.lineup.fit(this.place(slice), this.version);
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
    this.scores.show(lineup.shown, overview.level, scoring);
    this.plot.element.ariaBusy = String(!settled);
    if (!slice) return fill(this.remarks, slices.failure && notice('error', slices.failure));

    const figure = (this.figure = this.compose(overview, slice));
    // An axis that moved under the pointer would make the drag hard to follow.
    const range = (this.heldRange = (this.handle.dragging && this.heldRange) || targetRange(figure));
    this.plot.zoom = this.axisOf(slice).zoom;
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

  private axisOf({ feature }: Slice): NonNullable<State['axis']> {
    return this.state.axis?.feature === feature ? this.state.axis : { feature };
  }

  private setAxis(change: Partial<State['axis']>): void {
    if (this.figure) this.state.axis = { ...this.axisOf(this.figure.slice), ...change };
    this.update();
  }

  private zoomed(zoom: Zoom | undefined): void {
    if (this.figure) this.state.axis = { ...this.axisOf(this.figure.slice), zoom };
    clearTimeout(this.zoomTimer);
    this.zoomTimer = window.setTimeout(() => this.update(), zoom ? ZOOM_REST : 0);
    if (zoom) this.divergence.follow(zoom.x);
  }

  /** The zoomed part of the feature, with room on either side for a pan to uncover. */
  private zoomedRange(slice: Slice): Range | undefined {
    const { zoom } = this.axisOf(slice);
    return zoom && paddedRange(zoom.x, 0.25);
  }

  /** The slice's range, widened for a selected query that was too far away to be shown unasked. */
  private fullRange({ range, queries }: Slice): Range {
    const x = queries.x[queries.rows.indexOf(this.panel.queryRow ?? 0)];
    return live && (x < range[0] || x > range[1]) ? paddedRange([...range, x], 0.04) : range;
  }

  private place(slice: Slice): Place {
    const { cutoff = Infinity } = this.axisOf(slice);
    return {
      feature: slice.feature,
      queryRow: slice.through?.side === 'query' ? slice.through.row : undefined,
      range: (live ? this.zoomedRange(slice) : undefined) ?? this.fullRange(slice),
      cutoff: cutoff < slice.extent[1] ? cutoff : undefined,
    };
  }

  /** The methods that have a band, and whose is drawn: the chosen one's while it is on, or else the first. */
  private bands(slice: Slice): { entries: Lineup['entries']; chosen: Bands } {
    const entries = this.lineup.shown.filter(
      ({ curves }) => curves.answer?.result.lower && !slice.offSubspace,
    );
    const { bands } = this.state;
    const stands = typeof bands === 'string' || entries.some(({ choice }) => choice.style === bands);
    return { entries, chosen: (stands ? bands : entries[0]?.choice.style) ?? 'none' };
  }

  private compose(overview: Overview, slice: Slice): Figure {
    const place = this.place(slice);
    const { chosen } = this.bands(slice);
    const fits = this.lineup.shown.flatMap(({ choice: { style, fan }, curves: { answer }, fans }): Fit[] => {
      if (answer?.params.feature !== slice.feature) return [];
      const { spec, ...asked } = answer.params;
      const fanned = fans.answer?.params;
      const fanFits =
        fan &&
        fanned?.feature === place.feature &&
        fanned.queryRow === place.queryRow &&
        fanned.parameter === fan.parameter;
      return [
        {
          spec,
          style,
          curve: answer.result,
          fan: fanFits ? fans.answer?.result : undefined,
          banded: !slice.offSubspace && (chosen === 'all' || chosen === style),
          current: answer.version === this.version && JSON.stringify(asked) === JSON.stringify(place),
          elsewhere: asked.queryRow !== place.queryRow,
        },
      ];
    });
    return {
      slice,
      x: {
        ...featureAxis(overview, slice.feature),
        range: this.axisOf(slice).zoom?.x ?? this.fullRange(slice),
      },
      y: { title: overview.target?.name ?? '', kind: overview.target?.kind === 'date' ? 'date' : 'number' },
      fits,
      cutoff: place.cutoff,
      verdicts: this.verdicts,
      queryRow: this.panel.queryRow ?? place.queryRow,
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
      featureSelect(overview, slice, (feature) => ((this.state.feature = feature), this.update())),
      queryStepper(slice, (row) => this.panel.select(row)),
      bandSelect(entries, overview.level, chosen, (bands) => ((this.state.bands = bands), this.drawSoon())),
    );
  }

  private savePicture(): void {
    if (!this.figure) return;
    const { x, y, slice } = this.figure;
    const title = `${y.title} against ${x.title}${slice.through ? `, through row ${slice.through.row}` : ''}`;
    const plots = this.divergence.element.hidden ? [this.plot] : [this.plot, this.divergence.plot];
    savePng(exportName(this.panel.name, 'fits.png'), title, plots);
  }
}
