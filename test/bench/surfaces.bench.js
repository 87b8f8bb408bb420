// Recovery, false claims and speed of hyperpolation, and the tables of docs/hyperpolation.md.
// PARTS=lift,essay runs only those. The Feynman part needs FEYNMAN, the path of FeynmanEquations.csv.
import { max, median, range } from 'd3-array';
import { randomLcg } from 'd3-random';
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { load, polate, record, time } from './harness.js';
import { SURFACES, clueless, deviation, draw, relativeError } from './surface-cases.js';

const { evaluate, fitMethod, hyperpolate, inlineEngine, parseFormula, pointsFrom, studyOf } = await load(
  'src/analysis/engine/engine.ts',
  'src/analysis/surfaces/hyperpolate.ts',
  'src/core/formula/evaluate.ts',
  'src/core/formula/parse.ts',
  'src/core/methods/spec.ts',
  'src/core/points.ts',
  'src/library/data.ts',
);

const NOISES = [0, 0.01];
const lifted = ({ known, queries }) =>
  hyperpolate(studyOf(known, queries, { target: 'z' }), {}, { engine: inlineEngine });
const valuesOf = ({ queries }) => queries.map(({ value }) => value);

async function lift() {
  const seconds = [];
  for (const noise of NOISES) {
    let recovered = 0;
    for (const [index, surface] of SURFACES.entries()) {
      const data = draw(surface, { noise, seed: 101 + index });
      let result;
      seconds.push((await time(async () => (result = await lifted(data)), 1)) / 1000);
      if (result.evidence && relativeError(valuesOf(result), data.truths) < 0.05) recovered++;
      else console.log(`  missed the ${surface.name}: ${result.candidates[0]?.formula}`);
    }
    record(`surfaces recovered of ${SURFACES.length}, noise ${noise}`, recovered, '');
  }
  record('lift of 160 rows, median', median(seconds), 's', { under: 5 });
  record('lift of 160 rows, slowest', max(seconds), 's');
  record(
    'polate hyperpolate on the ripple',
    polate('hyperpolate', 'media/examples/ripple.csv').ms / 1000,
    's',
    { under: 5 },
  );
}

async function claims() {
  const cases = range(100, 140);
  for (const noise of NOISES) {
    let claimed = 0;
    for (const index of cases)
      claimed += (await lifted(draw(clueless(index), { noise, seed: index }))).evidence;
    record(`false claims on ${cases.length} slices with no clue, noise ${noise}`, claimed, '');
  }
}

function predicted(method, { known, queries }) {
  if (method === 'lift') return lifted({ known, queries }).then(valuesOf);
  const toPoints = (records) => pointsFrom(records.map(({ x, y }) => [x, y]));
  const sample = { points: toPoints(known), targets: Float64Array.from(known, ({ z }) => z) };
  return fitMethod(method, sample, { names: ['x', 'y'] }).predict(toPoints(queries), 0.9).value;
}

/** Error by distance from the slice, then over the whole box as rows off the slice are added. */
async function essay() {
  const surfaces = [
    {
      name: 'ripple',
      height: (x, y) => Math.cos(Math.hypot(x, y)),
      box: [
        [-40, 40],
        [-30, 30],
      ],
      held: { 1: -20 },
    },
    {
      name: 'cone',
      height: Math.hypot,
      box: [
        [-10, 10],
        [-8, 8],
      ],
      held: { 1: 3 },
    },
    {
      name: 'no clue',
      height: (x, y) => 1.37 * y * Math.sin(x),
      box: [
        [0, 9],
        [1, 8],
      ],
      held: { 1: 2.9 },
    },
  ];
  for (const surface of surfaces) {
    const { name, height, box, held } = surface;
    const { known, queries, truths } = draw(surface, { noise: 0.01 });
    const lines = [0, 0.02, 0.1, 0.5].map((share) =>
      queries.map(({ x }) => ({ x, y: held[1] + share * (box[1][1] - box[1][0]) })),
    );
    for (const method of ['gp', 'forest', 'mlp', 'lift']) {
      const values = await predicted(method, { known, queries: lines.flat() });
      const errors = lines.map((line, k) => {
        const misses = line.map(({ x, y }, i) => values[k * line.length + i] - height(x, y));
        return Math.hypot(...misses) / Math.sqrt(line.length) / deviation(truths);
      });
      for (const off of [0, 1, 4, 16]) {
        errors.push(relativeError(await predicted(method, draw(surface, { noise: 0.01, off })), truths));
      }
      console.log(`| ${name} | ${method} | ${errors.map((error) => error.toFixed(2)).join(' | ')} |`);
    }
  }
}

/** 200 exact rows in each equation's box; recovered means an error under 1e-6 where the box is left. */
async function feynman() {
  if (!process.env.FEYNMAN) return console.log('Set FEYNMAN to score the Feynman equations.');
  const { data } = Papa.parse(readFileSync(process.env.FEYNMAN, 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  const equations = data.filter((row) => row.v1_name && !row.v4_name);
  const random = randomLcg(0.3);
  const seconds = [];
  let recovered = 0;
  for (const row of equations) {
    const slots = [1, 2, 3].filter((slot) => row[`v${slot}_name`]);
    const names = slots.map((slot) => row[`v${slot}_name`]);
    const truth = parseFormula(row.Formula, names);
    const placed = (shares) =>
      pointsFrom(
        shares.map((point) =>
          slots.map(
            (slot, k) => Number(row[`v${slot}_low`]) * (1 - point[k]) + row[`v${slot}_high`] * point[k],
          ),
        ),
      );
    const shares = (count, reach) => range(count).map(() => slots.map(() => reach * random()));
    const [points, beyond] = [shares(200, 1), shares(400, 1.5).filter((point) => max(point) > 1)].map(placed);
    let values;
    const work = () =>
      (values = fitMethod('symbolic', { points, targets: evaluate(truth, points) }, { names }).predict(
        beyond,
        0.9,
      ).value);
    seconds.push((await time(work, 1)) / 1000);
    const pairs = [...evaluate(truth, beyond)]
      .map((value, i) => [value, values[i]])
      .filter(([value]) => Number.isFinite(value));
    if (Math.hypot(...pairs.map(([a, b]) => a - b)) < 1e-6 * Math.hypot(...pairs.map(([a]) => a)))
      recovered++;
    else console.log(`  missed ${row.Filename}`);
  }
  record(
    `Feynman equations recovered, ${recovered} of ${equations.length}`,
    (100 * recovered) / equations.length,
    '%',
    { over: 80 },
  );
  record('Feynman, median', median(seconds), 's');
  record('Feynman, slowest', max(seconds), 's', { under: 10 });
  record('peak memory', process.resourceUsage().maxRSS / 1024, 'MB', { under: 1000 });
}

for (const [name, part] of Object.entries({ feynman, lift, claims, essay })) {
  if (process.env.PARTS?.split(',').includes(name) ?? true) await part();
}
