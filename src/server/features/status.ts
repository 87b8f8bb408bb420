import { basename } from 'node:path';
import { describeStudy } from '../../analysis/study/describe.js';
import type { Verdicts } from '../../analysis/verdicts/verdict.js';
import { describeSummary } from '../../analysis/verdicts/words.js';
import { counted, listed } from '../../core/format.js';
import type { Status } from '../../protocol/messages.js';
import type { Snapshot } from '../snapshot.js';
import { failureText, joined, studyText } from '../wording.js';

function progressText({ state, share, verdicts, study }: Snapshot): string {
  if (study.queries.rows.length === 0) return 'no queries';
  if (state === 'stopped') return 'stopped before every query was judged';
  if (state === 'ready') return describeSummary((verdicts as Verdicts).summary);
  return `judging ${counted(study.queries.rows.length, 'query', 'queries')}, ${Math.floor(100 * share)}%`;
}

/** How a file stands: `detail` is its header lens, and `text` the short form for a status bar. */
export function statusOf(snapshot: Snapshot): Omit<Status, 'uri'> {
  const { reading, failure, state } = snapshot;
  if (failure) return { state: 'failed', text: 'Polate: not checked', detail: failureText(failure) };
  if (!('study' in reading)) return { state: 'none', text: '', detail: '' };
  const { study } = reading;
  if (reading.shows === 'offer') {
    const rows = counted(study.queries.rows.length, 'row');
    return {
      state: 'offered',
      text: 'Polate',
      detail: `Polate: predict ${study.target?.name} in the ${rows} where it is blank?`,
    };
  }
  if (reading.shows === 'known') {
    const [first, ...others] = reading.queryFiles.map((file) => basename(file));
    const users = listed(others.length > 1 ? [first, `${others.length} more files`] : [first, ...others]);
    const text = counted(study.known.rows.length, 'known row');
    return { state: 'ready', text, detail: joined(describeStudy(study), `for ${users}`) };
  }
  if (state === 'idle') return { state: 'ready', text: 'Polate', detail: studyText(study) };
  const text = progressText(snapshot);
  return { state, text, detail: joined(studyText(study), text) };
}
