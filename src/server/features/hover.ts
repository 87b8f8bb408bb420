import { MarkupKind, type Hover, type Position } from 'vscode-languageserver';
import type { Values } from '../../analysis/fits/results.js';
import { formatValue } from '../../analysis/study/describe.js';
import { quotedNames } from '../../analysis/study/names.js';
import type { Sentence } from '../../analysis/verdicts/verdict.js';
import { modelError } from '../../analysis/verdicts/model-error.js';
import { describeBaseline } from '../../analysis/verdicts/words.js';
import { counted, exactPercent } from '../../core/format.js';
import type { Span } from '../../data/table.js';
import { isOnDisk } from '../files.js';
import { escapeMarkdown as escape, markdownLink } from '../markdown.js';
import { indexOfRow, predictionAt, spanOf } from '../queries.js';
import { capitalised, distanceText, joined, predictionText } from '../wording.js';
import type { Context } from './context.js';
import { statusOf } from './status.js';

const MAX_LISTED = 8;
/** A hover is worth a longer wait than a lens, which is asked for again. */
const HOVER_PATIENCE_MS = 5_000;

/** Paragraphs of Markdown. */
type Section = readonly (string | false | undefined)[];

const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

function knownRowLink({ snapshot, files }: Context, row: number): string {
  const { source } = snapshot.study.known;
  if (!isOnDisk(source.name)) return `row ${row}`;
  const { uri, range } = files.locate(source, source.table.rowSpan(row - 1));
  return markdownLink(`row ${row}`, `${uri}#L${range.start.line + 1}`);
}

function sentenceText(context: Context, sentence: Sentence): string {
  return sentence
    .map((part) => (typeof part === 'string' ? escape(part) : knownRowLink(context, part.knownRow)))
    .join('');
}

/** How the prediction was made. Its value is in the title, where a small hover shows it without scrolling. */
function predictionSection({ snapshot: { forecast } }: Context, query: number): Section {
  if (!forecast) return [];
  const { predictions } = forecast;
  if (!predictions) return ['Predicting…'];
  if (predictions instanceof Error) return [escape(`No prediction: ${predictions.message}`)];
  const { method, level, notes, queries } = predictions;
  const interval = queries[query].lower === null ? '' : `, with a ${exactPercent(level)} interval`;
  return [escape(`Predicted by ${method}${interval}.`), bullets(notes.map(escape))];
}

function methodsSection({ snapshot: { study, forecast } }: Context, query: number): Section {
  const { target } = study;
  if (!target || !forecast?.methods.size) return [];
  const cell = (values: Values | Error): string => {
    if (values instanceof Error) return values.message;
    const value = values.value[query];
    return Number.isFinite(value)
      ? formatValue(target, value, 4)
      : (values.remarks?.get(query) ?? 'no value');
  };
  const rows = Array.from(
    forecast.methods,
    ([spec, values]) => `| ${escape(spec)} | ${escape(cell(values))} |`,
  );
  return [[`| Method | ${escape(target.name)} |`, '| :-- | :-- |', ...rows].join('\n')];
}

async function querySections(context: Context, query: number): Promise<Section[]> {
  const { snapshot } = context;
  await snapshot.settle([query], HOVER_PATIENCE_MS);
  const verdict = snapshot.verdicts?.at(query);
  if (!verdict)
    return [
      [snapshot.state === 'working' ? 'This query is waiting to be judged.' : 'This query was not judged.'],
    ];
  if (verdict.regime === null) return [[`**Not judged.** ${escape(verdict.problem ?? '')}`]];
  const { why, flags, baseline } = await snapshot.explain(query);
  const predicted = predictionAt(snapshot, query);
  const value = predicted && predictionText(snapshot.study, predicted);
  const title = joined(
    `**${capitalised(verdict.regime)}**`,
    distanceText(verdict),
    value && `**${escape(`${snapshot.study.target?.name} ${value}`.trim())}**`,
  );
  return [
    [
      title,
      why.map((sentence) => sentenceText(context, sentence)).join(' '),
      bullets(flags.map(({ flag, why }) => `**${flag}**: ${sentenceText(context, why)}`)),
      baseline && escape(baseline),
      predicted?.remark && escape(predicted.remark),
    ],
    methodsSection(context, query),
    predictionSection(context, query),
  ];
}

function headerSections(context: Context): Section[] {
  const { snapshot } = context;
  const { study, verdicts, state } = snapshot;
  const { features, ignored, known } = study;
  const namesOf = (list: readonly { name: string }[]): string => quotedNames(list.map(({ name }) => name));
  const categories = features.filter(({ kind }) => kind === 'category');
  const capped = (items: readonly string[], count: number): string =>
    bullets(count > items.length ? [...items, `and ${count - items.length} more`] : items);
  const leftOut = known.leftOut
    .slice(0, MAX_LISTED)
    .map(({ row, reason }) => `${knownRowLink(context, row + 1)}: ${escape(reason)}`);

  return [
    [
      `**${escape(capitalised(statusOf(snapshot).detail))}**`,
      escape(`Features: ${namesOf(features)}.`),
      categories.length > 0 && escape(`Categories: ${namesOf(categories)}.`),
      ignored.length > 0 && 'Not used:',
      capped(
        ignored.slice(0, MAX_LISTED).map(({ name, reason }) => escape(`"${name}": ${reason}`)),
        ignored.length,
      ),
      leftOut.length > 0 && `${counted(known.leftOut.length, 'known row')} left out:`,
      capped(leftOut, known.leftOut.length),
    ],
    verdicts && state === 'ready'
      ? [describeBaseline(verdicts.baseline), modelError(study, verdicts)?.statement].map(
          (text) => text && escape(text),
        )
      : [],
  ];
}

export async function hover(context: Context, position: Position): Promise<Hover | null> {
  const { snapshot, files } = context;
  const { shows } = snapshot.reading;
  if ((shows !== 'queries' && shows !== 'known') || snapshot.failure) return null;
  const { study, source } = snapshot;
  const { table } = source;
  const offset = files.textOf(source).offsetAt(position);
  const row = table.rowAt(offset);
  const query = shows === 'queries' ? indexOfRow(study.queries, row) : undefined;
  const leftOut = study.known.source === source && study.known.leftOut.find((each) => each.row === row);

  const answer = (span: Span, sections: readonly Section[]): Hover => ({
    range: files.locate(source, span).range,
    contents: {
      kind: MarkupKind.Markdown,
      value: sections
        .map((section) => section.filter(Boolean).join('\n\n'))
        .filter(Boolean)
        .join('\n\n---\n\n'),
    },
  });
  if (query !== undefined) return answer(spanOf(study.queries, query), await querySections(context, query));
  if (leftOut)
    return answer(table.rowSpan(leftOut.row), [
      [`**Left out of the known rows.** ${escape(leftOut.reason)}`],
    ]);
  const { start, end } = table.headerSpan;
  return start <= offset && offset <= end ? answer(table.headerSpan, headerSections(context)) : null;
}
