// Compiled and run outside the checkout, against the installed package.
import { Refusal, classify, predict, type Regime } from 'polate';

const known = [0, 1, 2, 3].map((x) => ({ x, y: 2 * x }));
const queries = [{ x: 1.5 }, { x: 9 }];

const regimes: (Regime | null)[] = (await classify(known, queries)).queries.map(({ regime }) => regime);
const values = (await predict(known, queries, { method: 'linear' })).queries.map(({ value }) => value);
// @ts-expect-error The types are real, and not `any`.
const refused = await predict(known, queries, { level: 'high' }).catch((error) => error instanceof Refusal);

console.log(JSON.stringify({ regimes, values, refused }));
