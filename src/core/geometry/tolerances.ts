// Every tolerance of the geometry. A "range" is a column's known maximum minus its known minimum.

/** In ranges: a point this near the hull is in it, and a direction this thin is flat. */
export const NUMERICALLY_ZERO = 1e-8;

/** As a share of a value's size: what reading it into a float, and a little arithmetic, can change. */
export const FLOAT_NOISE = 4 * Number.EPSILON;

/** In ranges: the most thickness that rounding may explain. Short decimals would explain anything. */
export const ROUNDING_CAP = 0.01;

/** A least-squares flat is not the best one, so rows can miss it by this many times their rounding. */
export const FIT_SLACK = 1.5;

/** In standard deviations: how far rounding errors in many columns may add up past their usual length. */
export const ROUNDING_DEVIATIONS = 4;

/** In ranges: squared distances from farther than this would overflow. */
export const TOO_FAR = 1e100;

/** As a share of a query's distance from the centre: a row that gains less than this improves nothing. */
export const LEAST_GAIN = 1e-11;

/** As a share of a row's length: with less than this left, it adds no direction to the rows before it. */
export const DEPENDENT = 1e-14;

/** A point is on the boundary if moving it this share farther from the centre takes it outside... */
export const BOUNDARY_NUDGE = 1e-5;
/** ...by more than this, in ranges. */
export const BOUNDARY_ZERO = 1e-10;

/** As a share of the mean variance: added to every direction, so that no thin one rules the distances. */
export const RIDGE = 0.02;

/** The same for the sheet of all the rows, whose thickness is known much better than a patch's. */
export const FINE_RIDGE = 0.001;

/** Rows form a sheet in a direction where their deviation is under this share of that along the sheet. */
export const THIN = 1 / 3;

/** The least sine of the angle at which a point leaves a sheet. A flatter one may be following its curve. */
export const STEEP = 0.25;

/** In deviations across a sheet: nearer than this is never off it, however tidy the known rows are. */
export const LEAST_DEPARTURE = 5;

/** The share of held-out known rows that count as ordinary. */
export const ORDINARY_SHARE = 0.99;
