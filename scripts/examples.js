// Writes the examples that come from a formula. Seeded, so a run changes nothing unless a recipe did.
import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { writeFileSync } from 'node:fs';

function write(name, rows) {
  writeFileSync(`media/examples/${name}.csv`, rows.map((row) => `${row.join(',')}\n`).join(''));
}

/** A reaction, always run at 2 bar, and never both hot and long. */
function regimes() {
  const noise = randomNormal.source(randomLcg(0.5))(0, 0.6);
  const percentYield = (temperature, minutes) => {
    const rate = 0.022 * Math.exp((temperature - 60) / 38);
    return 92 * (1 - Math.exp(-rate * minutes)) + noise();
  };
  const longestRuns = { 60: 60, 70: 50, 80: 40, 90: 30, 100: 20 };
  const known = Object.entries(longestRuns).flatMap(([temperature, longest]) =>
    range(10, longest + 1, 10).map((minutes) => [
      temperature,
      minutes,
      2,
      percentYield(Number(temperature), minutes).toFixed(1),
    ]),
  );
  const queries = [
    [70, 30, 2],
    [74, 25, 2],
    [95, 55, 2],
    [130, 15, 2],
    [75, 30, 5],
  ];
  return [['temperature', 'minutes', 'pressure', 'yield'], ...known, ...queries.map((row) => [...row, ''])];
}

/** The slice of a surface at one y, and queries away from it. */
function slice(surface, xs, y, queries) {
  const known = xs.map((x) => [x, y, surface(x, y).toFixed(8)]);
  return [['x', 'y', 'z'], ...known, ...queries.map((row) => [...row, ''])];
}

write('regimes', regimes());
write(
  'ripple',
  slice((x, y) => Math.cos(Math.hypot(x, y)), range(-40, 40.5, 0.5), -20, [
    [0, 0],
    [10, -10],
    [-25, 15],
  ]),
);
write(
  'cone',
  slice(Math.hypot, range(-10, 10.5, 0.5), 3, [
    [0, 0],
    [4, -6],
    [6, 8],
  ]),
);
