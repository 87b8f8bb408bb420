import { counted, percent } from '../../src/core/format.js';
import type { ViewParams } from '../../src/protocol/panel.js';
import { thinningNote } from '../charts/clouds.js';
import { key, legend } from '../charts/legend.js';
import { savePng } from '../charts/picture.js';
import { Plot } from '../charts/plot.js';
import { Feed } from '../shell/feed.js';
import { live, recorded } from '../shell/host.js';
import { savedState } from '../shell/state.js';
import type { Panel } from '../shell/view.js';
import { button, pngButton, select } from '../ui/controls.js';
import { fill, h, note, notice, section, toolbar, type Child } from '../ui/dom.js';
import { exportName, saveCsv } from '../ui/export.js';
import { StudyView } from '../ui/study-view.js';
import { featureAxis, regimeKeys, type Overview, type QueryList, type Verdict } from '../ui/study.js';
import { Table } from '../ui/table.js';
import { distanceScene, HEIGHTS, USUAL_SHARE, type Height } from './distances.js';
import { modelErrorSection } from './model-error.js';
import { projectionScene } from './projection.js';
import { KeptScene } from './query-scene.js';
import { filterChoices, passes, QUERY_COLUMNS, type Filter } from './query-table.js';

type Pair = ViewParams<'projection'>;

function baselineWords({ usual, summary, count }: QueryList): string {
  if (count === 0)
    return `There are no queries${live ? ': leave the target blank in a row to ask about it' : ''}. ${usual}`;
  const outside = summary.extrapolation + summary.hyperpolation;
  const unusual = `${summary.unusual > 0 ? counted(summary.unusual, 'is', 'are') : 'none is'} unusual for this data`;
  return `Of ${counted(count, 'query', 'queries')}, ${percent(outside / count)} fall outside the hull and ${unusual}. ${usual}`;
}

/** Where the queries stand: by distance, in any two columns, and in a table. */
export class MapView extends StudyView {
  private readonly state = savedState<{ height?: Height; pair?: Pair; filter: Filter }>('map', {
    filter: 'all',
  });
  private readonly projections = new Feed('projection', () => this.drawSoon());
  private readonly distances: Plot;
  private readonly projection: Plot;
  private readonly table = new Table<Verdict>('Queries', {
    onSelect: ({ row }) => this.panel.select(row),
    height: 8,
  });
  private readonly distanceScene = new KeptScene((row) => this.panel.select(row));
  private readonly projectionScene = new KeptScene((row) => this.panel.select(row));
  private readonly summary = h('p');
  private readonly keys = legend();
  private readonly heightControl = toolbar();
  private readonly pairControl = h('div', { class: 'toolbar pair' });
  private readonly filterControl = h('span');
  private readonly hint = note('Select a query to see why it stands where it does.');
  private readonly model = h('div');
  private readonly caveat = h('div');
  private readonly tableNote = h('div');
  private readonly queries: HTMLElement;
  private shown: ReadonlyMap<number, Verdict> = new Map();
  private listed?: { readonly list: QueryList; readonly filter: Filter };

  constructor(panel: Panel) {
    super(panel);
    const { closed, name } = panel;
    this.distances = new Plot({
      label: 'The queries by distance from the known rows',
      closed,
      zoomable: true,
    });
    this.projection = new Plot({
      label: 'The known rows and the queries in two columns',
      closed,
      zoomable: true,
    });
    const png = pngButton(() =>
      savePng(exportName(name, 'map.png'), `Where the queries of ${name} stand`, [
        this.distances,
        this.projection,
      ]),
    );
    const csv = button('CSV', () => saveCsv(exportName(name, 'queries.csv'), this.table.cells()), {
      kind: 'quiet',
      title: 'Save this table as CSV',
    });
    this.queries = section('Queries', [this.filterControl, csv], this.table.element, this.tableNote);
    fill(
      this.content,
      this.summary,
      h(
        'div',
        { class: 'columns' },
        h(
          'div',
          {},
          this.heightControl,
          this.distances.element,
          note(
            `Grey: known rows when held out. The box reaches as far as ${percent(USUAL_SHARE)} of them do.`,
          ),
        ),
        h('div', {}, this.pairControl, this.projection.element, this.caveat),
      ),
      h('div', { class: 'toolbar pair' }, this.keys, h('span', { class: 'actions' }, png)),
      this.queries,
      this.hint,
      this.card.element,
      this.model,
    );
    closed.addEventListener('abort', () => this.rest());
  }

  protected override obstacle(): undefined {}

  protected override start(overview: Overview): void {
    fill(this.pairControl, ...this.pairSelects(overview));
  }

  protected override rest(): void {
    this.projections.rest();
  }

  protected override update(): void {
    if (this.overview) this.projections.want(this.pair(this.overview), this.version);
    this.drawSoon();
  }

  protected override draw(): void {
    const { overview, list, projections } = this;
    const { queryRow } = this.panel;
    this.content.classList.toggle('outdated', !list);
    if (!overview || !list) return;
    const filter =
      this.state.filter !== 'all' && list.summary[this.state.filter] > 0 ? this.state.filter : 'all';
    const height = this.state.height ?? (list.summary.hyperpolation > 0 ? 'offSubspace' : 'nearestDistance');
    if (this.listed?.list !== list || this.listed.filter !== filter) this.showList(list, filter, height);
    const { shown } = this;
    this.distances.draw(() =>
      this.distanceScene.with(queryRow, [shown, height], () =>
        distanceScene(list, [...shown.values()], height),
      ),
    );
    this.table.select(shown.get(queryRow ?? 0));
    this.card.show(queryRow, this.verdicts.get(queryRow ?? 0));
    this.hint.hidden = list.count === 0 || this.verdicts.has(queryRow ?? 0);

    this.projection.element.ariaBusy = String(projections.busy);
    if (!projections.answer)
      return fill(this.caveat, projections.failure && notice('error', projections.failure));
    if (projections.answer.version !== this.version) return;
    const { params, result } = projections.answer;
    const axes = [params.x, params.y].map((name) => featureAxis(overview, name));
    this.projection.draw(() =>
      this.projectionScene.with(queryRow, [shown, result], () => projectionScene(result, axes, shown)),
    );
    const hidden =
      result.hidden > 0
        ? `: here ${counted(result.hidden, 'query', 'queries')} outside the true hull ${result.hidden === 1 ? 'looks' : 'look'} inside`
        : '';
    const thinned = thinningNote(result.known.rows.length, overview.known, list);
    fill(this.caveat, note(`A projection can hide extrapolation${hidden}. ${thinned}`));
  }

  private showList(list: QueryList, filter: Filter, height: Height): void {
    this.listed = { list, filter };
    this.shown = new Map([...this.verdicts].filter(([, verdict]) => passes(verdict, filter)));
    this.table.show(QUERY_COLUMNS, [...this.shown.values()]);
    this.queries.hidden = list.count === 0;
    fill(this.model, list.modelError && modelErrorSection(list.modelError));
    fill(this.summary, baselineWords(list));
    fill(this.keys, key('known', 'known rows'), key('hull', 'their outline'), ...regimeKeys(list));
    fill(
      this.tableNote,
      list.queries.length < list.count &&
        note(
          `Only the most unusual ${list.queries.length} of ${counted(list.count, 'query', 'queries')} are listed and drawn.`,
        ),
    );
    fill(
      this.filterControl,
      select('Show', filterChoices(list), filter, (chosen) => {
        this.state.filter = chosen;
        this.drawSoon();
      }),
    );
    const heights = Object.entries(HEIGHTS) as [Height, string][];
    fill(
      this.heightControl,
      select('Distance', heights, height, (chosen) => {
        this.state.height = chosen;
        this.distances.zoomTo(undefined);
        this.drawSoon();
      }),
    );
  }

  /** The user's two columns while the study has them, or else the most telling. */
  private pair({ columns }: Overview): Pair {
    const { pair } = this.state;
    return pair && columns.includes(pair.x) && columns.includes(pair.y)
      ? pair
      : { x: columns[0], y: columns[1] ?? columns[0] };
  }

  private pairSelects(overview: Overview): Child[] {
    const choose = (pair: Pair): void => {
      this.state.pair = pair;
      this.projection.zoomTo(undefined);
      this.update();
    };
    const offered = live ? overview.columns : recorded('projection').map(({ x }) => x);
    const inOrder = new Set([...overview.features.map(({ name }) => name), ...overview.columns]);
    const choices = [...inOrder]
      .filter((name) => offered.includes(name))
      .map((name) => [name, name] as const);
    return (['x', 'y'] as const).map((axis) =>
      select(axis, choices, this.pair(overview)[axis], (name) =>
        choose({ ...this.pair(overview), [axis]: name }),
      ),
    );
  }
}
