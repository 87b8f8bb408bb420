// What each of Polate's own requests does. What only a command needs is loaded when the command first runs.
import type { Engine, Job } from '../../analysis/engine/engine.js';
import type { ViewContext } from '../../analysis/views/context.js';
import type { RequestName, RequestParams, RequestResult } from '../../protocol/messages.js';
import type { Context } from '../features/context.js';
import { isOnDisk, nameOf } from '../files.js';
import { byPercent } from '../progress.js';
import type { Session } from '../session.js';
import type { Sessions } from '../sessions.js';
import type { Snapshot } from '../snapshot.js';
import { leftOutRows, locate, nextFlagged, rowsAt } from './rows.js';

interface Call {
  readonly session: Session;
  /** Does work on the study's current version, which the user has now asked about. */
  use<T>(work: (context: Context) => T | Promise<T>): Promise<T>;
  /** Carries the request's cancellation and progress. */
  job(engine: Engine): Job;
}

export type Handlers = {
  [Name in RequestName]: (params: RequestParams<Name>, call: Call) => Promise<RequestResult<Name>>;
};

const EXPORTS = {
  async table({ study, verdicts }: ViewContext<unknown>): Promise<string> {
    return (await import('../../analysis/verdicts/annotated.js')).annotatedCsv(study(), await verdicts());
  },
  async report(context: ViewContext<unknown>, methods?: readonly string[]): Promise<string> {
    return (await import('../report.js')).reportHtml(context, methods);
  },
};

function viewContext(
  snapshot: Snapshot,
  job: Job,
  publish: (partial: unknown) => void = () => {},
): ViewContext<unknown> {
  return {
    source: snapshot.source,
    study: () => snapshot.study,
    verdicts: () => snapshot.allVerdicts(),
    judge: (points) => snapshot.judges.judge(snapshot.study, points, { signal: job.signal }),
    explain: (query) => snapshot.explain(query),
    job,
    publish,
  };
}

export function handlersFor(sessions: Sessions): Handlers {
  const { engines, files, publisher, client } = sessions;
  return {
    async 'polate/annotate'(_, { session, use }) {
      session.asked = true;
      sessions.refresh(session);
      return use(() => null);
    },
    'polate/known': (_, { session }) =>
      session.use(({ reading }) =>
        'study' in reading ? files.uriOf(reading.study.known.source.name) : null,
      ),
    'polate/choices': async (change, { session }) =>
      (await import('./choices.js')).choicesFor(sessions, session, change),
    async 'polate/change'(change, { session }) {
      await (await import('./set-up.js')).changeStudy(sessions, session, change);
      return null;
    },
    'polate/rows': (params, { use }) => use((context) => rowsAt(context, params)),
    'polate/locate': (params, { use }) => use((context) => locate(context, params)),
    'polate/flagged': (params, { use }) => use((context) => nextFlagged(context, params)),
    'polate/leftOut': (_, { use }) => use(leftOutRows),
    async 'polate/suggest'(_, { use, job }) {
      const { suggestions } = await import('./suggest.js');
      return use((context) => suggestions(context, job(engines.views)));
    },
    async 'polate/samplePoint'(_, { use }) {
      const { samplePoint } = await import('./point.js');
      return use(({ snapshot }) => samplePoint(snapshot));
    },
    async 'polate/point'({ text }, { use, job }) {
      const { classifyPoint } = await import('./point.js');
      return use(({ snapshot }) => classifyPoint(snapshot, text, job(engines.predictions)));
    },
    async 'polate/export'({ kind, to }, { session, use, job }) {
      const text = await use(({ snapshot }) =>
        EXPORTS[kind](viewContext(snapshot, job(engines.views)), session.methods),
      );
      const { writeOut } = await import('../../workspace/out-file.js');
      await writeOut([text], nameOf(to), [...session.dependencies].filter(isOnDisk));
      return null;
    },
    async 'polate/fill'(_, { use, job }) {
      const { fillEdit } = await import('./fill.js');
      const { edit, summary } = await use((context) => fillEdit(context, job(engines.predictions)));
      await client.applyEdit('Fill In Predictions', edit);
      return summary;
    },
    async 'polate/ask'({ id, view, params }, { use, job }) {
      const { answerView } = await import('../../analysis/views/answer.js');
      const onProgress = byPercent((percent) =>
        publisher.notify('polate/panel', { type: 'progress', id, share: percent / 100 }),
      );
      const publish = (result: unknown): void =>
        publisher.notify('polate/panel', { type: 'partial', id, result });
      return use(({ snapshot }) =>
        answerView(view, params, viewContext(snapshot, { ...job(engines.views), onProgress }, publish)),
      );
    },
  };
}
