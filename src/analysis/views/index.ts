// Everything that the panel can ask. Each export is `(context, params) => Promise<Result>`, and both
// params and result are plain JSON: no NaN, no typed arrays.
export { overview, queryDetail } from './study-views.js';
export * from './slice-view.js';
export * from './curve-views.js';
export * from './map-views.js';
export * from '../surfaces/views.js';
export * from '../paths/views.js';
