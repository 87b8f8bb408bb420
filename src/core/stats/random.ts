import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { indices } from '../linalg/vector.js';

/** Gives numbers in [0, 1). */
export type Random = () => number;

export function seededRandom(seed = 1): Random {
  // Neighbouring seeds of a linear congruential generator start with nearly the same number.
  return randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 1);
}

export function standardNormal(random: Random): () => number {
  return randomNormal.source(random)();
}

/** Shuffles in place. With `count`, only the first `count` places are drawn. */
export function shuffle(values: Int32Array, random: Random, count = values.length): Int32Array {
  for (let i = 0; i < count; i++) {
    const j = i + Math.floor(random() * (values.length - i));
    const drawn = values[j];
    values[j] = values[i];
    values[i] = drawn;
  }
  return values;
}

/** At most `size` different indices below `count`, in ascending order. */
export function sampleIndices(count: number, size: number, random: Random = seededRandom()): Int32Array {
  return size >= count ? indices(count) : shuffle(indices(count), random, size).slice(0, size).sort();
}

/** Up to `count` whole numbers from `start` to before `end`, spread evenly but out of step with any season. */
export function spreadIndices(start: number, end: number, count: number, random: Random): number[] {
  if (end - start <= count) return range(start, end);
  const edge = (k: number): number => start + Math.floor((k * (end - start)) / count);
  return range(count).map((k) => edge(k) + Math.floor(random() * (edge(k + 1) - edge(k))));
}
