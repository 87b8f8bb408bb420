import type { Job } from '../../analysis/engine/engine.js';
import { refuseProblems } from '../../analysis/study/find.js';
import type { Study } from '../../analysis/study/study.js';
import { Classifier } from '../../analysis/verdicts/classifier.js';
import { errorOf, scoreQueries, type Scored } from '../../analysis/verdicts/model-error.js';
import type { Summary } from '../../analysis/verdicts/verdict.js';
import { describeBaseline, describeSummary } from '../../analysis/verdicts/words.js';
import { Refusal } from '../../core/refusal.js';
import { streamStudies } from '../../workspace/stream.js';
import { EXIT } from '../exit.js';
import { runJob } from '../job.js';
import type { StudyFlags } from '../options.js';
import { chosenFormat, note, write } from '../output.js';
import { announce, commandLineHost, inputsOf } from '../study.js';
import { WRITERS, type Batch, type Writer } from './formats.js';
import { Gate } from './gate.js';

export interface ClassifyFlags extends StudyFlags {
  readonly explain?: boolean;
  readonly failOn?: readonly string[];
}

export async function runClassify(
  known: string,
  queries: string | undefined,
  flags: ClassifyFlags,
): Promise<void> {
  const format = chosenFormat(flags);
  if (flags.explain && format === 'csv') throw new Refusal('--explain needs --format table or json.');
  const studies = streamStudies(known, queries, flags, commandLineHost);
  const first = (await studies.next()).value as Study;
  announce(first);
  const gate = new Gate(flags.failOn);
  await runJob('Classifying', true, (job) =>
    write(
      pieces(first, studies, WRITERS[format](flags.explain ?? false), gate, job),
      flags.out,
      inputsOf(first),
    ),
  );
  for (const failure of gate.failures()) {
    note(failure);
    process.exitCode = EXIT.gateTripped;
  }
}

/** The output, as each batch of queries is judged. */
async function* pieces(
  first: Study,
  rest: AsyncGenerator<Study>,
  writer: Writer,
  gate: Gate,
  job: Job,
): AsyncGenerator<string | Uint8Array> {
  const classifier = new Classifier(job.engine, true);
  const scored: Scored[][] = [];
  const judged = async (study: Study): Promise<Batch> => {
    refuseProblems(study);
    const verdicts = await classifier.classify(study, job);
    gate.check(verdicts);
    scored.push(scoreQueries(study, verdicts));
    return { study, verdicts, explain: (query) => classifier.explain(study, query) };
  };

  const opening = await judged(first);
  let { summary } = opening.verdicts;
  yield writer.begin(opening);
  yield* writer.rows(opening);
  for await (const study of rest) {
    const batch = await judged(study);
    summary = sumOf(summary, batch.verdicts.summary);
    yield* writer.rows(batch);
  }
  const { prediction } = first.options;
  const modelError = prediction === undefined ? undefined : errorOf(prediction, scored.flat());
  yield writer.end({ summary, modelError });
  note(`${describeSummary(summary)} · ${summary.unusual} unusual`);
  note(describeBaseline(opening.verdicts.baseline));
  if (modelError) note(modelError.statement);
}

function sumOf(a: Summary, b: Summary): Summary {
  return Object.fromEntries(
    Object.entries(a).map(([name, count]) => [name, count + b[name as keyof Summary]]),
  ) as Summary;
}
