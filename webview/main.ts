import '../media/styles/panel.css';
import { glossary } from './charts/legend.js';
import { FitsView } from './fits/fits.js';
import { MapView } from './map/map.js';
import { PathView } from './path/path-view.js';
import { host, onMessage, post, recording } from './shell/host.js';
import { Shell, type TabEntry } from './shell/shell.js';
import { SurfaceView } from './surface/surface-view.js';

const TABS: readonly TabEntry[] = [
  { tab: 'fits', title: 'Fits', create: (panel) => new FitsView(panel) },
  { tab: 'map', title: 'Map', create: (panel) => new MapView(panel) },
  { tab: 'surface', title: 'Surface', create: (panel) => new SurfaceView(panel) },
  { tab: 'path', title: 'Path', create: (panel) => new PathView(panel) },
];

const tabs = TABS.filter(({ tab }) => recording?.tabs.includes(tab) ?? true);
let shell: Shell | undefined;
let closing: AbortController | undefined;

onMessage((message) => {
  if (message.type === 'changed') shell?.changed();
  else if (message.type === 'focus') shell?.show(message.focus);
  else if (message.type === 'open') {
    closing?.abort();
    closing = new AbortController();
    if (host.getState()?.uri !== message.uri) host.setState({ uri: message.uri });
    shell = new Shell(tabs, message.name, closing.signal);
    document.body.replaceChildren(shell.element);
    if (recording) shell.element.append(glossary());
    shell.show(message.focus);
  }
});
post({ type: 'ready' });
