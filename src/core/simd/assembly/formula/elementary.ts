// exp, log and sin of two numbers at once: Taylor series after range reduction, good to about 1e-14.

const LN2_HIGH = 6.9314718036912381649e-1;
const LN2_LOW = 1.90821492927058770002e-10;
const PI_HIGH = 3.14159265346825122833;
const PI_LOW = 1.21542010130123844986e-10;
/** Adding this rounds a number to a whole one, which then stands in the low bits. */
const ROUNDER = 6755399441055744.0;

export function all(x: f64): v128 {
  return f64x2.splat(x);
}
/** One step of Horner's rule. */
export function horner(term: f64, x: v128, rest: v128): v128 {
  return f64x2.add(all(term), f64x2.mul(x, rest));
}
/** Four terms of a polynomial. They do not wait for one another, so the processor overlaps them. */
function cubic(a: f64, b: f64, c: f64, d: f64, x: v128): v128 {
  return f64x2.add(horner(a, x, all(b)), f64x2.mul(f64x2.mul(x, x), horner(c, x, all(d))));
}
/** The polynomial whose terms are those of three cubics in turn. */
function joined(low: v128, middle: v128, high: v128, x: v128): v128 {
  const fourth = f64x2.mul(f64x2.mul(x, x), f64x2.mul(x, x));
  return f64x2.add(low, f64x2.mul(fourth, f64x2.add(middle, f64x2.mul(fourth, high))));
}
/** x - turns * (high + low), without losing the digits of low. */
function reduce(x: v128, turns: v128, high: f64, low: f64): v128 {
  return f64x2.sub(f64x2.sub(x, f64x2.mul(turns, all(high))), f64x2.mul(turns, all(low)));
}

export function exp(wide: v128): v128 {
  const x = f64x2.pmin(f64x2.pmax(wide, all(-300)), all(700));
  const shifted = horner(ROUNDER, x, all(Math.LOG2E));
  const r = reduce(x, f64x2.sub(shifted, all(ROUNDER)), LN2_HIGH, LN2_LOW);
  const low = inline.always(cubic(1, 1, 1.0 / 2, 1.0 / 6, r));
  const middle = inline.always(cubic(1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, r));
  const high = inline.always(cubic(1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, r));
  return f64x2.mul(
    inline.always(joined(low, middle, high, r)),
    i64x2.shl(i64x2.add(shifted, i64x2.splat(1023)), 52),
  );
}

export function log(x: v128): v128 {
  const twos = i64x2.shr_s(i64x2.sub(x, all(Math.SQRT1_2)), 52);
  const mantissa = i64x2.sub(x, i64x2.shl(twos, 52));
  const s = f64x2.div(f64x2.sub(mantissa, all(1)), f64x2.add(mantissa, all(1)));
  const z = f64x2.mul(s, s);
  const low = inline.always(cubic(2, 2.0 / 3, 2.0 / 5, 2.0 / 7, z));
  const middle = inline.always(cubic(2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, z));
  const exponent = f64x2.sub(i64x2.add(twos, all(ROUNDER)), all(ROUNDER));
  const series = f64x2.mul(s, inline.always(joined(low, middle, all(2.0 / 17), z)));
  const value = f64x2.add(series, f64x2.mul(exponent, all(Math.LN2)));
  // -1/sqrt(x) is what the logarithm should be elsewhere: minus infinity at 0, and NaN below.
  return v128.bitselect(value, f64x2.div(all(-1), f64x2.sqrt(x)), f64x2.gt(x, all(0)));
}

export function sin(x: v128): v128 {
  const shifted = horner(ROUNDER, x, all(1 / Math.PI));
  const r = reduce(x, f64x2.sub(shifted, all(ROUNDER)), PI_HIGH, PI_LOW);
  const z = f64x2.mul(r, r);
  const low = inline.always(cubic(1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, z));
  const middle = inline.always(
    cubic(1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, z),
  );
  const high = horner(1.0 / 355687428096000, z, all(-1.0 / 121645100408832000));
  return v128.xor(f64x2.mul(r, inline.always(joined(low, middle, high, z))), i64x2.shl(shifted, 63));
}
