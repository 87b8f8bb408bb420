import type { Points } from '../points.js';

/** Known rows to learn from. Every value is finite. */
export interface Sample {
  readonly points: Points;
  readonly targets: Float64Array;
}

/** What the user knows of the process behind the data. */
export interface Knowledge {
  /** In the units of the one feature; days for a date. */
  readonly period?: number;
  /** Hard limits on the target; `null` leaves that side open. */
  readonly bounds?: readonly [number | null, number | null];
  /** The true function, as a formula over the feature names. */
  readonly truth?: string;
}

/** The stated bounds, with an infinity for an open side. */
export function limitsOf({ bounds }: Knowledge): [low: number, high: number] {
  return [bounds?.[0] ?? -Infinity, bounds?.[1] ?? Infinity];
}

export interface FitContext extends Knowledge {
  /** A name for each dimension of the points, for messages and formulas. */
  readonly names: readonly string[];
  /** Features that never vary, which the points therefore leave out, with their values. */
  readonly constants?: ReadonlyMap<string, number>;
  /** The names of the features that hold dates. */
  readonly dates?: readonly string[];
  /** Writes a value of the one feature for a note: as a date, where it is one. */
  readonly formatX?: (x: number) => string;
  /** Receives the share of the fit that is done. */
  readonly progress?: (share: number) => void;
}

export interface Prediction {
  /** NaN where the method has no value; `remarks` then says why. */
  readonly value: Float64Array;
  /** Absent when the method has no interval at all; NaN where it has none for that point. */
  readonly lower?: Float64Array;
  readonly upper?: Float64Array;
  /** What the user should know about single points, by index. */
  readonly remarks?: ReadonlyMap<number, string>;
}

/** A finished fit. It never changes. */
export interface Model {
  /** `level` is the share of truths that the interval should hold. */
  predict(points: Points, level: number): Prediction;
  /** What the fit found, and whether it was capped, sampled or unconverged. */
  readonly notes: readonly string[];
  /** The share of hidden truths that its own backtests' intervals held, where it ran any. */
  coverage?(level: number): number;
  /** The memory that it holds on to, where that is far more than its rows take. */
  readonly bytes?: number;
}

/** Without a `default`, a number is estimated from the data. */
export type Parameter = { readonly summary: string } & (
  | {
      readonly type: 'integer' | 'number';
      readonly min: number;
      readonly max: number;
      readonly default?: number;
      /** Values worth comparing side by side in a fan. */
      readonly fan?: readonly number[];
    }
  | { readonly type: 'choice'; readonly choices: readonly string[]; readonly default: string }
  | { readonly type: 'boolean'; readonly default: boolean }
);

/** Starts the declaration of any number above 0. */
export const POSITIVE = { type: 'number', min: Number.MIN_VALUE, max: Number.MAX_VALUE } as const;

export const SEED = {
  type: 'integer',
  summary: 'Starts the random draws.',
  min: 0,
  max: 1e6,
  default: 1,
} as const;

export type Parameters = Readonly<Record<string, Parameter>>;

type Value<P extends Parameter> = P extends { type: 'choice'; choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { type: 'boolean' }
    ? boolean
    : P extends { default: number }
      ? number
      : number | undefined;

export type Options<P extends Parameters = Parameters> = { readonly [Name in keyof P]: Value<P[Name]> };

/** Claims that a method makes at its default options. The test battery checks each. */
export type Tag =
  | 'multivariate'
  | 'interval'
  | 'passes-through-data'
  | 'ignores-units'
  | 'ignores-row-order'
  | 'obeys-period';

export interface Method<P extends Parameters = Parameters> {
  readonly name: string;
  readonly summary: string;
  readonly tags: readonly Tag[];
  /** It takes seconds even on a small table, so it runs only when it is asked for by name. */
  readonly slow?: boolean;
  readonly parameters: P;
  /** Throws a `Refusal` that says why when the method cannot apply. */
  fit(sample: Sample, options: Options<P>, context: FitContext): Model;
}

/** Infers the type of a method's options from its parameters. */
export function defineMethod<const P extends Parameters>(method: Method<P>): Method<P> {
  return method;
}
