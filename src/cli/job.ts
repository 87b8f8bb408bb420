import type { Job } from '../analysis/engine/engine.js';
import { withEngine } from '../analysis/engine/with-engine.js';

/** A bar that came and went within this many milliseconds would only flicker. */
const BAR_DELAY = 400;

/** Runs work, in workers if it is `heavy`, with a progress bar once it lasts and a terminal is watching. */
export async function runJob<T>(label: string, heavy: boolean, work: (job: Job) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return withEngine(heavy, (engine) => work({ engine }));
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const bar = new SingleBar(
    { format: `${label} {bar} {percentage}%`, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  const showAt = performance.now() + BAR_DELAY;
  const onProgress = (share: number): void => {
    if (bar.isActive) bar.update(share);
    else if (performance.now() > showAt) bar.start(1, share);
  };
  try {
    return await withEngine(heavy, (engine) => work({ engine, onProgress }));
  } finally {
    bar.stop();
  }
}
