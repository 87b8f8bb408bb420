import type { ViewResult } from '../../src/protocol/panel.js';
import { key } from '../charts/legend.js';
import { live, recorded } from '../shell/host.js';
import { Question } from '../shell/question.js';
import { rowLink } from './controls.js';
import { fill, h, note, notice, type Child } from './dom.js';
import type { Verdict } from './study.js';

type Detail = NonNullable<ViewResult<'queryDetail'>>;

function words(sentence: Detail['why'][number]): Child[] {
  return sentence.map((part) => (typeof part === 'string' ? part : rowLink('known', part.knownRow)));
}

/** The selected query's verdict, explained in words. */
export class QueryCard {
  readonly element = h('div', {
    class: 'card query',
    hidden: true,
    'aria-label': 'Selected query',
    role: 'region',
  });
  /** A place for what the view adds. */
  readonly extra = h('div');
  private readonly title = h('div', { class: 'heading' });
  private readonly body = h('div');
  private readonly detail: Question<'queryDetail'>;
  private asked?: number;

  constructor(closed: AbortSignal) {
    this.detail = new Question('queryDetail', 'Explaining', closed);
    fill(this.element, this.title, this.detail.element, this.body, this.extra);
  }

  /** The data changed, so the next `show` asks again. */
  forget(): void {
    this.asked = undefined;
  }

  /** The verdict may follow later than the row. */
  show(queryRow: number | undefined, verdict: Verdict | undefined): void {
    if (queryRow === undefined) this.element.hidden = true;
    else this.showTitle(queryRow, verdict);
    if (queryRow === this.asked) return;
    this.asked = queryRow;
    if (queryRow === undefined) return this.detail.cancel();
    this.element.hidden = false;
    if (!live && !recorded('queryDetail').some((params) => params.queryRow === queryRow)) {
      return fill(this.body, note('This report explains only its most unusual queries.'));
    }
    this.body.ariaBusy = 'true';
    void this.detail.ask(
      { queryRow },
      (detail) => this.showDetail(detail),
      (message) => {
        this.body.ariaBusy = null;
        fill(this.body, notice('error', message));
      },
    );
  }

  private showTitle(queryRow: number, verdict: Verdict | undefined): void {
    const regime = verdict && key(verdict.regime ?? 'unjudged');
    const unusual =
      verdict?.unusual && h('span', { class: 'badge', title: 'Worse than held-out known rows' }, 'unusual');
    fill(this.title, h('h2', {}, rowLink('query', queryRow, `Row ${queryRow}`), regime, unusual));
  }

  private showDetail(detail: Detail | null): void {
    this.element.hidden = !detail;
    this.body.ariaBusy = null;
    if (!detail) return;
    const cells = detail.cells.map(({ name, text, blamed }) =>
      h('span', { class: blamed && 'blamed' }, `${name} `, h('b', {}, text || 'missing')),
    );
    fill(
      this.body,
      h('p', { class: 'cells' }, ...cells),
      h('p', {}, ...detail.why.flatMap((sentence) => [...words(sentence), ' '])),
      ...detail.flags.map(({ flag, why }) =>
        h('p', {}, h('span', { class: 'flag' }, flag), ' ', ...words(why)),
      ),
      detail.baseline && note(detail.baseline),
    );
  }
}
