// Everything that the panel can ask. Each export is `(context, params) => Promise<Result>`, and both
// params and result are plain JSON: no NaN, no typed arrays.
export * from './study-views.js';
export * from '../surfaces/views.js';
export * from '../paths/views.js';
