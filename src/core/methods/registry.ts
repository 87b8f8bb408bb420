import { forest } from './forest.js';
import { linear } from './linear.js';
import type { Method } from './method.js';
import { polynomial } from './polynomial.js';
import { spline } from './spline.js';
import { tree } from './tree.js';

/** Every method, in the order in which users see them. */
// prettier-ignore
export const METHODS: readonly Method[] = [
  linear,
  polynomial,
  spline,
  tree,
  forest,
];

export const DEFAULT_METHOD = 'polynomial';
