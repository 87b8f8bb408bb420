import { Classifier } from '../../analysis/verdicts/classifier.js';
import { summarizeStudy } from '../../analysis/study/describe.js';
import { runJob } from '../job.js';
import { studyCommand, type StudyFlags } from '../options.js';
import { write } from '../output.js';
import { inputsOf, loadStudy } from '../study.js';

export const classifyCommand = studyCommand('classify').action(
  async (known: string, queries: string | undefined, flags: StudyFlags) => {
    const study = await loadStudy(known, queries, flags);
    const verdicts = await runJob('Classifying', true, (job) =>
      new Classifier(job.engine, true).classify(study, job),
    );
    const all = Array.from({ length: verdicts.count }, (_, query) => verdicts.at(query));
    const result = { study: summarizeStudy(study), summary: verdicts.summary, queries: all };
    await write(JSON.stringify(result), flags.out, inputsOf(study));
  },
);
