import { quickselect } from 'd3-array';
import { DiagnosticSeverity } from 'vscode-languageserver';
import type { Flag, Regime, Verdict } from '../../analysis/verdicts/verdict.js';
import type { Settings } from '../../protocol/settings.js';
import type { Snapshot } from '../snapshot.js';

const LEVELS = new Map<unknown, DiagnosticSeverity>([
  ['error', DiagnosticSeverity.Error],
  ['warning', DiagnosticSeverity.Warning],
  ['information', DiagnosticSeverity.Information],
  ['hint', DiagnosticSeverity.Hint],
]);

/** What is reported unless the user says otherwise, in the order in which it names a row's diagnostic. */
const REPORTED: readonly (Regime | Flag)[] = [
  'hyperpolation',
  'extrapolation',
  'off-manifold',
  'far',
  'incomplete',
];

/** Why a query is in Problems. */
export interface Finding {
  readonly query: number;
  readonly verdict: Verdict;
  readonly code: Regime | Flag;
  readonly severity: DiagnosticSeverity;
}

/** The most severe level that the user set for its regime or a flag. Failing that, `unusual` decides. */
function grade(
  verdict: Verdict,
  settings: Settings['severity'],
): Pick<Finding, 'code' | 'severity'> | undefined {
  if (verdict.regime === null) return undefined;
  const causes = [verdict.regime, ...verdict.flags].filter((code) => settings[code] !== 'off');
  let worst: Pick<Finding, 'code' | 'severity'> | undefined;
  for (const code of causes) {
    const severity = LEVELS.get(settings[code]);
    if (severity && severity < (worst?.severity ?? Infinity)) worst = { code, severity };
  }
  if (worst) return worst;
  const code = REPORTED.find((each) => causes.includes(each));
  return (
    code && { code, severity: verdict.unusual ? DiagnosticSeverity.Warning : DiagnosticSeverity.Information }
  );
}

/** The queries judged so far that deserve a diagnostic, in the file's order. */
export function findings({ verdicts, settings }: Snapshot): Finding[] {
  const found: Finding[] = [];
  for (let query = 0; query < (verdicts?.count ?? 0); query++) {
    const verdict = verdicts?.at(query);
    const graded = verdict && grade(verdict, settings.severity);
    if (graded) found.push({ query, verdict, code: graded.code, severity: graded.severity });
  }
  return found;
}

function worstFirst(a: Finding, b: Finding): number {
  return (
    a.severity - b.severity ||
    (b.verdict.distance ?? 0) - (a.verdict.distance ?? 0) ||
    (b.verdict.nearestDistance ?? 0) - (a.verdict.nearestDistance ?? 0)
  );
}

/** The `count` worst, in order. It reorders `found`. */
export function worstOf(found: Finding[], count: number): Finding[] {
  // d3's types allow only primitives, though it takes anything that it can compare.
  if (count < found.length) quickselect(found, count, 0, found.length - 1, worstFirst as never);
  return found.slice(0, count).sort(worstFirst);
}
