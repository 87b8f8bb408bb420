import { formatValue, type Axis, type Range } from '../charts/axes.js';
import type { LineChart } from '../charts/plot.js';
import { h } from '../ui/dom.js';

/** Arrow keys cross the data in this many steps. */
const KEY_STEPS = 50;

/** The grip of the cut-off, which lies over the chart. Parked at the end of the data, it hides nothing. */
export class CutoffHandle {
  dragging = false;
  private readonly label = h('span');
  readonly element = h(
    'div',
    {
      class: 'cutoff',
      role: 'slider',
      tabindex: 0,
      hidden: true,
      'aria-label': 'Cut-off',
      title: 'Drag to hide the known rows past it, and see what each method would have predicted',
      onpointerdown: (event) => this.grab(event),
      onpointermove: (event) => this.drag(event),
      onlostpointercapture: () => this.release(),
      ondblclick: () => this.onMove(undefined),
      onkeydown: (event) => this.press(event),
    },
    this.label,
  );
  private at?: { readonly axis: Axis; readonly extent: Range; readonly value: number };
  /** Pixels from the pointer to the line, so that grabbing the label does not make it jump. */
  private offset = 0;

  constructor(
    private readonly chart: LineChart,
    private readonly onMove: (cutoff: number | undefined) => void,
  ) {}

  show(axis: Axis, extent: Range, cutoff: number | undefined): void {
    const value = cutoff ?? extent[1];
    this.at = axis.kind === 'category' || extent[0] === extent[1] ? undefined : { axis, extent, value };
    const text = cutoff === undefined ? undefined : formatValue(cutoff, axis, (extent[1] - extent[0]) / 10);
    this.label.textContent = text ? `cut at ${text}` : '◂ cut-off';
    this.element.classList.toggle('parked', !text);
    Object.assign(this.element, {
      ariaValueMin: extent[0],
      ariaValueMax: extent[1],
      ariaValueNow: value,
      ariaValueText: text ?? 'nothing hidden',
    });
  }

  /** Follows the chart's axis, after each drawing. */
  place(): void {
    const { left, right, top, height } = this.chart.chartArea;
    const pixel = this.chart.scales.x.getPixelForValue(this.at?.value ?? NaN);
    this.element.hidden = !this.dragging && !(this.at && pixel >= left && pixel <= right);
    Object.assign(this.element.style, { left: `${pixel}px`, top: `${top}px`, height: `${height}px` });
  }

  private grab(event: PointerEvent): void {
    this.element.setPointerCapture(event.pointerId);
    this.offset = event.clientX - parseFloat(this.element.style.left);
    this.dragging = true;
  }

  private drag({ clientX }: PointerEvent): void {
    if (this.dragging) this.moveTo(this.chart.scales.x.getValueForPixel(clientX - this.offset) ?? NaN);
  }

  private release(): void {
    this.dragging = false;
    if (this.at) this.onMove(this.at.value < this.at.extent[1] ? this.at.value : undefined);
  }

  private press(event: KeyboardEvent): void {
    const moves = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5 };
    const steps = { ...moves, Home: -KEY_STEPS, End: Infinity, Escape: Infinity }[event.key];
    if (!steps || !this.at) return;
    event.preventDefault();
    const { value, extent } = this.at;
    this.moveTo(value + (steps * (extent[1] - extent[0])) / KEY_STEPS);
  }

  /** Snaps to a round number of about a pixel's worth. */
  private moveTo(position: number): void {
    if (!this.at) return;
    const { min, max, width } = this.chart.scales.x;
    const [low, high] = this.at.extent;
    const step = 10 ** Math.floor(Math.log10((2 * (max - min)) / width));
    const rounded = Number((Math.round(position / step) * step).toPrecision(15));
    this.onMove(rounded + step / 2 >= high ? undefined : Math.max(low, rounded));
  }
}
