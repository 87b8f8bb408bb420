import { MAX_DRAWN } from '../../src/core/thin.js';
import type { ViewParams } from '../../src/protocol/panel.js';
import { paddedRange, type Range } from '../charts/axes.js';
import type { Zoom } from '../charts/plot.js';
import { live, recorded } from '../shell/host.js';
import { savedState } from '../shell/state.js';
import type { Panel } from '../shell/view.js';
import type { Overview } from '../ui/study.js';
import type { Slice } from './figure.js';
import type { Place } from './lineup.js';

/** These belong to one feature, and lapse on another. */
interface OnAxis {
  readonly feature: string;
  readonly cutoff?: number;
  readonly zoom?: Zoom;
}

/** Where the user is looking: along which feature, through which query, how close, and with what cut-off. */
export class Viewpoint {
  /** Until the user picks a feature, it follows the selected query. */
  private readonly state = savedState<{ feature?: string; axis?: OnAxis }>('viewpoint', {});

  constructor(private readonly panel: Panel) {}

  pick(feature: string): void {
    this.state.feature = feature;
  }

  on({ feature }: Slice): OnAxis {
    return this.state.axis?.feature === feature ? this.state.axis : { feature };
  }

  change(slice: Slice, change: Partial<OnAxis>): void {
    this.state.axis = { ...this.on(slice), ...change };
  }

  /** The slice to ask for, given the one on show. A report has just one for each feature. */
  sliceParams({ varying, known }: Overview, shown: Slice | undefined): ViewParams<'slice'> {
    const { feature } = this.state;
    if (!live) return { feature: feature ?? recorded('slice')[0]?.feature };
    return {
      feature,
      queryRow: varying.length > 1 ? this.panel.queryRow : undefined,
      within: shown && known > MAX_DRAWN ? this.aroundZoom(shown) : undefined,
    };
  }

  /** Where to ask for curves. */
  place(slice: Slice): Place {
    const { cutoff = Infinity } = this.on(slice);
    return {
      feature: slice.feature,
      queryRow: slice.through?.side === 'query' ? slice.through.row : undefined,
      range: (live ? this.aroundZoom(slice) : undefined) ?? this.wholeRange(slice),
      cutoff: cutoff < slice.extent[1] ? cutoff : undefined,
    };
  }

  rangeInView(slice: Slice): Range {
    return this.on(slice).zoom?.x ?? this.wholeRange(slice);
  }

  /** With room on either side for a pan to uncover. */
  private aroundZoom(slice: Slice): Range | undefined {
    const { zoom } = this.on(slice);
    return zoom && paddedRange(zoom.x, 0.25);
  }

  /** Widened for a selected query that was too far away to be shown unasked. */
  private wholeRange({ range, queries, through }: Slice): Range {
    const x = queries.x[queries.rows.indexOf(this.panel.queryRow ?? 0)];
    return live && !through && (x < range[0] || x > range[1]) ? paddedRange([...range, x], 0.04) : range;
  }
}
