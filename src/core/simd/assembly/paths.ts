// Distances between listed rows, for the neighbour graph. Rows are float32, `stride` bytes apart.

function total(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3))
  );
}

/** Squared distances from row `from` to `count` listed rows. It works in fours, so both arrays need padding. */
export function squaredDistances(
  rows: usize,
  stride: usize,
  from: usize,
  list: usize,
  count: usize,
  out: usize,
): void {
  const origin = rows + from * stride;
  for (let at: usize = 0; at < count * 4; at += 16) {
    const a = rows + load<u32>(list + at) * stride;
    const b = rows + load<u32>(list + at, 4) * stride;
    const c = rows + load<u32>(list + at, 8) * stride;
    const d = rows + load<u32>(list + at, 12) * stride;
    let sumA = f32x4.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    for (let offset: usize = 0; offset < stride; offset += 16) {
      const point = v128.load(origin + offset);
      const toA = f32x4.sub(v128.load(a + offset), point);
      const toB = f32x4.sub(v128.load(b + offset), point);
      const toC = f32x4.sub(v128.load(c + offset), point);
      const toD = f32x4.sub(v128.load(d + offset), point);
      sumA = f32x4.add(sumA, f32x4.mul(toA, toA));
      sumB = f32x4.add(sumB, f32x4.mul(toB, toB));
      sumC = f32x4.add(sumC, f32x4.mul(toC, toC));
      sumD = f32x4.add(sumD, f32x4.mul(toD, toD));
    }
    store<f32>(out + at, total(sumA));
    store<f32>(out + at, total(sumB), 4);
    store<f32>(out + at, total(sumC), 8);
    store<f32>(out + at, total(sumD), 12);
  }
}
