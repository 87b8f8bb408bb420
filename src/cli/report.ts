import { Classifier } from '../analysis/verdicts/classifier.js';
import { studyContext } from '../analysis/views/study-context.js';
import { Refusal } from '../core/refusal.js';
import { reportHtml } from '../server/report.js';
import { runJob } from './job.js';
import type { StudyFlags } from './options.js';
import { write } from './output.js';
import { inputsOf, loadStudy } from './study.js';

export interface ReportFlags extends StudyFlags {
  readonly method?: readonly string[];
}

export async function runReport(
  known: string,
  queries: string | undefined,
  { method, ...flags }: ReportFlags,
): Promise<void> {
  if (flags.out === undefined && process.stdout.isTTY) {
    throw new Refusal('The report is an HTML page. Name a file for it, as in --out report.html.');
  }
  const study = await loadStudy(known, queries, flags);
  const html = await runJob('Writing the report', true, (job) =>
    reportHtml(studyContext(study, new Classifier(job.engine, true), job), method),
  );
  await write(html, flags.out, inputsOf(study));
}
