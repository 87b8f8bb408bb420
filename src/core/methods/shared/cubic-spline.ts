import { segmentAt } from './series.js';

export const SPLINE_KINDS = ['not-a-knot', 'natural', 'monotone'] as const;
type Kind = (typeof SPLINE_KINDS)[number];

/** The slope at an end of the parabola through its two stretches, given outermost first. */
function parabolaEndSlope(widths: readonly number[], secants: readonly number[]): number {
  return secants[0] + ((secants[0] - secants[1]) * widths[0]) / (widths[0] + widths[1]);
}

/** Slopes that never overshoot (Fritsch and Butland): weighted harmonic means, and zero at each turn. */
function monotoneSlopes(widths: Float64Array, secants: Float64Array): Float64Array {
  const last = widths.length;
  const atEnd = (outer: number, inner: number): number => {
    const slope = parabolaEndSlope([widths[outer], widths[inner]], [secants[outer], secants[inner]]);
    return slope * secants[outer] > 0 ? secants[outer] * Math.min(slope / secants[outer], 3) : 0;
  };
  return new Float64Array(last + 1).map((_, i) => {
    if (i === 0 || i === last) return i === 0 ? atEnd(0, 1) : atEnd(last - 1, last - 2);
    if (secants[i - 1] * secants[i] <= 0) return 0;
    const [before, after] = [2 * widths[i] + widths[i - 1], widths[i] + 2 * widths[i - 1]];
    return (before + after) / (before / secants[i - 1] + after / secants[i]);
  });
}

/** Slopes that make the curvature continuous: a tridiagonal system, with one equation for each end. */
function smoothSlopes(widths: Float64Array, secants: Float64Array, natural: boolean): Float64Array {
  const last = widths.length;
  /** The factors of the end's own slope and of its neighbour's, and the right-hand side. */
  const endEquation = (outer: number, inner: number): number[] => {
    if (natural) return [2, 1, 3 * secants[outer]];
    // With three points both ends ask for the same thing, and the answer is their parabola.
    if (last === 2) return [1, 1, 2 * secants[outer]];
    const [a, b] = [widths[outer], widths[inner]];
    return [b, a + b, ((3 * a + 2 * b) * b * secants[outer] + a * a * secants[inner]) / (a + b)];
  };
  const [above, slopes] = [0, 0].map(() => new Float64Array(last + 1));
  const eliminate = (i: number, below: number, diagonal: number, next: number, right: number): void => {
    const pivot = diagonal - (i > 0 ? below * above[i - 1] : 0);
    above[i] = next / pivot;
    slopes[i] = (right - (i > 0 ? below * slopes[i - 1] : 0)) / pivot;
  };
  const [head, tail] = [endEquation(0, 1), endEquation(last - 1, last - 2)];
  eliminate(0, 0, head[0], head[1], head[2]);
  for (let i = 1; i < last; i++) {
    const [a, b] = [widths[i - 1], widths[i]];
    eliminate(i, b, 2 * (a + b), a, 3 * (b * secants[i - 1] + a * secants[i]));
  }
  eliminate(last, tail[1], tail[0], 0, tail[2]);
  for (let i = last - 1; i >= 0; i--) slopes[i] -= above[i] * slopes[i + 1];
  return slopes;
}

/** The cubic spline through at least two points, with `x` strictly ascending. */
export function cubicSpline(
  x: Float64Array,
  y: Float64Array,
  kind: Kind = 'not-a-knot',
): (at: number) => number {
  const widths = x.subarray(1).map((end, i) => end - x[i]);
  const secants = widths.map((width, i) => (y[i + 1] - y[i]) / width);
  let slopes: Float64Array = Float64Array.of(secants[0], secants[0]);
  if (x.length > 2) {
    slopes =
      kind === 'monotone'
        ? monotoneSlopes(widths, secants)
        : smoothSlopes(widths, secants, kind === 'natural');
  }
  return (at) => {
    const i = segmentAt(x, at);
    const t = (at - x[i]) / widths[i];
    if (kind !== 'not-a-knot' && (t < 0 || t > 1)) {
      const end = t < 0 ? i : i + 1;
      return y[end] + slopes[end] * (at - x[end]);
    }
    const cubic = slopes[i] + slopes[i + 1] - 2 * secants[i];
    return y[i] + (at - x[i]) * (slopes[i] + t * (secants[i] - slopes[i] - cubic + t * cubic));
  };
}
