import type { ViewName, ViewParams, ViewResult } from '../../src/protocol/panel.js';
import { button } from '../ui/controls.js';
import { fill, h, notice } from '../ui/dom.js';
import { ask } from './ask.js';
import { live } from './host.js';

/**
 * A question that a view asks again and again, of which only the latest asking counts. Its `element`
 * shows progress with a Stop button while it waits, and the reason when it fails.
 */
export class Question<Name extends ViewName> {
  readonly element = h('div', { class: 'question' });
  private asking?: AbortController;

  /** `closed` cancels it for good. `doing` reads like "Searching for formulas". */
  constructor(
    private readonly view: Name,
    private readonly doing: string,
    closed: AbortSignal,
  ) {
    closed.addEventListener('abort', () => this.cancel());
  }

  /**
   * Calls `show` with each partial result, and then the whole one. With `failed`, the caller shows a
   * failure in its own way.
   */
  async ask(
    params: ViewParams<Name>,
    show: (result: ViewResult<Name>, done: boolean) => void,
    failed?: (message: string) => void,
  ): Promise<void> {
    this.cancel();
    const { signal } = (this.asking = new AbortController());
    const retry = (): HTMLElement => button('Try again', () => void this.ask(params, show, failed));
    const stop = (): void => {
      this.cancel();
      fill(this.element, notice('info', `${this.doing} was stopped before the end. `, retry()));
    };
    const bar = h('progress', { 'aria-label': this.doing });
    fill(this.element, h('div', { class: 'waiting' }, `${this.doing}…`, bar, button('Stop', stop)));
    try {
      const result = await ask(this.view, params, {
        signal,
        onPartial: (partial) => show(partial, false),
        onProgress: (share) => (bar.value = share),
      });
      fill(this.element);
      show(result, true);
    } catch (error) {
      if (signal.aborted) return;
      const { message } = error as Error;
      fill(this.element, !failed && notice('error', `${message} `, live && retry()));
      failed?.(message);
    }
  }

  cancel(): void {
    this.asking?.abort();
    fill(this.element);
  }
}
