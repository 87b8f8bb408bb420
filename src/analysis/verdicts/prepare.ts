import { measureNorms, type Norms } from '../../core/geometry/baseline.js';
import { affineFlat, type FlatFinder } from '../../core/geometry/flat.js';
import { Judge } from '../../core/geometry/judge.js';
import { Locator } from '../../core/geometry/locator.js';
import { findSupport, type Known, type Support } from '../../core/geometry/support.js';

/** Known rows, as the geometry takes them. */
export interface Reference {
  readonly known: Known;
  readonly components?: number;
}

/** All that any thread needs to judge queries against a reference. */
export interface Prepared {
  readonly support: Support;
  readonly norms: Norms;
}

export async function flatFinder({ components }: Reference): Promise<FlatFinder> {
  if (components === undefined) return affineFlat;
  return (await import('../../core/geometry/principal-flat.js')).principalFlat(components);
}

export async function prepareJudge(reference: Reference): Promise<Judge> {
  const findFlat = await flatFinder(reference);
  const locator = new Locator(findSupport(reference.known, findFlat));
  return new Judge(locator, measureNorms(locator, findFlat));
}

export function preparedBy({ locator, norms }: Judge): Prepared {
  return { support: locator.support, norms };
}

export function judgeFrom({ support, norms }: Prepared): Judge {
  return new Judge(new Locator(support), norms);
}
