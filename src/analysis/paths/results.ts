import type { PathKind } from '../../core/paths/kinds.js';
import type { NormDip, Stretch } from '../../core/paths/path.js';
import type { NormRange } from '../../core/paths/space.js';
import type { Flag, Regime } from '../verdicts/verdict.js';

export type { PathKind };

/** A row number from 1, or a label. Text that is a whole number is a row, unless it starts with `label:`. */
export type PathEnd = number | string;

export interface NamedRow {
  /** From 1, header excluded. */
  readonly row: number;
  readonly label: string | null;
}

export interface PathStep {
  readonly t: number;
  readonly point: readonly number[];
  readonly norm: number;
  /** The percentage of known rows whose norm is no greater. */
  readonly normPercentile: number;
  /** 1 around a typical known row, and under 0.1 in a void. */
  readonly density: number;
  /** The distance from the step before. */
  readonly stepLength: number;
  readonly nearest: readonly (NamedRow & { readonly distance: number })[];
  /** `null` when it is not known; `problem` then says why. */
  readonly regime: Regime | null;
  readonly flags: readonly Flag[];
  readonly problem?: string;
}

export interface PathVerdict {
  /** Whether the whole path keeps a usual norm and crosses no void. */
  readonly supported: boolean;
  readonly text: string;
  /** The kind that is known to be supported between these rows, if any is. */
  readonly recommendation: PathKind | null;
  readonly voids: readonly Stretch[];
  /** Where the path loses most norm. */
  readonly dip: NormDip;
  /** The geodesic's narrowest way between separate clusters. */
  readonly crossing: { readonly from: NamedRow; readonly to: NamedRow; readonly width: number } | null;
}

export interface CheckedPath {
  readonly kind: PathKind;
  readonly verdict: PathVerdict;
  readonly notes: readonly string[];
  /** The known rows that a geodesic follows. */
  readonly route?: readonly NamedRow[];
  readonly steps: readonly PathStep[];
}

export interface Distribution {
  readonly mean: number;
  readonly deviation: number;
  /** Bin i runs from i to i + 1 times `binWidth`. */
  readonly binWidth: number;
  readonly counts: readonly number[];
}

/** What lerp does between pairs of rows, across the whole table. */
export interface Survey {
  readonly pairs: number;
  /** False when every pair was taken. */
  readonly sampled: boolean;
  /** In degrees. */
  readonly angle: Distribution;
  /** The norm of lerp's midpoint, as a share of the mean of its ends' norms. */
  readonly midpointNorm: Distribution;
  /** cos(θ/2), which the midpoint's norm equals when the ends' norms are equal. */
  readonly cosHalfAngle: Distribution;
  /** The share of midpoints that are shorter than 99% of rows. */
  readonly shortShare: number;
  readonly lerpKeepsNorm: boolean;
  readonly text: string;
}

export interface VectorSurvey {
  readonly vectors: {
    readonly rows: number;
    readonly dims: number;
    /** Such as "76 vectors of 50 dimensions (vector), labelled by word". */
    readonly text: string;
    readonly notes: readonly string[];
  };
  readonly norms: NormRange;
  /** `null` with fewer than two distinct nonzero rows. */
  readonly survey: Survey | null;
}

export interface PathEnds {
  readonly from: NamedRow;
  readonly to: NamedRow;
  /** In degrees; `null` when an end is the zero vector. */
  readonly angle: number | null;
}

export interface PathCheck extends VectorSurvey, PathEnds, CheckedPath {}

export type Place = readonly [number, number];

/** Rows and paths on a plane. */
export interface Projection {
  readonly name: string;
  readonly axes: readonly [string, string];
  /** A sample of the rows, with every row that a step or a verdict names. */
  readonly rows: readonly (NamedRow & { readonly at: Place })[];
  /** For each path, the place of each step. */
  readonly paths: readonly (readonly Place[])[];
}

/** Paths of several kinds between the same rows. */
export interface PathComparison extends VectorSurvey, PathEnds {
  readonly paths: readonly CheckedPath[];
  /** The kinds that do not exist between these rows. */
  readonly refused: readonly { readonly kind: PathKind; readonly reason: string }[];
  /** Present when the paths are to be drawn. */
  readonly projections?: readonly Projection[];
}
