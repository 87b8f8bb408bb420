// A k-d tree over float32 rows, which finds the rows nearest to a point or farthest along a direction.
// Rows lie in blocks of 16, coordinate by coordinate. Node n has children 2n and 2n + 1, which halve its blocks.

const BLOCK = 16;
const SPLIT_SAMPLE = 32;

let count = 0;
let dims = 0;
/** `dims`, rounded up to whole vectors, in bytes. */
let span: usize = 0;
let leafBlocks = 0;
let blocks: usize = 0;
let rows: usize = 0;
/** Per node: its box's low corner, its high corner, and a vector holding the split's dimension and value. */
let nodes: usize = 0;
let probe: usize = 0;

// The best rows so far, in a heap with the highest cost on top.
let costs: usize = 0;
let found: usize = 0;
let wanted = 0;
let kept = 0;
let skipped = 0;
let limit: f32 = 0;

export function setShape(rowCount: i32, dimensions: i32, blocksPerLeaf: i32): void {
  count = rowCount;
  dims = dimensions;
  span = ((dimensions + 3) >> 2) << 4;
  leafBlocks = blocksPerLeaf;
}

export function setTree(blocksAt: usize, rowsAt: usize, nodesAt: usize): void {
  blocks = blocksAt;
  rows = rowsAt;
  nodes = nodesAt;
}

export function setSearch(probeAt: usize, costsAt: usize, foundAt: usize): void {
  probe = probeAt;
  costs = costsAt;
  found = foundAt;
}

function nodeAt(node: i32): usize {
  return nodes + node * (2 * span + 16);
}

/** Arranges `points`, row after row, into the tree. `keys` is room for 8 bytes a row. */
export function build(points: usize, keys: usize): void {
  for (let i = 0; i < count; i++) store<i32>(keys + 8 * i, i);
  split(points, keys, 1, 0, (count + BLOCK - 1) / BLOCK);
}

function split(points: usize, keys: usize, node: i32, first: i32, size: i32): void {
  const start = first * BLOCK;
  const end = min((first + size) * BLOCK, count);
  const box = nodeAt(node);
  if (size <= leafBlocks) return fillLeaf(points, keys, box, start, end);

  // A key is the coordinate's bits, made to sort as an integer, above the row's number.
  const dim = widestDimension(points, keys, start, end);
  for (let i = start; i < end; i++) {
    const bits = load<i32>(points + 4 * (load<i32>(keys + 8 * i) * dims + dim));
    store<i32>(keys + 8 * i, bits ^ ((bits >> 31) >>> 1), 4);
  }
  const half = size >> 1;
  const middle = start + half * BLOCK;
  placeKey(keys, start, end, middle);
  store<i32>(box + 2 * span, dim);
  store<f32>(box + 2 * span, load<f32>(points + 4 * (load<i32>(keys + 8 * middle) * dims + dim)), 4);

  split(points, keys, 2 * node, first, half);
  split(points, keys, 2 * node + 1, first + half, size - half);
  const left = nodeAt(2 * node);
  const right = nodeAt(2 * node + 1);
  for (let at: usize = 0; at < span; at += 16) {
    v128.store(box + at, f32x4.pmin(v128.load(left + at), v128.load(right + at)));
    v128.store(box + span + at, f32x4.pmax(v128.load(left + span + at), v128.load(right + span + at)));
  }
}

function widestDimension(points: usize, keys: usize, start: i32, end: i32): i32 {
  const step = max((end - start) / SPLIT_SAMPLE, 4);
  let widest = 0;
  let most: f32 = -1;
  for (let dim = 0; dim < dims; dim++) {
    const origin = load<f32>(points + 4 * (load<i32>(keys + 8 * start) * dims + dim));
    let sum: f32 = 0;
    let squares: f32 = 0;
    let taken: f32 = 0;
    for (let i = start; i < end; i += step, taken++) {
      const value = load<f32>(points + 4 * (load<i32>(keys + 8 * i) * dims + dim)) - origin;
      sum += value;
      squares += value * value;
    }
    const spread = squares - (sum * sum) / taken;
    widest = select(dim, widest, spread > most);
    most = max(most, spread);
  }
  return widest;
}

/** Quickselect. Its partition has no branch, as the processor could not predict one. */
function placeKey(keys: usize, start: i32, end: i32, wantedAt: i32): void {
  let random: u32 = end;
  while (end - start > 1) {
    random = random * 1664525 + 1013904223;
    const last = keys + 8 * (end - 1);
    const chosen = keys + 8 * (start + i32((random >> 4) % u32(end - start)));
    const pivot = load<i64>(chosen);
    store<i64>(chosen, load<i64>(last));
    let edge = keys + 8 * start;
    for (let at = edge; at < last; at += 8) {
      const key = load<i64>(at);
      store<i64>(at, load<i64>(edge));
      store<i64>(edge, key);
      edge += usize(key < pivot) << 3;
    }
    store<i64>(last, load<i64>(edge));
    store<i64>(edge, pivot);
    const placed = i32((edge - keys) >> 3);
    if (placed === wantedAt) return;
    if (placed < wantedAt) start = placed + 1;
    else end = placed;
  }
}

function fillLeaf(points: usize, keys: usize, box: usize, start: i32, end: i32): void {
  for (let i = start; i < end; i++) store<i32>(rows + 4 * i, load<i32>(keys + 8 * i));
  for (let dim = 0; dim < dims; dim++) {
    let low = f32x4.splat(Infinity);
    let high = f32x4.splat(-Infinity);
    for (let i = start; i < end; i++) {
      const value = v128.load32_splat(points + 4 * (load<i32>(rows + 4 * i) * dims + dim));
      v128.store32_lane(blocks + 4 * ((i & -BLOCK) * dims + dim * BLOCK + (i & (BLOCK - 1))), value, 0);
      low = f32x4.pmin(low, value);
      high = f32x4.pmax(high, value);
    }
    v128.store32_lane(box + 4 * dim, low, 0);
    v128.store32_lane(box + span + 4 * dim, high, 0);
  }
}

/**
 * Finds up to `most` rows other than `skip` whose cost is under `below`, cheapest first, and returns how
 * many. The cost is the squared distance to the probe or, if `linear`, the dot product with it.
 */
export function search(linear: bool, most: i32, below: f32, skip: i32): i32 {
  wanted = most;
  limit = below;
  skipped = skip;
  kept = 0;
  const size = (count + BLOCK - 1) / BLOCK;
  if (linear) descendAlong(1, 0, size);
  else descendNear(1, 0, size);
  for (let last = kept - 1; last > 0; last--) {
    const cost = load<f32>(costs + 4 * last);
    const row = load<i32>(found + 4 * last);
    place(last, load<f32>(costs), load<i32>(found));
    sink(cost, row, last);
  }
  return kept;
}

function descendNear(node: i32, first: i32, size: i32): void {
  if (size <= leafBlocks) return scanNear(first, size);
  const plane = nodeAt(node) + 2 * span;
  const gap = load<f32>(probe + 4 * load<i32>(plane)) - load<f32>(plane, 4);
  const side = i32(gap >= 0);
  const half = size >> 1;
  const nearSize = select(size - half, half, side);
  descendNear(2 * node + side, first + side * half, nearSize);
  const other = 2 * node + 1 - side;
  if (gap * gap < limit && leastSquare(other) < limit) {
    descendNear(other, first + half - side * half, size - nearSize);
  }
}

function descendAlong(node: i32, first: i32, size: i32): void {
  if (size <= leafBlocks) return scanAlong(first, size);
  const side = i32(load<f32>(probe + 4 * load<i32>(nodeAt(node) + 2 * span)) < 0);
  const half = size >> 1;
  const bestSize = select(size - half, half, side);
  if (leastProduct(2 * node + side) < limit) descendAlong(2 * node + side, first + side * half, bestSize);
  const other = 2 * node + 1 - side;
  if (leastProduct(other) < limit) descendAlong(other, first + half - side * half, size - bestSize);
}

function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function leastSquare(node: i32): f32 {
  const box = nodeAt(node);
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < span; at += 16) {
    const point = v128.load(probe + at);
    const inside = f32x4.pmin(f32x4.pmax(point, v128.load(box + at)), v128.load(box + span + at));
    const gap = f32x4.sub(point, inside);
    sum = f32x4.add(sum, f32x4.mul(gap, gap));
  }
  return total(sum);
}

function leastProduct(node: i32): f32 {
  const box = nodeAt(node);
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < span; at += 16) {
    const along = v128.load(probe + at);
    const low = f32x4.mul(along, v128.load(box + at));
    sum = f32x4.add(sum, f32x4.pmin(low, f32x4.mul(along, v128.load(box + span + at))));
  }
  return total(sum);
}

function scanNear(first: i32, size: i32): void {
  inline.always(scan(first, size, false));
}

function scanAlong(first: i32, size: i32): void {
  inline.always(scan(first, size, true));
}

function term(linear: bool, values: v128, probed: v128): v128 {
  const gap = f32x4.sub(values, probed);
  return linear ? f32x4.mul(values, probed) : f32x4.mul(gap, gap);
}

function scan(first: i32, size: i32, linear: bool): void {
  let at = blocks + 4 * BLOCK * first * dims;
  const probeEnd = probe + 4 * dims;
  for (let slot = first * BLOCK; slot < (first + size) * BLOCK; slot += BLOCK) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let dim = probe; dim < probeEnd; dim += 4, at += 4 * BLOCK) {
      const probed = v128.load32_splat(dim);
      a = f32x4.add(a, inline.always(term(linear, v128.load(at), probed)));
      b = f32x4.add(b, inline.always(term(linear, v128.load(at, 16), probed)));
      c = f32x4.add(c, inline.always(term(linear, v128.load(at, 32), probed)));
      d = f32x4.add(d, inline.always(term(linear, v128.load(at, 48), probed)));
    }
    if (v128.any_true(f32x4.lt(f32x4.pmin(f32x4.pmin(a, b), f32x4.pmin(c, d)), f32x4.splat(limit)))) {
      offer(slot, a, b, c, d);
    }
  }
}

const blockCosts = memory.data(4 * BLOCK, 16);

function lanesUnder(bound: v128, a: v128, b: v128, c: v128, d: v128): i32 {
  const front = i16x8.narrow_i32x4_s(f32x4.le(a, bound), f32x4.le(b, bound));
  const back = i16x8.narrow_i32x4_s(f32x4.le(c, bound), f32x4.le(d, bound));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(front, back));
}

function offer(slot: i32, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(blockCosts, a);
  v128.store(blockCosts, b, 16);
  v128.store(blockCosts, c, 32);
  v128.store(blockCosts, d, 48);
  let bound = f32x4.splat(limit);
  if (wanted === 1 && skipped < 0 && slot + BLOCK <= count) {
    // Only the block's best can win.
    bound = f32x4.pmin(f32x4.pmin(a, b), f32x4.pmin(c, d));
    bound = f32x4.pmin(bound, f32x4.shuffle(bound, bound, 2, 3, 0, 1));
    bound = f32x4.pmin(bound, f32x4.shuffle(bound, bound, 1, 0, 3, 2));
  }
  for (let lanes = lanesUnder(bound, a, b, c, d); lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const cost = load<f32>(blockCosts + 4 * lane);
    if (cost < limit && slot + lane < count) keep(cost, load<i32>(rows + 4 * (slot + lane)));
  }
}

function place(index: i32, cost: f32, row: i32): void {
  store<f32>(costs + 4 * index, cost);
  store<i32>(found + 4 * index, row);
}

function keep(cost: f32, row: i32): void {
  if (row === skipped) return;
  if (kept === wanted) sink(cost, row, kept);
  else {
    let index = kept++;
    for (let up = (index - 1) >> 1; index > 0 && load<f32>(costs + 4 * up) < cost; up = (index - 1) >> 1) {
      place(index, load<f32>(costs + 4 * up), load<i32>(found + 4 * up));
      index = up;
    }
    place(index, cost, row);
  }
  if (kept === wanted) limit = load<f32>(costs);
}

/** Replaces the top of a heap of `size` entries. */
function sink(cost: f32, row: i32, size: i32): void {
  let index = 0;
  for (let child = 1; child < size; child = 2 * index + 1) {
    child += i32(child + 1 < size) & i32(load<f32>(costs + 4 * child, 4) > load<f32>(costs + 4 * child));
    if (load<f32>(costs + 4 * child) <= cost) break;
    place(index, load<f32>(costs + 4 * child), load<i32>(found + 4 * child));
    index = child;
  }
  place(index, cost, row);
}
