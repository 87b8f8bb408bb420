export const DEPTH = {
  type: 'integer',
  summary: 'The most splits from the root to a leaf.',
  min: 1,
  max: 200,
  default: 200,
} as const;

export const LEAF = {
  type: 'integer',
  summary: 'The fewest rows in a leaf.',
  min: 1,
  max: 10_000,
  default: 1,
} as const;
