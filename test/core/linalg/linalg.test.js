import { range } from 'd3-array';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { cholesky, solveCholesky } from '../../../src/core/linalg/cholesky.js';
import { singularVectors } from '../../../src/core/linalg/decompose.js';
import { powerSpectrum } from '../../../src/core/linalg/fft.js';
import { leastSquares } from '../../../src/core/linalg/least-squares.js';
import { expectNear, noise } from '../methods/samples.js';

const normal = noise();
const draw = (length) => new Float64Array(length).map(() => normal());

test('least squares agrees with a QR solve, and passes over a dependent column', () => {
  const [a, b, c, targets] = range(4).map(() => draw(30));
  const expected = solve(new Matrix([a, b, c]).transpose(), Matrix.columnVector([...targets])).to1DArray();
  const { coefficients, rank, squaresAfter } = leastSquares(
    [a, b, a.map((x, i) => x - 2 * b[i]), c],
    targets,
  );
  expectNear(coefficients, expected.toSpliced(2, 0, 0));
  expect(rank).toBe(3);
  expectNear([squaresAfter[1]], [leastSquares([a, b], targets).squares]);
});

test('Cholesky solves a positive definite system, and declines any other', () => {
  const lower = cholesky(Float64Array.of(4, 12, -16, 12, 37, -43, -16, -43, 98), 3);
  expect([...lower]).toEqual([2, 0, 0, 6, 1, 0, -8, 5, 3]);
  expectNear(solveCholesky(lower, [-20, -43, 192]), [1, 2, 3]);
  expect(cholesky(Float64Array.of(1, 2, 2, 1), 2)).toBeUndefined();
});

test('a wide matrix gives up its null vector', () => {
  const { values, vectors } = singularVectors([[3, 4]]);
  expectNear([...values, ...vectors[1].map(Math.abs)], [5, 0, 0.8, 0.6]);
});

test('the power spectrum is that of the discrete Fourier transform', () => {
  const signal = draw(64);
  const part = (wave, k) => signal.reduce((sum, x, i) => sum + x * wave((2 * Math.PI * k * i) / 64), 0);
  expectNear(
    powerSpectrum(signal),
    range(33).map((k) => part(Math.cos, k) ** 2 + part(Math.sin, k) ** 2),
  );
});
