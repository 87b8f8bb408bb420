import { afterEach, expect, test, vi } from 'vitest';
import { FitLender } from '../../../src/analysis/engine/fit-lender.js';
import { predict, valuesAt } from '../../../src/analysis/fits/predict.js';
import { classified, curve, places } from '../fits/helpers.js';

const [study, verdicts] = await classified(curve([1, 2, 3], Math.sqrt), places(4));
const VALUES = { value: Float64Array.of(2), notes: [] };

/** An engine whose tasks end when the test says so. */
function heldEngine() {
  const tasks = [];
  const run = (name, input, { signal }) =>
    new Promise((finish) => tasks.push({ signal, finish: () => finish(VALUES) }));
  return { tasks, run, close() {} };
}

/** Lenses that are being predicted by `linear`, and a panel beside them. */
function editor() {
  const [thread, views] = [heldEngine(), heldEngine()];
  const lender = new FitLender(thread);
  const lenses = (method) => predict(study, verdicts, { method }, { engine: lender });
  const panel = (spec, choices, signal) =>
    valuesAt(study, spec, study.queries.points, { engine: lender.lendTo(views), signal }, choices);
  return { thread, views, lender, lenses, panel, predicted: lenses('linear') };
}

afterEach(() => vi.useRealTimers());

test('a fit that is under way or done is lent, and no other', async () => {
  const { thread, views, lender, panel, predicted } = editor();
  void panel('linear');
  thread.tasks[0].finish();
  await predicted;
  void panel('linear');
  expect([thread.tasks.length, views.tasks.length]).toEqual([3, 0]);
  void panel('spline');
  void panel('linear', { rows: [0, 1] });
  void panel('linear', { truth: 'x' });
  await lender.close();
  void panel('linear');
  expect([thread.tasks.length, views.tasks.length]).toEqual([3, 4]);
});

test('a borrower does not queue behind other work', () => {
  const { views, lenses, panel } = editor();
  void lenses('symbolic');
  void panel('linear');
  expect(views.tasks).toHaveLength(1);
});

test("a borrower's abort reaches the thread only if the task drags on", async () => {
  vi.useFakeTimers();
  const { thread, panel } = editor();
  const aborter = new AbortController();
  const asked = panel('linear', {}, aborter.signal);
  aborter.abort(new Error('Zoomed again.'));
  const { signal, finish } = thread.tasks[1];
  expect(signal.aborted).toBe(false);
  vi.runAllTimers();
  expect(signal.aborted).toBe(true);
  finish();
  await expect(asked).rejects.toThrow('Zoomed again.');
});
