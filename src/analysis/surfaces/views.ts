export type { SurfaceParams, SurfaceView } from './results.js';
