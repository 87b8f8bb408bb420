import type { Flag, Regime } from '../core/geometry/regime.js';

export type Severity = 'auto' | 'error' | 'warning' | 'information' | 'hint' | 'off';

/** The `polate.*` settings, which package.json describes. */
export interface Settings {
  readonly annotate: boolean;
  readonly severity: Readonly<Partial<Record<Regime | Flag, Severity>>>;
  readonly predictions: boolean;
  readonly level: number;
  readonly methods: readonly string[];
  readonly maxLenses: number;
}

/** What a client may say of itself as it starts the server. */
export interface InitializationOptions {
  /** Whether it has the `ClientCommands`, for lenses and quick fixes to run. */
  readonly commands?: boolean;
  /** When false, polate.json may name only files inside the workspace. */
  readonly trusted?: boolean;
}
