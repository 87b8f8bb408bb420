import type {
  FromPanel,
  PanelState,
  Recording,
  ToPanel,
  ViewName,
  ViewParams,
} from '../../src/protocol/panel.js';
import { reportHost } from './report-host.js';

/** What the panel runs in: an editor, or a report. */
export interface Host {
  postMessage(message: FromPanel): void;
  getState(): PanelState | undefined;
  setState(state: PanelState): void;
}

const messages = new EventTarget();
const receive = (data: ToPanel): void => void messages.dispatchEvent(new MessageEvent('message', { data }));
const embedded = document.getElementById('recording')?.textContent;

/** Present only in a report. */
export const recording = embedded ? (JSON.parse(embedded) as Recording) : undefined;

/** Whether new questions can be answered. A report leaves out the controls that would ask them. */
export const live = !recording;

/** The ways in which a report can ask a view. */
export function recorded<Name extends ViewName>(view: Name): ViewParams<Name>[] {
  const answers = recording?.answers.filter((answer) => answer.view === view) ?? [];
  return answers.map(({ params }) => params as ViewParams<Name>);
}

export const host: Host = recording ? reportHost(recording, receive) : acquireVsCodeApi<PanelState>();
if (live) addEventListener('message', ({ data }: MessageEvent<ToPanel>) => receive(data));

export function post(message: FromPanel): void {
  host.postMessage(message);
}

export function onMessage(listener: (message: ToPanel) => void): void {
  messages.addEventListener('message', (event) => listener((event as MessageEvent<ToPanel>).data));
}
