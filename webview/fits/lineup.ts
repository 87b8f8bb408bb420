import { range } from 'd3-array';
import type { ViewParams } from '../../src/protocol/panel.js';
import { theme } from '../charts/theme.js';
import { Feed } from '../shell/feed.js';
import { post } from '../shell/host.js';
import { savedState } from '../shell/state.js';
import type { Overview } from '../ui/study.js';
import type { Fit } from './figure.js';

export type Place = Omit<ViewParams<'curve'>, 'spec'>;
export type MethodInfo = Overview['methods'][number];

/** A method as the user has set it. */
export type Choice = Overview['offers'][number] & {
  /** Which line it is drawn with. No two choices share one. */
  readonly style: number;
  /** Drawn again for each value of a parameter or, without one, for each resample. */
  readonly fan?: { readonly parameter?: string };
};

interface Listeners {
  readonly onChoose: () => void;
  readonly onAnswer: () => void;
  readonly onProgress: () => void;
}

/** A chosen method and the answers about it. */
export class Entry {
  readonly curves: Feed<'curve'>;
  readonly fans: Feed<'fan'>;
  readonly scores: Feed<'score'>;

  constructor(
    public choice: Choice,
    { onAnswer, onProgress }: Listeners,
  ) {
    this.curves = new Feed('curve', onAnswer, {
      workOf: ({ spec, cutoff }) => `${spec} ${cutoff}`,
      onProgress,
    });
    this.fans = new Feed('fan', onAnswer);
    this.scores = new Feed('score', onAnswer);
  }

  get spec(): string {
    const options = Object.entries(this.choice.options).map(([key, value]) => `${key}=${value}`);
    return options.length > 0 ? `${this.choice.name}:${options.join(',')}` : this.choice.name;
  }

  /** What it has to draw at a place, which may be an earlier answer along the same feature. */
  fitAt(place: Place, version: number): Omit<Fit, 'banded'> | undefined {
    const { answer } = this.curves;
    if (answer?.params.feature !== place.feature) return undefined;
    const { spec, ...asked } = answer.params;
    const { style, fan } = this.choice;
    const { feature, queryRow, parameter } = this.fans.answer?.params ?? {};
    const fanHolds =
      fan && feature === place.feature && queryRow === place.queryRow && parameter === fan.parameter;
    return {
      spec,
      style,
      curve: answer.result,
      fan: fanHolds ? this.fans.answer?.result : undefined,
      current: answer.version === version && JSON.stringify(asked) === JSON.stringify(place),
      elsewhere: asked.queryRow !== place.queryRow,
    };
  }

  rest(): void {
    for (const feed of [this.curves, this.fans, this.scores]) feed.rest();
  }
}

/** The methods on offer, of which those that are on get fitted, fanned and scored. */
export class Lineup {
  entries: Entry[] = [];
  /** Absent until the user changes something, so that the offers follow the study. */
  private readonly state = savedState<{ choices?: readonly Choice[] }>('methods', {});
  private scoring?: Entry;

  constructor(private readonly listeners: Listeners) {}

  get shown(): Entry[] {
    return this.entries.filter(({ choice }) => choice.on);
  }

  start({ offers }: Overview): void {
    const choices = this.state.choices ?? offers.map((offer, style) => ({ ...offer, style }));
    const earlier = this.entries;
    this.entries = choices.map((choice) => {
      const same = earlier.find(
        (entry) => entry.choice.style === choice.style && entry.choice.name === choice.name,
      );
      return Object.assign(same ?? new Entry(choice, this.listeners), { choice });
    });
    for (const entry of earlier) if (!this.entries.includes(entry)) entry.rest();
    if (this.state.choices) this.announce();
  }

  add(name: string): Entry {
    // A free style, in a colour that no curve on show has while there is one.
    const colours = theme().series.length;
    const free = range(this.entries.length + colours).filter((style) =>
      this.entries.every(({ choice }) => choice.style !== style),
    );
    const style =
      free.find((one) => this.shown.every(({ choice }) => (choice.style - one) % colours !== 0)) ?? free[0];
    const entry = new Entry({ name, options: {}, on: true, style }, this.listeners);
    this.entries.push(entry);
    this.save();
    return entry;
  }

  change(entry: Entry, change: Partial<Choice>): void {
    entry.choice = { ...entry.choice, ...change };
    this.save();
  }

  remove(entry: Entry): void {
    entry.rest();
    this.entries = this.entries.filter((other) => other !== entry);
    this.save();
  }

  /** Asks for whatever is missing at this place. */
  fit(place: Place, version: number): void {
    for (const entry of this.entries) {
      const { on, fan } = entry.choice;
      if (on) entry.curves.want({ spec: entry.spec, ...place }, version);
      else entry.rest();
      if (on && fan) entry.fans.want({ spec: entry.spec, ...place, ...fan }, version);
      else entry.fans.rest();
    }
  }

  /** Scores one method at a time once the curves are in, so that a worker stays free for the next curve. */
  scoreNext(version: number): void {
    if (this.scoring?.scores.busy || this.shown.some(({ curves }) => curves.busy)) return;
    this.scoring = this.shown.find(({ scores, spec }) => {
      scores.want({ spec }, version);
      return scores.busy;
    });
  }

  rest(): void {
    for (const entry of this.entries) entry.rest();
  }

  private save(): void {
    this.state.choices = this.entries.map(({ choice }) => choice);
    this.announce();
    this.listeners.onChoose();
  }

  private announce(): void {
    post({ type: 'methods', specs: [...new Set(this.shown.map(({ spec }) => spec))] });
  }
}
