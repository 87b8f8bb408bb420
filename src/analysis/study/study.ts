import type { Points } from '../../core/points.js';
import type { DateOrder, DecimalMark, Problem, Source } from '../../data/table.js';

/** What a user may state about a study, in `polate.json` or by flags. The rest is inferred. */
export interface StudyOptions {
  readonly target?: string | null;
  readonly features?: readonly string[];
  readonly ignore?: readonly string[];
  readonly categorical?: readonly string[];
  /** Noise per column, in its own units, that does not count as a dimension. */
  readonly tolerance?: Readonly<Record<string, number>>;
  /** How many principal directions to keep. */
  readonly components?: number;
  /** The column that holds the output of the user's own model. */
  readonly prediction?: string;
  readonly method?: string;
  readonly period?: number;
  readonly bounds?: readonly [number | null, number | null];
  /** Settles dates such as 01/02/2024. */
  readonly dateOrder?: DateOrder;
  /** Settles numbers such as 1,234. */
  readonly decimal?: DecimalMark;
}

export interface Feature {
  readonly name: string;
  readonly kind: 'number' | 'date' | 'category';
  /** Its first dimension in the points. A category takes one for each level, any other feature just one. */
  readonly dim: number;
  /** A category's levels among the known rows. */
  readonly levels: readonly string[];
}

/** One side of a study. */
export interface Rows {
  readonly source: Source;
  /** The table row, from 0, of each point. */
  readonly rows: Int32Array;
  /** Dates are days since 1970, and categories are one-hot. */
  readonly points: Points;
  /** NaN where the target is blank or not a number. */
  readonly targets: Float64Array;
  /** The table column of each feature, or -1 where the file lacks it. */
  readonly columns: readonly number[];
  /** The table column of the target, or -1. */
  readonly targetColumn: number;
}

/** Known rows have every feature, and the target if there is one. */
export interface KnownRows extends Rows {
  /** Per dimension, the most that writing a value down can have moved it. 0 is exact. */
  readonly rounding: Float64Array;
  readonly leftOut: readonly { readonly row: number; readonly reason: string }[];
}

/** A missing feature is NaN in all its dimensions, and an unseen level is 0 in all of them. */
export interface QueryRows extends Rows {
  /** Laid out like `points.values`: half of each cell's last written decimal place. 0 is exact. */
  readonly rounding: Float64Array;
  /** Why a query cannot be judged, by its index. */
  readonly unreadable: ReadonlyMap<number, string>;
  /** The `prediction` column. */
  readonly predictions?: Float64Array;
}

export interface Study {
  readonly features: readonly Feature[];
  readonly target?: { readonly name: string; readonly kind: 'number' | 'date' | 'text' };
  /** The columns that could be the target, likeliest first. Empty when the user named it. */
  readonly targetChoices: readonly string[];
  readonly known: KnownRows;
  readonly queries: QueryRows;
  readonly options: StudyOptions;
  /** False when the target is a guess that the editor should only offer. */
  readonly sure: boolean;
  /** Columns that are neither feature nor target. */
  readonly ignored: readonly { readonly name: string; readonly reason: string }[];
  /** Bad input in the rows and columns that the study uses. */
  readonly problems: readonly (Problem & { readonly source: Source })[];
}
