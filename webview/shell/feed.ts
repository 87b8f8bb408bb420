import type { ViewName, ViewParams, ViewResult } from '../../src/protocol/panel.js';
import { ask } from './ask.js';

/** Cancelling ends a worker and the fits that it holds, so work gets this long to finish by itself. */
const GRACE_MS = 700;

interface FeedOptions<Name extends ViewName> {
  /** Questions with the same work share their heavy part, so one is never cancelled for another. */
  readonly workOf?: (params: ViewParams<Name>) => unknown;
  readonly onProgress?: () => void;
}

/**
 * Keeps an answer in step with parameters that change faster than it can be worked out, as in a drag.
 * One question is out at a time, the next asks for the latest, and the last answer stays meanwhile.
 */
export class Feed<Name extends ViewName> {
  answer?: { readonly params: ViewParams<Name>; readonly version: number; readonly result: ViewResult<Name> };
  failure?: string;
  progress?: number;
  private wanted?: { readonly params: ViewParams<Name>; readonly version: number; readonly key: string };
  private settled?: string;
  private running?: { readonly controller: AbortController; readonly work: unknown; readonly since: number };
  private timer?: number;

  constructor(
    private readonly view: Name,
    private readonly onChange: () => void,
    private readonly options: FeedOptions<Name> = {},
  ) {}

  get busy(): boolean {
    return this.wanted !== undefined && this.wanted.key !== this.settled;
  }

  /** `version` counts edits, which outdate an answer to the same parameters. */
  want(params: ViewParams<Name>, version: number): void {
    this.wanted = { params, version, key: JSON.stringify([params, version]) };
    if (!this.running) void this.run();
    else this.dropRunning(this.running.work !== this.workOf(params));
  }

  /** Wants nothing more, and keeps the last answer. A failure is forgotten, so that asking again tries again. */
  rest(): void {
    this.wanted = undefined;
    if (this.failure !== undefined) this.settled = this.failure = undefined;
    this.dropRunning(true);
  }

  private workOf(params: ViewParams<Name>): unknown {
    return (this.options.workOf ?? JSON.stringify)(params);
  }

  private dropRunning(drop: boolean): void {
    clearTimeout(this.timer);
    if (!drop || !this.running) return;
    const { controller, since } = this.running;
    this.timer = window.setTimeout(() => controller.abort(), since + GRACE_MS - performance.now());
  }

  private async run(): Promise<void> {
    while (this.wanted && this.busy) {
      const { params, version, key } = this.wanted;
      const controller = new AbortController();
      this.running = { controller, work: this.workOf(params), since: performance.now() };
      const take = (result: ViewResult<Name>): void => {
        this.answer = { params, version, result };
        this.settled = this.failure = undefined;
      };
      try {
        const result = await ask(this.view, params, {
          signal: controller.signal,
          onPartial: (partial) => {
            take(partial);
            this.onChange();
          },
          onProgress: (share) => {
            this.progress = share;
            this.options.onProgress?.();
          },
        });
        take(result);
        this.settled = key;
      } catch (error) {
        // Why an outdated question failed is of no interest.
        if (!controller.signal.aborted && key === this.wanted?.key) {
          [this.answer, this.failure, this.settled] = [undefined, (error as Error).message, key];
        }
      }
      this.progress = undefined;
      this.onChange();
    }
    this.running = undefined;
  }
}
