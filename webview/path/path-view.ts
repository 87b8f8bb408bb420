import { formatNumber } from '../../src/core/format.js';
import type { Focus } from '../../src/protocol/panel.js';
import { key, legend } from '../charts/legend.js';
import { savePng } from '../charts/picture.js';
import { Plot } from '../charts/plot.js';
import { live } from '../shell/host.js';
import { Question } from '../shell/question.js';
import { savedState } from '../shell/state.js';
import type { Panel, View } from '../shell/view.js';
import { button, numberField, pngButton, select, slider } from '../ui/controls.js';
import { fill, h, note, notice, section, toolbar, type Child } from '../ui/dom.js';
import { exportName, saveText } from '../ui/export.js';
import { EndsBar, type Ends } from './ends.js';
import { kindChooser } from './kinds.js';
import { mapScene } from './map.js';
import { densityScene, normScene } from './profiles.js';
import { nameOf, type Kind, type Paths, type Shown } from './shown.js';
import { stepCard } from './step.js';
import { SurveySection } from './survey.js';

interface State {
  ends?: Ends;
  kind: Kind;
  /** Until the slider is moved, it rests where the path is worst. */
  t?: number;
  projection: number;
  exportSteps: number;
}

/** Paths between two rows: where they run, how norm and density fare on the way, and the survey. */
export class PathView implements View {
  readonly element: HTMLElement;
  private readonly state = savedState<State>('path', { kind: 'lerp', projection: 0, exportSteps: 11 });
  private readonly ends = new EndsBar((ends) => this.choose(ends));
  private readonly question: Question<'paths'>;
  private readonly exporting: Question<'pathFile'>;
  private readonly plots: Record<'map' | 'norm' | 'density', Plot>;
  private readonly survey: SurveySection;
  private readonly parts = {
    verdict: h('div'),
    mapActions: h('div', { class: 'controls' }),
    mapLegend: h('div'),
    slider: toolbar(),
    step: h('div'),
  };
  private readonly body: HTMLElement;
  private all?: Paths;
  private done = false;

  constructor(private readonly panel: Panel) {
    const { closed } = panel;
    this.question = new Question('paths', 'Checking the paths', closed);
    this.exporting = new Question('pathFile', 'Exporting the path', closed);
    const onClick = (t: number): void => {
      this.state.t = Math.max(0, Math.min(1, t));
      this.render();
    };
    this.plots = {
      map: new Plot({ label: 'The paths over the known rows', closed, zoomable: true }),
      norm: new Plot({ label: 'Norm against t', size: 'short', closed, onClick }),
      density: new Plot({ label: 'Density against t', size: 'short', closed, onClick }),
    };
    this.survey = new SurveySection(closed);
    const { verdict, mapActions, mapLegend, slider: along, step } = this.parts;
    const { map, norm, density } = this.plots;
    const profiles = h(
      'div',
      { class: 'columns' },
      h('div', {}, norm.element, legend(key('usual', 'norms of 98% of rows'))),
      h('div', {}, density.element, legend(key('void'))),
    );
    this.body = h(
      'div',
      { hidden: true },
      verdict,
      section('Over the data', [mapActions], map.element, mapLegend),
      section(
        'Along the path',
        live ? this.exportControls() : [],
        this.exporting.element,
        along,
        profiles,
        step,
      ),
      this.survey.element,
    );
    this.element = h('div', { class: 'path' }, live && this.ends.element, this.question.element, this.body);
    // The map keeps one scale across and up, which depends on its size.
    new ResizeObserver(() => this.renderStep()).observe(map.element);
  }

  load({ ends }: Focus): void {
    if (ends) return this.choose(ends);
    if (this.state.ends && !this.all) this.ends.set(this.state.ends);
    this.ask();
  }

  focus({ ends }: Focus): void {
    if (ends) this.choose(ends);
  }

  private choose(ends: Ends): void {
    Object.assign(this.state, { ends, t: undefined });
    this.ends.set(ends);
    this.plots.map.zoomTo(undefined);
    this.ask();
  }

  private ask(hull?: true): void {
    const [from, to] = this.state.ends ?? [];
    this.body.ariaBusy = String(!hull);
    const show = (all: Paths, done: boolean): void => {
      [this.all, this.done] = [all, done];
      Object.assign(this.body, { hidden: false, ariaBusy: 'false' });
      this.ends.resolved([all.from, all.to]);
      this.survey.show(all);
      this.render();
    };
    void this.question.ask({ from, to, hull }, show, (message) => {
      this.body.hidden = true;
      fill(this.question.element, notice('error', message));
    });
  }

  private get shown(): Shown | undefined {
    const { all, state } = this;
    if (!all) return undefined;
    const path = all.paths.find(({ kind }) => kind === state.kind) ?? all.paths[0];
    const { voids, dip } = path.verdict;
    const t = state.t ?? voids[0]?.worst ?? (dip.short ? dip.t : 0.5);
    return { all, path, step: Math.round(t * (path.steps.length - 1)) };
  }

  private render(): void {
    const { shown, state, parts } = this;
    if (!shown) return;
    const { all, path, step } = shown;
    const { supported, text, voids, crossing } = path.verdict;
    const update = (change: Partial<State>): void => {
      Object.assign(state, change);
      this.render();
    };
    const ends = live ? 'the ends' : `${nameOf(all.from)} and ${nameOf(all.to)}`;
    const apart = all.angle === null ? '' : ` · ${ends} are ${formatNumber(all.angle)}° apart`;
    fill(
      parts.verdict,
      note(all.vectors.text + apart),
      kindChooser(all, path.kind, (kind) => update({ kind })),
      notice(supported ? 'info' : 'warning', text),
      ...[...all.vectors.notes, ...path.notes].map((remark) => note(remark)),
    );

    const planes = all.projections.map(({ name }, index) => [index, name] as const);
    const turn = (projection: number): void => {
      this.plots.map.zoomTo(undefined);
      update({ projection });
    };
    const title = `Paths from ${nameOf(all.from)} to ${nameOf(all.to)}`;
    const picture = (): void =>
      savePng(exportName(this.panel.name, 'paths.png'), title, Object.values(this.plots));
    fill(
      parts.mapActions,
      planes.length > 1 && select('Seen on', planes, state.projection, turn),
      pngButton(picture),
    );
    const drawn = all.projections[0].rows.length;
    fill(
      parts.mapLegend,
      legend(
        key('known', drawn < all.vectors.rows ? 'a sample of the known rows' : 'known rows'),
        key('near', 'nearest to the ringed step'),
        voids.length > 0 && key('void'),
        crossing && key('crossing', 'narrowest crossing'),
      ),
    );

    const range = { min: 0, max: 1, step: path.steps[1].t, format: (t: number) => formatNumber(t) };
    const slide = (t: number): void => {
      state.t = t;
      this.renderStep();
    };
    fill(parts.slider, slider('t', path.steps[step].t, range, slide));
    this.renderStep();
  }

  /** What follows the slider. The slider itself must stay, or a drag would end. */
  private renderStep(): void {
    const { shown, plots } = this;
    if (!shown) return;
    const { projections } = shown.all;
    const projection = projections[this.state.projection] ?? projections[0];
    plots.map.draw(() => mapScene(shown, projection, plots.map.element));
    plots.norm.draw(() => normScene(shown));
    plots.density.draw(() => densityScene(shown));
    const title = 'On a table this large it can take a while';
    const judge =
      this.done && live
        ? button('Run the hull test', () => this.ask(true), { kind: 'link', title })
        : 'not judged';
    fill(this.parts.step, stepCard(shown, judge));
  }

  private exportControls(): Child[] {
    const save = (format: 'csv' | 'json'): void => {
      if (!this.shown) return;
      const {
        all,
        path: { kind },
      } = this.shown;
      const request = {
        from: all.from.row,
        to: all.to.row,
        kind,
        steps: this.state.exportSteps,
        hull: all.judged,
      };
      const name = exportName(this.panel.name, `${kind}-${request.from}-${request.to}.${format}`);
      void this.exporting.ask({ ...request, format }, (text) => saveText(name, text));
    };
    const setSteps = (steps = 11): void => void (this.state.exportSteps = steps);
    return [
      numberField('Steps to export', this.state.exportSteps, { min: 2, step: 1 }, setSteps),
      button('CSV', () => save('csv'), { kind: 'quiet', title: "Save the path's steps as CSV" }),
      button('JSON', () => save('json'), { kind: 'quiet', title: 'Save the path and its verdict as JSON' }),
    ];
  }
}
