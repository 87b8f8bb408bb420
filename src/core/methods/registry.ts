import { auto } from './auto/auto.js';
import { autoregression } from './autoregression.js';
import { conic } from './conic.js';
import { damped } from './damped.js';
import { drift } from './drift.js';
import { forest } from './forest.js';
import { fourier } from './fourier.js';
import { gp } from './gp.js';
import { kalman } from './kalman.js';
import { lagrange } from './lagrange.js';
import { linear } from './linear.js';
import type { Method } from './method.js';
import { mlp } from './mlp.js';
import { nearest } from './nearest.js';
import { piecewise } from './piecewise.js';
import { polynomial } from './polynomial.js';
import { proRata } from './pro-rata.js';
import { ridgeTrees } from './ridge-trees.js';
import { seasonalDrift } from './seasonal-drift.js';
import { spline } from './spline.js';
import { taylor } from './taylor.js';
import { symbolic } from './symbolic.js';
import { theta } from './theta.js';
import { tree } from './tree.js';

/** Every method, in the order in which users see them. */
// prettier-ignore
export const METHODS: readonly Method[] = [
  auto,
  proRata,
  nearest,
  drift,
  linear,
  polynomial,
  lagrange,
  conic,
  spline,
  piecewise,
  taylor,
  fourier,
  kalman,
  gp,
  tree,
  forest,
  mlp,
  ridgeTrees,
  damped,
  theta,
  seasonalDrift,
  autoregression,
  symbolic,
];

export const DEFAULT_METHOD = 'auto';
