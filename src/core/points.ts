/** `count` points of `dims` coordinates each, one after another in `values`. */
export interface Points {
  readonly count: number;
  readonly dims: number;
  readonly values: Float64Array;
}

/** Zeroed points in shared memory, so that handing them to a worker copies nothing. */
export function createPoints(count: number, dims: number): Points {
  return { count, dims, values: new Float64Array(new SharedArrayBuffer(count * dims * 8)) };
}

export function pointsFrom(rows: readonly ArrayLike<number>[], dims: number = rows[0]?.length ?? 0): Points {
  const points = createPoints(rows.length, dims);
  rows.forEach((row, index) => points.values.set(row, index * dims));
  return points;
}

/** A view of one point, not a copy. */
export function pointAt({ dims, values }: Points, index: number): Float64Array {
  return values.subarray(index * dims, (index + 1) * dims);
}

export function selectPoints({ dims, values }: Points, indices: ArrayLike<number>): Points {
  const selected = createPoints(indices.length, dims);
  for (let i = 0; i < indices.length; i++) {
    for (let j = 0; j < dims; j++) selected.values[i * dims + j] = values[indices[i] * dims + j];
  }
  return selected;
}

/** Sets of points with the same dimensions, one after another. */
export function joinPoints(parts: readonly Points[]): Points {
  const joined = createPoints(
    parts.reduce((total, { count }) => total + count, 0),
    parts[0].dims,
  );
  let start = 0;
  for (const { values } of parts) {
    joined.values.set(values, start);
    start += values.length;
  }
  return joined;
}

/** The dimensions in which the points differ, or the first if they all coincide. */
export function varyingDims({ count, dims, values }: Points): number[] {
  const varies = (dim: number): boolean => {
    for (let i = 1; i < count; i++) if (values[i * dims + dim] !== values[dim]) return true;
    return false;
  };
  const varying = Array.from({ length: dims }, (_, dim) => dim).filter(varies);
  return varying.length > 0 ? varying : [0];
}

/** The points with only the `kept` dimensions, which are in rising order. */
export function selectDims(points: Points, kept: readonly number[]): Points {
  if (kept.length === points.dims) return points;
  const dims = kept.length;
  const values = new Float64Array(points.count * dims).map(
    (_, i) => points.values[Math.floor(i / dims) * points.dims + kept[i % dims]],
  );
  return { count: points.count, dims, values };
}

/** A copy of one coordinate of every point. */
export function coordinate({ count, dims, values }: Points, dim: number): Float64Array {
  const column = new Float64Array(count);
  for (let i = 0; i < count; i++) column[i] = values[i * dims + dim];
  return column;
}

/** The median of each coordinate over some rows: a centre that no stray row can pull away. */
export function medianPoint({ dims, values }: Points, rows: Int32Array): Float64Array {
  return Float64Array.from(
    { length: dims },
    (_, dim) => Float64Array.from(rows, (row) => values[row * dims + dim]).sort()[rows.length >> 1],
  );
}
