import type { Parameters } from '../../core/methods/method.js';
import { DEFAULT_METHOD, METHODS } from '../../core/methods/registry.js';
import { parseSpec, type OptionValue } from '../../core/methods/spec.js';
import { Refusal } from '../../core/refusal.js';
import { DEFAULT_LEVEL } from '../fits/results.js';
import type { Feature, Study } from '../study/study.js';
import type { Explanation } from '../verdicts/verdict.js';
import { varyingFeatures } from './columns.js';
import type { ViewContext } from './context.js';
import { queryAt } from './features.js';

/** A method that is offered before the user has chosen any. */
export interface Offer {
  readonly name: string;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly on: boolean;
}

export interface Overview {
  readonly features: readonly Omit<Feature, 'dim'>[];
  /** The features in which the known rows vary, the most telling first. */
  readonly varying: readonly string[];
  /** What a projection can show, the most telling first. */
  readonly columns: readonly string[];
  readonly target: Study['target'];
  /** False when the target is only a guess. */
  readonly sure: boolean;
  readonly known: number;
  /** Whether there are few enough known rows to score methods unasked. */
  readonly quick: boolean;
  readonly leftOut: number;
  readonly queries: number;
  /** The share of truths that bands should hold. */
  readonly level: number;
  /** The methods that can work with this many features. */
  readonly methods: readonly {
    readonly name: string;
    readonly summary: string;
    readonly parameters: Parameters;
  }[];
  /** The study's own method comes first. */
  readonly offers: readonly Offer[];
}

/** A few that go wrong in different ways. */
const OFFERED = {
  one: { on: ['polynomial', 'gp', 'spline'], off: ['linear', 'fourier', 'kalman', 'forest'] },
  several: { on: ['polynomial', 'gp', 'forest'], off: ['mlp'] },
};
/** Through more rows than this, a spline only scribbles over them. */
const SPLINE_ROWS = 100;
const QUICK_ROWS = 20_000;

function columnsOf(study: Study): string[] {
  const { features, target } = study;
  const names = [...new Set([...varyingFeatures(study), ...features])].map(({ name }) => name);
  return names.length === 1 && target && target.kind !== 'text' ? [...names, target.name] : names;
}

export function overviewOf(study: Study): Overview {
  const varying = varyingFeatures(study);
  const several = varying.length > 1 || varying[0]?.kind === 'category';
  const methods = METHODS.filter(({ tags }) => !several || tags.includes('multivariate'));
  const known = study.known.points.count;
  const { method, options } = parseSpec(study.options.method ?? DEFAULT_METHOD);
  const { on, off } = OFFERED[several ? 'several' : 'one'];
  const others = [...on, ...off]
    .filter((name) => name !== method.name && methods.some((other) => other.name === name))
    .map((name) => ({
      name,
      options: {},
      on: on.includes(name) && (name !== 'spline' || known <= SPLINE_ROWS),
    }));
  return {
    features: study.features.map(({ name, kind, levels }) => ({ name, kind, levels })),
    varying: varying.map(({ name }) => name),
    columns: columnsOf(study),
    target: study.target,
    sure: study.sure,
    known,
    quick: known <= QUICK_ROWS,
    leftOut: study.known.leftOut.length,
    queries: study.queries.points.count,
    level: DEFAULT_LEVEL,
    methods: methods.map(({ name, summary, parameters }) => ({ name, summary, parameters })),
    offers: [{ name: method.name, options, on: true }, ...others],
  };
}

/** What was understood of the file. When it is no study, the reason why. */
export function overview(context: ViewContext<never>): Overview | { readonly problem: string } {
  let study;
  try {
    study = context.study();
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.message };
    throw error;
  }
  return overviewOf(study);
}

export interface QueryDetail extends Pick<Explanation, 'why' | 'flags' | 'baseline'> {
  /** Its features as written. Of many, only the first, after those to blame. */
  readonly cells: readonly { readonly name: string; readonly text: string; readonly blamed: boolean }[];
}

const MAX_CELLS = 12;
const MAX_BLAMED = 3;

/** Why the query on a row has its regime, or `null` when that row is no query. */
export async function queryDetail(
  context: ViewContext<never>,
  { queryRow }: { readonly queryRow: number },
): Promise<QueryDetail | null> {
  const study = context.study();
  const query = queryAt(study, queryRow);
  if (query < 0) return null;
  const { why, flags, baseline, blamed } = await context.explain(query);
  const { source, columns } = study.queries;
  const shown = [...new Set([...blamed, ...study.features.keys()])].slice(0, MAX_CELLS).sort((a, b) => a - b);
  const cells = shown.map((index) => ({
    name: study.features[index].name,
    text: columns[index] < 0 ? '' : source.table.cellText(queryRow - 1, columns[index]),
    blamed: blamed.slice(0, MAX_BLAMED).includes(index),
  }));
  return { why, flags, baseline, cells };
}
