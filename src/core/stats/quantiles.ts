/** Past this many degrees of freedom, a series around the normal quantile is good to six digits. */
const MANY_DEGREES = 300;

/** Where an increasing function reaches `goal` between 0 and `high`. */
function invert(increasing: (x: number) => number, goal: number, high: number): number {
  let low = 0;
  for (let step = 0; step < 56; step++) {
    const middle = (low + high) / 2;
    if (increasing(middle) < goal) low = middle;
    else high = middle;
  }
  return low;
}

/** The chance that a standard normal value lies within ±z. */
function normalWithin(z: number): number {
  let sum = 0;
  for (let term = z, k = 3; term > sum * Number.EPSILON; term *= (z * z) / k, k += 2) sum += term;
  return sum * Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2);
}

/** The chance that Student's t lies within ±√degrees · tan(angle): a finite sum, for whole degrees. */
function studentWithin(angle: number, degrees: number): number {
  const cosine = Math.cos(angle);
  const odd = degrees % 2;
  let sum = 0;
  for (let power = odd, term = cosine ** odd; power < degrees - 1; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

export function normalQuantile(probability: number): number {
  return Math.sign(probability - 0.5) * invert(normalWithin, Math.abs(2 * probability - 1), 9);
}

/** `degrees` of freedom are rounded to a whole number. NaN when there are none. */
export function studentQuantile(probability: number, degrees: number): number {
  const whole = Math.round(degrees);
  if (!(whole >= 1)) return NaN;
  if (whole > MANY_DEGREES) {
    const z = normalQuantile(probability);
    return z + (z ** 3 + z) / (4 * whole) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * whole ** 2);
  }
  const angle = invert((a) => studentWithin(a, whole), Math.abs(2 * probability - 1), Math.PI / 2);
  return Math.sign(probability - 0.5) * Math.sqrt(whole) * Math.tan(angle);
}
