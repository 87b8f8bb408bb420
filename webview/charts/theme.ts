import { color } from 'chart.js/helpers';
import { REGIMES, type Regime } from '../../src/core/geometry/regime.js';

/** The stylesheet's colours as values, since a canvas cannot read CSS variables. */
export interface Theme {
  readonly text: string;
  readonly muted: string;
  readonly grid: string;
  readonly background: string;
  /** Behind a tooltip. */
  readonly surface: string;
  readonly accent: string;
  /** Known rows. */
  readonly known: string;
  readonly regimes: Readonly<Record<Regime, string>>;
  readonly series: readonly string[];
  readonly font: string;
}

const SERIES_COLOURS = 8;
let resolved: Theme | undefined;

export function theme(): Theme {
  if (resolved) return resolved;
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return (resolved = {
    text: read('text'),
    muted: read('muted'),
    grid: alpha(read('text'), Number(read('grid-opacity'))),
    background: read('background'),
    surface: read('surface'),
    accent: read('accent'),
    known: read('known'),
    regimes: Object.fromEntries(REGIMES.map((regime) => [regime, read(regime)])) as Theme['regimes'],
    series: Array.from({ length: SERIES_COLOURS }, (_, index) => read(`series-${index}`)),
    font: style.fontFamily,
  });
}

export function alpha(colour: string, opacity: number): string {
  return color(colour).alpha(opacity).rgbString() ?? colour;
}

const changes = new EventTarget();

export function onThemeChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}

// VS Code names the kind of theme in the body's class, and puts its colours in the root's style.
const observer = new MutationObserver(() => {
  resolved = undefined;
  changes.dispatchEvent(new Event('change'));
});
observer.observe(document.body, { attributeFilter: ['class'] });
observer.observe(document.documentElement, { attributeFilter: ['style'] });
