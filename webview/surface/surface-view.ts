import { interpolateInferno, interpolateViridis } from 'd3-scale-chromatic';
import { formatNumber, listed } from '../../src/core/format.js';
import { formatValue } from '../charts/axes.js';
import { key, legend, lineKey } from '../charts/legend.js';
import { savePng } from '../charts/picture.js';
import { Plot } from '../charts/plot.js';
import { live } from '../shell/host.js';
import { Question } from '../shell/question.js';
import { savedState } from '../shell/state.js';
import type { Panel, View } from '../shell/view.js';
import { button, pngButton, select, slider } from '../ui/controls.js';
import { fill, h, note, notice, section, toolbar } from '../ui/dom.js';
import { exportName, saveCsv } from '../ui/export.js';
import { Table } from '../ui/table.js';
import { crossSectionScene, sectionLayers } from './cross-section.js';
import { copyButtons, formulaList } from './formulas.js';
import { disagreementRange, robustRange } from './heat.js';
import { SurfaceMap } from './map.js';
import { queryColumns, type Query } from './queries.js';
import { axisControls, baselineControl, dimensionControls, type Params } from './settings.js';
import {
  candidateLayers,
  LEADING,
  nearestIndex,
  other,
  type Cut,
  type Layer,
  type Shown,
  type Surface,
} from './shown.js';

interface State {
  params: Params;
  /** The formula on the map. It is kept by its text, since ranks change while the search runs. */
  formula?: string;
  allFormulas?: boolean;
  along: Cut['along'];
  /** Where the cross-section stands on the other axis. Until it is moved, it passes through a query. */
  at?: number;
}

/** The surfaces that the known rows might be a slice of. */
export class SurfaceView implements View {
  readonly element: HTMLElement;
  private readonly state = savedState<State>('surface', { params: {}, along: 'x' });
  private readonly question: Question<'surface'>;
  private readonly maps: Record<'surface' | 'disagreement', SurfaceMap>;
  private readonly crossSection: Plot;
  private readonly queries = new Table<Query>('Queries', { onSelect: ({ row }) => this.panel.select(row) });
  private readonly parts = {
    settings: h('div', { class: 'controls' }),
    verdict: h('div'),
    formulas: h('div'),
    underMaps: h('div'),
    cut: toolbar(),
    cutLegend: h('div'),
    queries: h('div'),
  };
  private readonly body: HTMLElement;
  private surface?: Surface;

  constructor(private readonly panel: Panel) {
    const { closed } = panel;
    const { parts } = this;
    this.question = new Question('surface', 'Searching for formulas', closed);
    const shared = {
      closed,
      onQuery: (row: number) => panel.select(row),
      onPoint: (at: Record<Cut['along'], number>) => this.update({ at: at[other(this.state.along)] }),
    };
    this.maps = {
      surface: new SurfaceMap({ ...shared, label: 'The surface', palette: interpolateViridis }),
      disagreement: new SurfaceMap({
        ...shared,
        label: 'Where candidates disagree',
        palette: interpolateInferno,
      }),
    };
    this.crossSection = new Plot({ label: 'A cross-section of the candidates', closed });
    const maps = h('div', { class: 'columns' }, this.maps.surface.element, this.maps.disagreement.element);
    const png = pngButton(() => this.savePicture());
    this.body = h(
      'div',
      { hidden: true },
      parts.verdict,
      parts.formulas,
      section('Surface', [png], maps, parts.underMaps),
      section('Cross-section', [], parts.cut, this.crossSection.element, parts.cutLegend),
      parts.queries,
    );
    const settings = toolbar(
      parts.settings,
      ...dimensionControls(this.state.params, (params) => this.change(params)),
    );
    this.element = h('div', { class: 'surface' }, live && settings, this.question.element, this.body);
  }

  load(): void {
    const { params } = this.state;
    this.body.ariaBusy = 'true';
    const show = (surface: Surface): void => {
      this.surface = surface;
      Object.assign(this.body, { hidden: false, ariaBusy: 'false' });
      this.renderSettings();
      this.renderAnswer(surface);
      this.render();
    };
    void this.question.ask(params, show, (message) => {
      // An edit may have removed a column that was an axis.
      if (params.axes) return this.change({ axes: undefined });
      this.surface = undefined;
      this.body.hidden = true;
      this.renderSettings();
      fill(this.question.element, notice('info', message));
    });
  }

  focus(): void {
    this.render();
  }

  private change(params: Params): void {
    const moved = 'baseline' in params ? {} : { at: undefined };
    this.update({ params: { ...this.state.params, ...params }, formula: undefined, ...moved });
    this.load();
  }

  private update(change: Partial<State>): void {
    Object.assign(this.state, change);
    this.render();
  }

  private get shown(): Shown | undefined {
    const { surface, state } = this;
    if (!surface) return undefined;
    const { queryRow } = this.panel;
    const across = other(state.along);
    const offSlice = (query: Surface['asked'][number]): boolean =>
      !surface.known.some((row) => row.onSlice && row[across] === query[across]);
    const query = surface.asked.find(({ row }) => row === queryRow) ?? surface.asked.find(offSlice);
    const { name, values } = surface[across];
    const telling = surface.next?.at.find((column) => column.name === name)?.value;
    const at = state.at ?? query?.[across] ?? telling ?? values[values.length >> 1];
    const cut = { along: state.along, index: nearestIndex(surface[across], at) };
    return { surface, layer: this.layer(surface), cut, queryRow };
  }

  /** The candidate that the user picked, or else whatever the answer comes from. */
  private layer(surface: Surface): Layer {
    const layers = candidateLayers(surface);
    const picked = surface.candidates.findIndex(({ formula }) => formula === this.state.formula);
    const baseline = surface.baselines.find(({ name }) => name === surface.answer);
    if (picked >= 0 || !baseline) return layers[Math.max(picked, 0)];
    return { name: baseline.label, grid: baseline.grid, style: Math.min(layers.length, LEADING) };
  }

  private renderSettings(): void {
    const { surface } = this;
    const { params } = this.state;
    const change = (changed: Params): void => this.change(changed);
    fill(
      this.parts.settings,
      surface && baselineControl(surface, params, change),
      ...(surface ? axisControls(surface, change) : []),
    );
  }

  /** The parts that only a new answer changes. */
  private renderAnswer(surface: Surface): void {
    const { answer, complete, summary, notes, queries } = surface;
    const [, finding = '', reason] = /^(Conjecture:|No evidence:)?(.*)$/s.exec(summary) ?? [];
    fill(
      this.parts.verdict,
      notice(
        answer === 'conjecture' ? 'info' : 'warning',
        h('strong', {}, finding),
        reason,
        !complete && h('em', {}, ' The search has not finished, so this may change.'),
      ),
      ...notes.map((remark) => note(remark)),
    );
    const save = (): void => saveCsv(exportName(this.panel.name, 'hyperpolation.csv'), this.queries.cells());
    const csv = button('CSV', save, { kind: 'quiet', title: 'Save this table' });
    this.queries.show(queryColumns(surface), queries);
    fill(this.parts.queries, queries.length > 0 && section('Queries', [csv], this.queries.element));
  }

  private render(): void {
    const { shown, parts } = this;
    if (!shown) return;
    const { surface, layer, cut, queryRow } = shown;
    const { candidates, fixed, next } = surface;
    const chosen = surface.grids.indexOf(layer.grid);
    const { allFormulas } = this.state;
    const count = allFormulas ? candidates.length : Math.max(LEADING, chosen + 1);
    const list = formulaList(surface, count, chosen, (index) =>
      this.update({ formula: candidates[index].formula }),
    );
    const toggle = (): void => this.update({ allFormulas: !allFormulas });
    const more = button(allFormulas ? 'Show fewer' : `Show all ${candidates.length}`, toggle, {
      kind: 'link',
    });
    more.dataset.key = 'more';
    const copying = candidates.length > 0 && copyButtons(candidates[Math.max(chosen, 0)]);
    fill(
      parts.formulas,
      copying &&
        section(`Formulas for ${surface.target}`, copying, list, candidates.length > LEADING && note(more)),
    );

    const held = listed(fixed.map(({ name, value }) => `${name} = ${formatNumber(value, 4)}`));
    fill(
      parts.underMaps,
      legend(
        key('slice', `known rows, at ${surface.slice}`),
        surface.asked.length > 0 && key('asked', 'queries'),
        key('cut', 'cross-section'),
        next && key('next', 'measure next'),
      ),
      held &&
        note(`The surface is drawn at ${held}; rows and queries are drawn whatever their values there.`),
      next && h('p', {}, next.sentence),
    );

    const across = surface[other(cut.along)];
    const directions = (['x', 'y'] as const).map((axis) => [axis, surface[axis].name] as const);
    const format = (index: number): string => formatValue(across.values[index], across);
    const slide = (index: number): void => {
      this.state.at = across.values[index];
      this.renderCut();
    };
    fill(
      parts.cut,
      select('Along', directions, cut.along, (along) => this.update({ along, at: undefined })),
      slider(
        `at ${across.name}`,
        cut.index,
        { min: 0, max: across.values.length - 1, step: 1, format },
        slide,
      ),
    );
    fill(parts.cutLegend, legend(...sectionLayers(shown).map(({ style, name }) => lineKey(style, name))));
    this.queries.select(surface.queries.find(({ row }) => row === queryRow));
    this.renderCut();
  }

  /** What follows the slider. The slider itself must stay, or a drag would end. */
  private renderCut(): void {
    const { shown, maps } = this;
    if (!shown) return;
    const { target, disagreement } = shown.surface;
    maps.surface.show(shown, `${target}, by ${shown.layer.name}`, shown.layer.grid, () =>
      robustRange(shown.layer.grid),
    );
    maps.disagreement.element.hidden = !disagreement;
    if (disagreement)
      maps.disagreement.show(shown, 'How much the candidates disagree', disagreement, () =>
        disagreementRange(disagreement, shown.surface.grids[0]),
      );
    this.crossSection.draw(() => crossSectionScene(shown));
  }

  private savePicture(): void {
    const { shown } = this;
    if (!shown) return;
    const { target, grids, candidates } = shown.surface;
    const formula = candidates[grids.indexOf(shown.layer.grid)]?.formula;
    const title = formula ? `Conjecture: ${target} = ${formula}` : `${target}, by ${shown.layer.name}`;
    savePng(exportName(this.panel.name, 'surface.png'), title, [this.maps.surface.plot, this.crossSection]);
  }
}
