import { FUNCTIONS, variablesOf, type Formula, type FunctionName } from './formula.js';

/** The first coefficients of a power series, lowest order first. */
type Series = Float64Array;

/**
 * The Taylor coefficients of a formula in one variable around `center`, from order 0 to `order`. They come
 * from arithmetic on power series, so they are exact but for rounding. Some are NaN or infinite when the
 * formula has no such series there.
 */
export function taylorCoefficients(formula: Formula, center: number, order: number): Float64Array {
  function expand(node: Formula): Series {
    if (node.kind === 'number') return constant(node.value, order + 1);
    if (node.kind === 'variable') return constant(center, order + 1).fill(1, 1, 2);
    if (node.kind === 'call') return compose(node.name, expand(node.argument));
    const [left, right] = [expand(node.left), expand(node.right)];
    switch (node.operator) {
      case '+':
        return left.map((term, k) => term + right[k]);
      case '-':
        return left.map((term, k) => term - right[k]);
      case '*':
        return times(left, right);
      case '/':
        return over(left, right);
      case '^':
        if (variablesOf(node.right).length === 0) return power(left, right[0]);
        return compose('exp', times(right, compose('log', left)));
    }
  }
  return expand(formula);
}

function constant(value: number, length: number): Series {
  return new Float64Array(length).fill(value, 0, 1);
}

/** The sum of `term(j)` for j from 1 to k. */
function sumTo(k: number, term: (j: number) => number): number {
  let sum = 0;
  for (let j = 1; j <= k; j++) sum += term(j);
  return sum;
}

/** A series whose every term follows from the earlier ones. */
function recur(first: number, length: number, next: (k: number, series: Series) => number): Series {
  const series = constant(first, length);
  for (let k = 1; k < length; k++) series[k] = next(k, series);
  return series;
}

function times(a: Series, b: Series): Series {
  return a.map((_, k) => a[0] * b[k] + sumTo(k, (j) => a[j] * b[k - j]));
}

function over(a: Series, b: Series): Series {
  return recur(a[0] / b[0], a.length, (k, q) => (a[k] - sumTo(k, (j) => b[j] * q[k - j])) / b[0]);
}

function power(a: Series, exponent: number): Series {
  if (exponent === 0) return constant(1, a.length);
  // Repeated squaring also works where the base is 0, which the recurrence below divides by.
  if (Number.isSafeInteger(exponent) && exponent > 0) {
    const half = power(a, Math.floor(exponent / 2));
    return exponent % 2 ? times(times(half, half), a) : times(half, half);
  }
  return recur(
    a[0] ** exponent,
    a.length,
    (k, p) => sumTo(k, (j) => (j * (exponent + 1) - k) * a[j] * p[k - j]) / (k * a[0]),
  );
}

/** Term k of f(a), where `slope` is the series of f′(a). */
function chain(a: Series, slope: Series, k: number): number {
  return sumTo(k, (j) => j * a[j] * slope[k - j]) / k;
}

/** Sine and cosine, or with `sign` 1 their hyperbolic kin: each is the other's slope. */
function waves(a: Series, sign: 1 | -1): [Series, Series] {
  const sine = constant(sign < 0 ? Math.sin(a[0]) : Math.sinh(a[0]), a.length);
  const cosine = constant(sign < 0 ? Math.cos(a[0]) : Math.cosh(a[0]), a.length);
  for (let k = 1; k < a.length; k++) [sine[k], cosine[k]] = [chain(a, cosine, k), sign * chain(a, sine, k)];
  return [sine, cosine];
}

function compose(name: FunctionName, a: Series): Series {
  if (a.every((term, k) => k === 0 || term === 0)) return constant(FUNCTIONS[name](a[0]), a.length);
  const withSlope = (slope: Series, factor = 1): Series =>
    recur(FUNCTIONS[name](a[0]), a.length, (k) => factor * chain(a, slope, k));
  const onePlusSquare = (sign: number): Series => times(a, a).map((term, k) => sign * term + Number(k === 0));
  switch (name) {
    case 'neg':
      return a.map((term) => -term);
    case 'abs':
      return a.map((term, k) => (k === 0 ? Math.abs(term) : term * (a[0] / Math.abs(a[0]))));
    case 'sqrt':
      return power(a, 0.5);
    case 'exp':
      return recur(Math.exp(a[0]), a.length, (k, series) => chain(a, series, k));
    case 'log':
    case 'log10':
    case 'log2':
      return withSlope(power(a, -1), FUNCTIONS[name](Math.E));
    case 'sin':
    case 'cos':
      return waves(a, -1)[Number(name === 'cos')];
    case 'sinh':
    case 'cosh':
      return waves(a, 1)[Number(name === 'cosh')];
    case 'tan':
    case 'tanh':
      return over(...waves(a, name === 'tan' ? -1 : 1));
    case 'asin':
    case 'acos':
      return withSlope(power(onePlusSquare(-1), -0.5), name === 'asin' ? 1 : -1);
    case 'atan':
      return withSlope(power(onePlusSquare(1), -1));
  }
}
