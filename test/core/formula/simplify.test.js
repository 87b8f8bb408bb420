import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, evaluateAt } from '../../../src/core/formula/evaluate.js';
import { binary, call, free, number, variable } from '../../../src/core/formula/formula.js';
import { parseFormula } from '../../../src/core/formula/parse.js';
import { toText } from '../../../src/core/formula/print.js';
import { Fitter } from '../../../src/core/formula/search/fitter.js';
import { loosen, rescalings, simplify } from '../../../src/core/formula/simplify.js';
import { pointsFrom } from '../../../src/core/points.js';

const NAMES = ['x', 'y'];
const parse = (text) => parseFormula(text, NAMES);

const { tree: formulas } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3, depthSize: 'max' },
    fc.constantFrom(variable(0), variable(1), number(2), number(-3), free(1.37), free(-0.61)),
    fc
      .tuple(fc.constantFrom('neg', 'abs', 'sqrt', 'exp', 'log', 'sin', 'cos', 'tanh', 'atan'), tie('tree'))
      .map((parts) => call(...parts)),
    fc.tuple(fc.constantFrom(...'+-*/'), tie('tree'), tie('tree')).map((parts) => binary(...parts)),
    fc
      .tuple(tie('tree'), fc.constantFrom(number(2), number(-1), free(0.7)))
      .map((parts) => binary('^', ...parts)),
  ),
}));

/** Whether every part has a moderate value that is not 0, so that rounding cannot matter. */
function isTame(node, point) {
  const size = Math.abs(evaluateAt(node, point));
  const parts = [node.argument, node.left, node.right].filter(Boolean);
  return size > 1e-3 && size < 1e3 && parts.every((part) => isTame(part, point));
}

test.each([
  ['x*y/y + x', '2*x'],
  ['(x^2 + 400) + y^2 - 400', 'x^2 + y^2'],
  ['x^2/y^2*0.5', '(x/y)^2/2'],
  ['exp(x)*exp(-y)', 'exp(x - y)'],
  ['sqrt(x^2)', 'abs(x)'],
  ['exp(x*log(y))', 'y^x'],
  ['cos(-x)/pi/2', 'cos(x)/(2*pi)'],
])('%s simplifies to %s', (text, expected) => expect(toText(simplify(parse(text)), NAMES)).toBe(expected));

test('every rewriting is the same function', () => {
  const point = [0.7, 1.9];
  fc.assert(
    fc.property(formulas, (formula) => {
      fc.pre(isTame(formula, point));
      for (const form of [simplify(formula), loosen(formula), ...rescalings(simplify(formula))]) {
        expect(evaluateAt(form, point), toText(form, NAMES)).toBeCloseTo(evaluateAt(formula, point), 6);
      }
    }),
    { numRuns: 1000 },
  );
});

test('the kernel agrees with the interpreter, in values and in slopes', () => {
  const rows = [
    [0.7, 1.9],
    [-2.3, 0.4],
    [31.5, 0.05],
  ];
  const points = pointsFrom(rows);
  const fitter = new Fitter({ points, targets: Float64Array.of(1, 2, 3) });
  fc.assert(
    fc.property(formulas, (inner) => {
      fc.pre(rows.every((row) => isTame(inner, row)));
      const { values } = fitter.linearize(inner);
      expect([...values.at(-1)]).toEqual(
        [...evaluate(inner, points)].map((value) => expect.closeTo(value, 8)),
      );
    }),
    { numRuns: 300 },
  );
  const shifted = (by) => parse(`(x + ${by})`);
  for (const outer of ['sin', 'cos', 'exp', 'log', 'sqrt', 'abs', 'tanh', 'asin', 'atan']) {
    const near = pointsFrom([[0.2], [0.6]]);
    const [below, above] = [-1e-6, 1e-6].map((by) => evaluate(call(outer, shifted(by)), near));
    const { slopes } = new Fitter({ points: near, targets: below }).linearize(call(outer, variable(0)));
    expect([...slopes[0]]).toEqual(
      [...above].map((value, row) => expect.closeTo((value - below[row]) / 2e-6, 6)),
    );
  }
});
