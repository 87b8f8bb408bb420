import { auto } from './auto/auto.js';
import { autoregression } from './autoregression.js';
import { damped } from './damped.js';
import { forest } from './forest.js';
import { linear } from './linear.js';
import type { Method } from './method.js';
import { polynomial } from './polynomial.js';
import { ridgeTrees } from './ridge-trees.js';
import { seasonalDrift } from './seasonal-drift.js';
import { spline } from './spline.js';
import { theta } from './theta.js';
import { tree } from './tree.js';

/** Every method, in the order in which users see them. */
// prettier-ignore
export const METHODS: readonly Method[] = [
  auto,
  linear,
  polynomial,
  spline,
  tree,
  forest,
  ridgeTrees,
  damped,
  theta,
  seasonalDrift,
  autoregression,
];

export const DEFAULT_METHOD = 'auto';
