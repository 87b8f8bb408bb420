// The library. Each call gives what the command of the same name prints as JSON.
export { classify, suggest, type ClassifyOptions, type SuggestOptions } from './library/verdicts.js';
export { findFormulas, hyperpolate, type FormulaOptions, type SurfaceOptions } from './library/surfaces.js';
export { path, survey, type PathOptions } from './library/paths.js';
export { compare, methods, predict, type CompareOptions, type PredictOptions } from './library/fits.js';

export type { Data, Value } from './library/data.js';
export { readSource as readFile } from './workspace/files.js';
export { sourceFrom as parse } from './data/read.js';
export { Refusal } from './core/refusal.js';
export { FLAGS, REGIMES } from './analysis/verdicts/verdict.js';

export type { PathCheck, PathKind, PathStep, VectorSurvey } from './analysis/paths/results.js';
export type { StudyOptions } from './analysis/study/study.js';
export type { Classification } from './analysis/verdicts/classification.js';
export type { Suggestions } from './analysis/verdicts/suggest.js';
export type { Certificate, Flag, Regime, Verdict } from './analysis/verdicts/verdict.js';
export type { MethodInfo } from './analysis/fits/catalogue.js';
export type { Comparison, MethodScore, Predictions } from './analysis/fits/results.js';
export type { Hyperpolation } from './analysis/surfaces/results.js';
export type { Formulas } from './analysis/surfaces/formulas.js';
