import type { FromPanel, PanelState, Recording, ToPanel } from '../../src/protocol/panel.js';
import type { Host } from './host.js';

/** The same text for the same question, in whatever order its parameters were written. */
function questionKey(view: string, params: unknown): string {
  const sorted = Object.entries(params as object).sort(([a], [b]) => (a < b ? -1 : 1));
  return view + JSON.stringify(Object.fromEntries(sorted));
}

function download({ name, content, encoding }: FromPanel & { type: 'save' }): void {
  const bytes =
    encoding === 'base64' ? Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)) : content;
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

/** Plays the editor's part in a report, from recorded answers and with the browser's colour scheme. */
export function reportHost({ name, answers }: Recording, receive: (message: ToPanel) => void): Host {
  const recorded = new Map(answers.map((answer) => [questionKey(answer.view, answer.params), answer]));
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const followScheme = (): void => void document.body.classList.toggle('vscode-dark', dark.matches);
  dark.addEventListener('change', followScheme);
  followScheme();
  document.body.classList.add('report');

  function handle(message: FromPanel): void {
    if (message.type === 'ready') receive({ type: 'open', uri: name, name, focus: {} });
    else if (message.type === 'save') download(message);
    else if (message.type === 'copy') void navigator.clipboard.writeText(message.text);
    else if (message.type === 'ask') {
      const { id, view, params } = message;
      const answer = recorded.get(questionKey(view, params)) ?? {
        failure: 'This report does not hold that.',
      };
      if ('result' in answer) receive({ type: 'answer', id, result: answer.result });
      else receive({ type: 'failure', id, message: answer.failure });
    }
  }

  let state: PanelState | undefined;
  return {
    postMessage: (message) => queueMicrotask(() => handle(message)),
    getState: () => state,
    setState: (next) => void (state = next),
  };
}
