// The one door to ml-matrix, which takes a while to load: keep this module off paths that must start fast.
import { EigenvalueDecomposition, SingularValueDecomposition } from 'ml-matrix';

/** Values from largest to smallest, each with its unit vector. */
export interface Spectrum {
  readonly values: readonly number[];
  readonly vectors: readonly (readonly number[])[];
}

/** The singular values and right singular vectors of a matrix, one for each of its columns. */
export function singularVectors(rows: readonly ArrayLike<number>[]): Spectrum {
  const width = rows[0].length;
  // Rows of zeros change nothing, and make a wide matrix give up its null space too.
  const padded = Array.from({ length: Math.max(rows.length, width) }, (_, i) =>
    Array.from(rows[i] ?? new Float64Array(width)),
  );
  const svd = new SingularValueDecomposition(padded, { computeLeftSingularVectors: false });
  return { values: svd.diagonal, vectors: svd.rightSingularVectors.transpose().to2DArray() };
}

/** The eigenvalues and eigenvectors of a symmetric matrix. */
export function symmetricEigen(rows: readonly ArrayLike<number>[]): Spectrum {
  const matrix = rows.map((row) => Array.from(row));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  return {
    values: realEigenvalues.toReversed(),
    vectors: eigenvectorMatrix.transpose().to2DArray().reverse(),
  };
}
