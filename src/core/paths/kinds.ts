/** From simplest to costliest. */
export const PATH_KINDS = ['lerp', 'nlerp', 'slerp', 'geodesic'] as const;
export type PathKind = (typeof PATH_KINDS)[number];

/** The most steps that a path may be cut into. */
export const MAX_STEPS = 10_000;
