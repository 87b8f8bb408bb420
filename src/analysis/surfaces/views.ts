import type { ViewContext } from '../views/context.js';
import { draw } from './drawing.js';
import { findSurfaces } from './findings.js';
import type { SurfaceParams, SurfaceView } from './results.js';

/** Candidate surfaces and baselines over two axes. Candidates are published as they are found. */
export async function surface(
  context: ViewContext<SurfaceView>,
  params: SurfaceParams,
): Promise<SurfaceView> {
  const { job } = context;
  let published = Promise.resolve();
  const findings = await findSurfaces(context.study(), params, job, (partial) => {
    // Whatever stops a partial drawing stops the final one too, and is reported there.
    published = published.then(async () => context.publish(await draw(partial, params, job))).catch(() => {});
  });
  await published;
  return draw(findings, params, job);
}
