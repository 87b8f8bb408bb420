// The operations of a formula's tape, with their slopes.
import { all, exp, horner, log, sin } from './elementary';

export enum Op {
  Number,
  Variable,
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  WholePower,
  Neg,
  Abs,
  Sqrt,
  Exp,
  Log,
  Sin,
  Cos,
  Tanh,
  Asin,
  Atan,
}

function wholePower(x: v128, exponent: i32): v128 {
  let power = all(1);
  for (let k = abs(exponent); k > 0; k--) power = f64x2.mul(power, x);
  return exponent < 0 ? f64x2.div(all(1), power) : power;
}

export function apply(op: Op, a: v128, b: v128): v128 {
  switch (op) {
    case Op.Add:
      return f64x2.add(a, b);
    case Op.Subtract:
      return f64x2.sub(a, b);
    case Op.Multiply:
      return f64x2.mul(a, b);
    case Op.Divide:
      return f64x2.div(a, b);
    case Op.Power:
      return exp(f64x2.mul(b, log(a)));
    case Op.WholePower:
      return inline.always(wholePower(a, <i32>f64x2.extract_lane(b, 0)));
    case Op.Neg:
      return f64x2.neg(a);
    case Op.Abs:
      return f64x2.abs(a);
    case Op.Sqrt:
      return f64x2.sqrt(a);
    case Op.Exp:
      return exp(a);
    case Op.Log:
      return log(a);
    case Op.Sin:
      return sin(a);
    case Op.Cos:
      return sin(f64x2.add(a, all(Math.PI / 2)));
    case Op.Tanh:
      return f64x2.sub(all(1), f64x2.div(all(2), f64x2.add(exp(f64x2.add(a, a)), all(1))));
    case Op.Asin:
      return f64x2(Math.asin(f64x2.extract_lane(a, 0)), Math.asin(f64x2.extract_lane(a, 1)));
    default:
      return f64x2(Math.atan(f64x2.extract_lane(a, 0)), Math.atan(f64x2.extract_lane(a, 1)));
  }
}

/** How a step's `value` changes with its left operand. */
export function leftSlope(op: Op, a: v128, b: v128, value: v128): v128 {
  switch (op) {
    case Op.Add:
    case Op.Subtract:
      return all(1);
    case Op.Multiply:
      return b;
    case Op.Divide:
      return f64x2.div(all(1), b);
    case Op.Power:
    case Op.WholePower:
      return f64x2.div(f64x2.mul(b, value), a);
    case Op.Neg:
      return all(-1);
    case Op.Abs:
      return f64x2.div(value, a);
    case Op.Sqrt:
      return f64x2.div(all(0.5), value);
    case Op.Exp:
      return value;
    case Op.Log:
      return f64x2.div(all(1), a);
    case Op.Sin:
      return sin(f64x2.add(a, all(Math.PI / 2)));
    case Op.Cos:
      return f64x2.neg(sin(a));
    case Op.Tanh:
      return f64x2.sub(all(1), f64x2.mul(value, value));
    case Op.Asin:
      return f64x2.div(all(1), f64x2.sqrt(f64x2.sub(all(1), f64x2.mul(a, a))));
    default:
      return f64x2.div(all(1), horner(1, a, a));
  }
}

export function rightSlope(op: Op, a: v128, b: v128, value: v128): v128 {
  switch (op) {
    case Op.Add:
      return all(1);
    case Op.Subtract:
      return all(-1);
    case Op.Multiply:
      return a;
    case Op.Divide:
      return f64x2.neg(f64x2.div(value, b));
    default:
      return f64x2.mul(value, log(a));
  }
}
