import { expect, test } from 'vitest';
import { formatSpec, parseSpec } from '../../../src/core/methods/spec.js';
import { fit } from './samples.js';

test('a spec is read in any letter case and spacing', () => {
  expect(formatSpec(parseSpec(' Fourier: Period = 6.20, TREND=True, '))).toBe(
    'fourier:period=6.2,trend=true',
  );
});

test.each([
  ['splines', /no method "splines".* spline, /],
  ['', /no method ""/],
  ['polynomial:order=2', /no parameter "order".*degree/],
  ['polynomial:2', /polynomial:KEY=VALUE/],
  ['linear:degree=2', /It has none/],
  ['polynomial:constructor=2', /no parameter/],
  ['polynomial:degree=2.5', /a whole number from 0 to 100/],
  ['polynomial:degree=', /a whole number/],
  ['polynomial:degree=1,degree=2', /twice/],
  ['fourier:period=0', /a number above 0/],
  ['fourier:period=Infinity', /a number above 0/],
  ['forest:extra=2', /true, false/],
  ['spline:kind=cubic', /not-a-knot, natural, monotone/],
])('"%s" is refused with what would do', (spec, message) => {
  expect(() => parseSpec(spec)).toThrow(message);
});

test('a value that a bound holds back says so', () => {
  const { value, remarks } = fit('linear', [0, 1], [2, 1], { bounds: [0, null] }).band([-5, 5]);
  expect([...value]).toEqual([7, 0]);
  expect([...remarks]).toEqual([[1, 'Held at the stated bound; the method alone gives -3.']]);
});
