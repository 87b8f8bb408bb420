import { basename } from 'node:path';
import { DiagnosticSeverity, Range, uinteger, type Diagnostic } from 'vscode-languageserver';
import type { Verdict } from '../../analysis/verdicts/verdict.js';
import { counted } from '../../core/format.js';
import { Refusal } from '../../core/refusal.js';
import type { Span } from '../../data/table.js';
import { nameOf } from '../files.js';
import { spanOf } from '../queries.js';
import { capitalised, distanceText, failureText, joined } from '../wording.js';
import type { Context } from './context.js';
import { findings, worstOf } from './severity.js';

/** VS Code draws no more squiggles than about 500 a file. */
const MAX_DIAGNOSTICS = 499;
/** Leaves room for verdicts in a file that is full of faults. */
const MAX_PROBLEMS = 200;
const MAX_RELATED = 20;
/** With many columns every row is an ordinary extrapolation, so information underlines only this many characters. */
const QUIET_MARK = 3;

/** Bundles lie in dist/, beside docs/. */
const REGIMES_PAGE = new URL('../docs/regimes.md', import.meta.url).href;

/** A diagnostic before it has its range, which is worked out only for those that are sent. */
type Draft = Omit<Diagnostic, 'range'> & { readonly span: Span };

function verdictMessage(verdict: Verdict): string {
  const { regime, flags, unusual } = verdict;
  const lead = `${capitalised(regime ?? '')}, ${unusual ? 'unusual' : 'ordinary'} for this data`;
  return joined(lead, distanceText(verdict), flags.join(', '));
}

function lineRange(line = 1): Range {
  return Range.create(line - 1, 0, line - 1, uinteger.MAX_VALUE);
}

function failureDiagnostic({ uri, files }: Context, failure: Error): Diagnostic {
  const base = {
    severity: DiagnosticSeverity.Error,
    code: failure instanceof Refusal ? 'unreadable' : 'failure',
  };
  const { file, line } = failure instanceof Refusal ? failure.place : {};
  if (file === nameOf(uri)) return { ...base, range: lineRange(line), message: failure.message };
  const location = file !== undefined && { uri: files.uriOf(file), range: lineRange(line) };
  return {
    ...base,
    range: lineRange(),
    message: failureText(failure),
    relatedInformation: location && line ? [{ location, message: failure.message }] : undefined,
  };
}

/** Bad input: at its cell in this file, and summed up on the header for the known file. */
function problemDrafts({ snapshot: { study, source }, files }: Context): Draft[] {
  const own = study.problems.filter((problem) => problem.source === source);
  const theirs = study.problems.filter(
    (problem) => problem.source !== source && problem.source === study.known.source,
  );
  const drafts = own.map(({ span, code, message }): Draft => ({
    span,
    code,
    message,
    severity: DiagnosticSeverity.Error,
  }));
  if (theirs.length === 0) return drafts;
  const summary = {
    span: source.table.headerSpan,
    code: 'known-rows',
    severity: DiagnosticSeverity.Warning,
    message: `${basename(study.known.source.name)} has ${counted(theirs.length, 'problem')}. Its rows that cannot be read are left out.`,
    relatedInformation: theirs
      .slice(0, MAX_RELATED)
      .map(({ source, span, message }) => ({ location: files.locate(source, span), message })),
  };
  return [summary, ...drafts];
}

/** Queries that could be read but not certified. */
function unjudgedDrafts({ snapshot: { study, verdicts } }: Context): Draft[] {
  const { queries } = study;
  if (!verdicts || verdicts.summary.unjudged <= queries.unreadable.size) return [];
  return Array.from(queries.rows.keys()).flatMap((query) => {
    const verdict = verdicts.at(query);
    if (verdict?.regime !== null || queries.unreadable.has(query)) return [];
    const message = `Not judged: ${verdict.problem}`;
    return { span: spanOf(queries, query), code: 'unjudged', severity: DiagnosticSeverity.Warning, message };
  });
}

function studyDiagnostics(context: Context): Diagnostic[] {
  const { snapshot, files } = context;
  const { study, source, reading } = snapshot;
  const onQueries = reading.shows === 'queries';
  const problems = [...problemDrafts(context), ...(onQueries ? unjudgedDrafts(context) : [])];
  const found = onQueries ? findings(snapshot) : [];
  const drafts = problems.slice(0, Math.max(MAX_PROBLEMS, MAX_DIAGNOSTICS - found.length));
  for (const { query, verdict, code, severity } of worstOf(found, MAX_DIAGNOSTICS - drafts.length)) {
    const codeDescription = { href: `${REGIMES_PAGE}#${code}` };
    const { start, end } = spanOf(study.queries, query);
    drafts.push({
      span: { start, end: severity <= DiagnosticSeverity.Warning ? end : Math.min(end, start + QUIET_MARK) },
      code,
      codeDescription,
      severity,
      message: verdictMessage(verdict),
    });
  }
  const unlisted = problems.length + found.length - drafts.length;
  if (unlisted > 0) {
    const message = `The worst ${drafts.length} are listed, and ${counted(unlisted, 'more is', 'more are')} not. "Polate: Export Annotated Table" has every query.`;
    drafts.push({
      span: source.table.headerSpan,
      code: 'more',
      severity: DiagnosticSeverity.Information,
      message,
    });
  }
  return drafts.map(({ span, ...draft }) => ({ ...draft, range: files.locate(source, span).range }));
}

export function diagnostics(context: Context): Diagnostic[] {
  const { failure, reading } = context.snapshot;
  const isShown = reading.shows === 'queries' || reading.shows === 'known';
  const found = failure ? [failureDiagnostic(context, failure)] : isShown ? studyDiagnostics(context) : [];
  return found.map((diagnostic) => ({ ...diagnostic, source: 'polate' }));
}
