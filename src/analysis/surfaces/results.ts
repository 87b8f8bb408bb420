/** Ways to leave a slice that need no clue from the data. */
export const BASELINES = {
  curve: 'extrusion of a fitted curve',
  nearest: 'extrusion from the nearest known row',
  additive: 'additive, f(x) + f(y)',
} as const;
export type BaselineName = keyof typeof BASELINES;

export interface HyperpolateOptions {
  /** A dimension that the known rows have no column for. They lie at `at`, or else at 0 from an unknown origin. */
  readonly newDimension?: { readonly name: string; readonly at?: number };
  /** Answer with this baseline, whatever the search finds. */
  readonly baseline?: BaselineName;
  /** The share of the candidates' weight and noise that an interval holds; 0.9 unless given. */
  readonly level?: number;
}

/** A formula for people to read, and with more digits for Python. */
export interface Written {
  readonly formula: string;
  readonly python: string;
  readonly latex: string;
}

/** A surface that agrees with the known rows. */
export interface Candidate extends Written {
  /** The weights of all candidates sum to 1. */
  readonly weight: number;
  /** How much longer its description is than the best candidate's. */
  readonly extraBits: number;
  /** Its root mean square error on the known rows. */
  readonly error: number;
  /** False for an extrusion, which ignores the new direction. */
  readonly lifted: boolean;
}

export interface HyperpolatedQuery {
  readonly row: number;
  readonly value: number | null;
  /** `null` without evidence: data alone cannot bound the error of an extrusion. */
  readonly lower: number | null;
  readonly upper: number | null;
  readonly remark?: string;
}

/** The measurement that would best tell the candidates apart. */
export interface Measurement {
  readonly at: readonly { readonly name: string; readonly value: number }[];
  /** What each candidate expects there. */
  readonly expected: readonly (number | null)[];
  readonly sentence: string;
}

export interface Hyperpolation {
  /** Whether the known rows favour a surface that changes off the slice. It is a conjecture even so. */
  readonly evidence: boolean;
  /** Where the values come from: the first candidate, or a baseline. */
  readonly answer: 'conjecture' | BaselineName;
  /** A sentence or two that says what the answer is and why. */
  readonly summary: string;
  /** Where the known rows lie, such as "y = -20". */
  readonly slice: string;
  /** Best first. Empty when no simple formula fits. */
  readonly candidates: readonly Candidate[];
  readonly next: Measurement | null;
  readonly queries: readonly HyperpolatedQuery[];
  /** False while the search runs, and when it was stopped. */
  readonly complete: boolean;
  readonly notes: readonly string[];
}

export interface SurfaceParams extends HyperpolateOptions {
  /** The columns to draw across and up. By default one runs along the slice and one leaves it. */
  readonly axes?: readonly [string, string];
}

/** Heights over the two axes: `grid[j * x.values.length + i]` stands at `x.values[i]`, `y.values[j]`. */
export type Grid = readonly (number | null)[];

export interface SurfaceAxis {
  readonly name: string;
  readonly kind: 'number' | 'date';
  /** Rising, and evenly spaced. */
  readonly values: readonly number[];
}

export interface SurfacePoint {
  /** In its own file, from 1. */
  readonly row: number;
  readonly x: number;
  readonly y: number;
  readonly value: number | null;
}

/** All that the Surface view draws. A cross-section is one row or column of every grid. */
export interface SurfaceView extends Hyperpolation {
  readonly target: string;
  /** The columns that can be an axis. */
  readonly columns: readonly string[];
  readonly x: SurfaceAxis;
  readonly y: SurfaceAxis;
  /** Where the other columns stand in every grid. */
  readonly fixed: readonly { readonly name: string; readonly value: number }[];
  /** One for each candidate, in their order. */
  readonly grids: readonly Grid[];
  readonly baselines: readonly { readonly name: BaselineName; readonly label: string; readonly grid: Grid }[];
  /** The candidates' weighted mean distance from the best, in the target's units; `null` with fewer than two. */
  readonly disagreement: Grid | null;
  /** Sampled when there are many, which `notes` then says. */
  readonly known: readonly (SurfacePoint & { readonly onSlice: boolean })[];
  readonly asked: readonly SurfacePoint[];
}
