// A report has no editor to ask, so the panel's questions are answered in advance.
import { formatSpec, parseSpec } from '../../core/methods/spec.js';
import { Refusal } from '../../core/refusal.js';
import { verdictList } from '../fits/predict.js';
import { answerView } from './answer.js';
import type { ViewContext } from './context.js';
import { worstFirst } from './features.js';
import type * as views from './index.js';
import { slice, type Slice } from './slice-view.js';
import { overviewOf, type Overview } from './study-views.js';

type Views = typeof views;
type Question = readonly [view: keyof Views, params: object];

export type RecordedAnswer = { readonly view: keyof Views; readonly params: object } & (
  { readonly result: unknown } | { readonly failure: string }
);

/** Limits that keep a report small enough to mail. */
const MOST = { slices: 8, columns: 4, explained: 300 };

/** A refusal is kept too, for the page to show as the editor would. */
async function record([view, params]: Question, context: ViewContext<unknown>): Promise<RecordedAnswer> {
  try {
    return { view, params, result: await answerView(view, params, context) };
  } catch (error) {
    if (error instanceof Refusal) return { view, params, failure: error.message };
    throw error;
  }
}

/** The slice that the panel opens on, then those along the most telling other features. */
async function slicesOf({ varying }: Overview, context: ViewContext<unknown>): Promise<Slice[]> {
  const first = await slice(context, {});
  const others = varying.filter((name) => name !== first.feature).slice(0, MOST.slices - 1);
  return [first, ...(await Promise.all(others.map((feature) => slice(context, { feature }))))];
}

/** One method's questions stay together, so that each finds its fit still at hand. */
function fitQuestions({ offers, quick }: Overview, slices: readonly Slice[]): Question[] {
  const places = slices.map(({ feature, through, range }) => ({
    feature,
    queryRow: through?.side === 'query' ? through.row : undefined,
    range,
  }));
  const questions = offers.flatMap(({ name, options }): Question[] => {
    const spec = formatSpec({ ...parseSpec(name), options });
    const curves = places.map((place): Question => ['curve', { spec, ...place }]);
    return quick ? [...curves, ['score', { spec }]] : curves;
  });
  return [...questions, ['noise', {}]];
}

/** What a report holds. `specs` are the methods to show, in place of those that the panel would offer. */
export async function recordAnswers(
  host: ViewContext<unknown>,
  specs: readonly string[] = [],
): Promise<RecordedAnswer[]> {
  const { onProgress, ...job } = host.job;
  const context = { ...host, job, publish() {} };
  const study = context.study();
  const usual = overviewOf(study);
  const chosen = specs
    .map(parseSpec)
    .map(({ method, options }) => ({ name: method.name, options, on: true }));
  const overview = {
    ...usual,
    offers: chosen.length > 0 ? chosen : usual.offers.filter(({ on }) => on || usual.quick),
  };

  const verdicts = verdictList(await context.verdicts());
  const slices = study.target && study.target.kind !== 'text' ? await slicesOf(overview, context) : [];
  const explained = new Set([
    ...(slices[0]?.through?.side === 'query' ? [slices[0].through.row] : []),
    ...verdicts
      .toSorted(worstFirst)
      .slice(0, MOST.explained)
      .map(({ row }) => row),
  ]);
  const columns = overview.columns.slice(0, MOST.columns);
  const questions: Question[] = [
    ['queries', {}],
    ...[...explained].map((queryRow): Question => ['queryDetail', { queryRow }]),
    ...columns.flatMap((x) => columns.map((y): Question => ['projection', { x, y }])),
    ...(slices.length > 0 ? fitQuestions(overview, slices) : []),
  ];
  if (slices.length > 0 && verdicts.some(({ regime }) => regime === 'hyperpolation'))
    questions.push(['surface', {}]);
  // A table with neither target nor queries is most likely one of vectors.
  if (!study.target && verdicts.length === 0) questions.push(['paths', {}]);

  const answers: RecordedAnswer[] = [
    { view: 'overview', params: {}, result: overview },
    ...slices.map((result) => ({ view: 'slice' as const, params: { feature: result.feature }, result })),
  ];
  const isSlow = ([view]: Question): boolean => view !== 'queryDetail' && view !== 'projection';
  const steps = questions.filter(isSlow).length;
  let done = 0;
  for (const question of questions) {
    job.signal?.throwIfAborted();
    answers.push(await record(question, context));
    if (isSlow(question)) onProgress?.(++done / steps);
  }
  return answers;
}
