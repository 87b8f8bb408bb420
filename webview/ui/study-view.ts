import { Question } from '../shell/question.js';
import type { Panel, View } from '../shell/view.js';
import { fill, h } from './dom.js';
import { QueryCard } from './query-card.js';
import { notAStudy, studyLine, type Overview, type QueryList, type Verdict } from './study.js';

/** After an edit the old verdicts may be on the wrong rows, so they stay only long enough to spare a flicker. */
const OUTDATED_MS = 250;

/** A view of a study: it says what was understood, keeps the verdicts at hand, and explains when there is no study. */
export abstract class StudyView implements View {
  readonly element: HTMLElement;
  /** Shown only while there is an `overview`. */
  protected readonly content = h('div', { hidden: true });
  protected readonly card: QueryCard;
  protected overview?: Overview;
  protected list?: QueryList;
  /** By row. */
  protected verdicts: ReadonlyMap<number, Verdict> = new Map();
  /** Counts edits. */
  protected version = 0;
  private readonly top = h('div');
  private readonly overviews: Question<'overview'>;
  private readonly lists: Question<'queries'>;
  private drawing?: number;

  constructor(protected readonly panel: Panel) {
    this.card = new QueryCard(panel.closed);
    this.overviews = new Question('overview', 'Reading the file', panel.closed);
    this.lists = new Question('queries', 'Judging the queries', panel.closed);
    this.element = h('div', {}, this.top, this.overviews.element, this.lists.element, this.content);
  }

  load(): void {
    this.lists.cancel();
    void this.overviews.ask({}, (result) => {
      this.version++;
      this.card.forget();
      const obstacle = 'problem' in result ? notAStudy(result.problem) : this.obstacle(result);
      this.overview = 'problem' in result || obstacle ? undefined : result;
      fill(this.top, !('problem' in result) && studyLine(result), obstacle);
      this.content.hidden = !this.overview;
      if (!this.overview) return this.rest();
      this.start(this.overview);
      this.update();
      const outdated = this.list;
      setTimeout(() => outdated && this.list === outdated && this.take(undefined), OUTDATED_MS);
      void this.lists.ask({}, (list) => this.take(list));
    });
  }

  focus(): void {
    this.update();
  }

  private take(list: QueryList | undefined): void {
    this.list = list;
    this.verdicts = new Map(list?.queries.map((verdict) => [verdict.row, verdict]));
    this.update();
  }

  /** Draws once, however many things change at the same moment. */
  protected drawSoon(): void {
    this.drawing ??= window.setTimeout(() => {
      this.drawing = undefined;
      if (!this.panel.closed.aborted) this.draw();
    });
  }

  /** What to show in place of the view, when this study gives it nothing to draw. */
  protected abstract obstacle(overview: Overview): HTMLElement | undefined;
  /** The study is new, or was edited. */
  protected abstract start(overview: Overview): void;
  /** Asks for what is missing, and draws. */
  protected abstract update(): void;
  protected abstract draw(): void;
  /** Stops asking. */
  protected abstract rest(): void;
}
