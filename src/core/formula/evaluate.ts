import { coordinate, type Points } from '../points.js';
import { FUNCTIONS, type Formula, type Operator } from './formula.js';

function operate(operator: Operator, left: number, right: number): number {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return left / right;
    case '^':
      return right === 2 ? left * left : left ** right;
  }
}

/** A formula's value at every point: NaN or infinite where it is undefined. */
export function evaluate(formula: Formula, points: Points): Float64Array {
  switch (formula.kind) {
    case 'number':
      return new Float64Array(points.count).fill(formula.value);
    case 'variable':
      return coordinate(points, formula.index);
    case 'call': {
      const values = evaluate(formula.argument, points);
      const apply = FUNCTIONS[formula.name];
      for (let i = 0; i < values.length; i++) values[i] = apply(values[i]);
      return values;
    }
    case 'binary': {
      const left = evaluate(formula.left, points);
      const right = evaluate(formula.right, points);
      for (let i = 0; i < left.length; i++) left[i] = operate(formula.operator, left[i], right[i]);
      return left;
    }
  }
}

/** A formula's value at one point. */
export function evaluateAt(formula: Formula, point: ArrayLike<number>): number {
  switch (formula.kind) {
    case 'number':
      return formula.value;
    case 'variable':
      return point[formula.index];
    case 'call':
      return FUNCTIONS[formula.name](evaluateAt(formula.argument, point));
    case 'binary':
      return operate(formula.operator, evaluateAt(formula.left, point), evaluateAt(formula.right, point));
  }
}
