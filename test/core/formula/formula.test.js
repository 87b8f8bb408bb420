import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate, evaluateAt } from '../../../src/core/formula/evaluate.js';
import { FUNCTIONS, binary, call, number, variable } from '../../../src/core/formula/formula.js';
import { MAX_LENGTH, parseFormula } from '../../../src/core/formula/parse.js';
import { toLatex, toPython, toText } from '../../../src/core/formula/print.js';
import { taylorCoefficients } from '../../../src/core/formula/taylor.js';
import { pointsFrom } from '../../../src/core/points.js';
import { Refusal } from '../../../src/core/refusal.js';

const NAMES = ['x', 'Flow rate'];
const parse = (text) => parseFormula(text, NAMES);

const { tree: formulas } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(variable(0), variable(1), ...[2, -3, 0.25, Math.PI].map(number)),
    fc.tuple(fc.constantFrom('neg', 'abs', 'atan'), tie('tree')).map((parts) => call(...parts)),
    fc.tuple(fc.constantFrom(...'+-*/^'), tie('tree'), tie('tree')).map((parts) => binary(...parts)),
  ),
}));

describe('parsing', () => {
  test.each([
    ['-x^2', -9],
    ['-2**2', -4],
    ['(-x)^2', 9],
    ['2^3^2', 512],
    ['2 ^ -x * 8', 1],
    ['12/x/2 - 1 - 1', 0],
    ['X * "flow RATE"', 15],
    ['LN(e) + cos(Pi) + pow(x, 2)', 9],
    ['1.5e1 + .5', 15.5],
  ])('%s is %d', (text, value) => expect(evaluateAt(parse(text), [3, 5])).toBeCloseTo(value, 12));

  test('a column wins over a constant, and an exact name over another case', () => {
    expect(evaluateAt(parseFormula('e + T - t', ['e', 't', 'T']), [1, 10, 100])).toBe(91);
  });

  test.each([
    ['x + speed', /character 5: "speed" is not a feature; it can use x and Flow rate/],
    ['2x', /character 2: write \* to multiply/],
    ['1 + x x', /character 7: expected an operator/],
    ['sin(x', /character 6: expected \)/],
    ['1 + gamma(x)', /character 5: "gamma" is not a function/],
    ['sin(x, 2)', /sin takes 1 argument/],
    ['x.length', /not arithmetic/],
    ['np.sin(x)', /character 3: write a function's name alone/],
    ['x % 2', /character 3: unexpected "%"/],
    ['1e999', /not a usable number/],
    [' ', /empty/],
    [`${'('.repeat(500)}x${')'.repeat(500)}`, /nests more than 100/],
    ['x'.repeat(MAX_LENGTH + 1), /the limit is 2000/],
  ])('refusal %#', (text, message) => expect(() => parse(text)).toThrow(message));

  test('mangled text is either read or refused', () => {
    const edits = fc.array(fc.tuple(fc.nat(40), fc.nat(3), fc.constantFrom('', ...'()[],;.?"^*-e1 x\\')));
    fc.assert(
      fc.property(edits, (changes) => {
        let text = '-2.5*sin(x^2)/(1 + "Flow rate") - exp(-x)';
        for (const [at, cut, put] of changes) text = text.slice(0, at) + put + text.slice(at + cut);
        try {
          expect(evaluateAt(parse(text), [1, 2])).toBeTypeOf('number');
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }),
      { numRuns: 3000 },
    );
  });
});

describe('printing', () => {
  test('text reads back to the same values', () => {
    fc.assert(
      fc.property(formulas, (formula) => {
        const expected = evaluateAt(formula, [0.7, 1.9]);
        fc.pre(Math.abs(expected) < 1e6);
        expect(evaluate(parse(toText(formula, NAMES)), pointsFrom([[0.7, 1.9]]))[0]).toBeCloseTo(expected, 6);
      }),
      { numRuns: 500 },
    );
  });

  test('Python and LaTeX', () => {
    const formula = parse('asin(x)^2/(pi*sqrt("Flow rate" + 2e-7))');
    expect(toPython(formula, ['lambda', 'a b'])).toBe('np.arcsin(lambda_)**2/(np.pi*np.sqrt(a_b + 2e-7))');
    expect(toLatex(formula, ['tau', 'a_%'])).toBe(
      String.raw`\frac{\left(\arcsin\left(\tau\right)\right)^{2}}{\pi \, \sqrt{\text{a\_\%} + 2 \times 10^{-7}}}`,
    );
  });
});

describe('Taylor coefficients', () => {
  test.each([
    ['sin(x)', [0, 1, 0, -1 / 6, 0, 1 / 120]],
    ['1/(1 - x)', [1, 1, 1, 1, 1, 1]],
    ['x^3 - 2*x', [0, -2, 0, 1, 0, 0]],
    ['tan(x)', [0, 1, 0, 1 / 3, 0, 2 / 15]],
  ])('%s at 0', (text, expected) => {
    expect([...taylorCoefficients(parse(text), 0, 5)]).toEqual(expected.map((c) => expect.closeTo(c, 14)));
  });

  const calls = Object.keys(FUNCTIONS).map((name) => call(name, parse('x^2 + x/3')));
  test.each([...calls, parse('x^x'), parse('x^-1.5')])(
    'the series sums to the function, case %#',
    (formula) => {
      const sum = taylorCoefficients(formula, 0.4, 20).reduceRight((total, term) => total * 0.05 + term);
      expect(sum).toBeCloseTo(evaluateAt(formula, [0.45]), 12);
    },
  );
});
