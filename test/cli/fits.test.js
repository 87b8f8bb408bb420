import { expect, test } from 'vitest';
import { compare, methods, predict, readFile } from '../../dist/index.js';
import { polate } from './helpers.js';

const [REGIMES, SINE] = ['regimes', 'sine'].map((name) => `media/examples/${name}.csv`);
const json = (...args) => JSON.parse(polate([...args, '--format', 'json']).stdout);

test('JSON is what the library gives', async () => {
  const table = readFile(REGIMES);
  expect(json('predict', REGIMES, '--level', '0.8')).toEqual(await predict(table, undefined, { level: 0.8 }));
  expect(json('compare', REGIMES, '--method', 'gp', '--method', 'tree')).toEqual(
    await compare(table, undefined, { methods: ['gp', 'tree'] }),
  );
  expect(json('methods').methods).toEqual(await methods());
});

test("predict's table explains a missing interval, and its notes stay off standard output", () => {
  const { stdout, stderr } = polate(['predict', REGIMES, '--method', 'gp']);
  expect(stdout).toMatch(/hyperpolation +[\d.]+ +- +- +\[1\]\n\n\[1\] .*cannot bound the error/);
  expect(stderr).toMatch(/gp, with a 90% interval\.\nLength scale/);
});

test("predict's CSV keeps the cells, writes dates as dates and replaces earlier predictions", () => {
  const input = 'n,due_predicted,due\n1,,2024-01-01\n2,,2024-01-08\n4.0,2020-01-01,\n';
  expect(polate(['predict', '-', '--method', 'linear', '--format', 'csv'], input).stdout).toBe(
    'n,due,regime,due_predicted,due_lower,due_upper,remark\n4.0,,extrapolation,2024-01-22,,,\n',
  );
});

test("predict's CSV keeps the user's own regime and remark columns apart from its own", () => {
  const input = 'x,regime,remark,y\n1,wet,,2\n2,dry,,4\n3,wet,late,\n';
  const args = ['predict', '-', '--features', 'x', '--target', 'y', '--method', 'linear', '--format', 'csv'];
  expect(polate(args, input).stdout).toBe(
    'x,regime,remark,y,polate_regime,y_predicted,y_lower,y_upper,polate_remark\n3,wet,late,,extrapolation,6,,,\n',
  );
});

test("compare's table ranks by error beyond the data, and says how far the methods agree", () => {
  const chosen = ['spline', 'gp', 'fourier'].flatMap((method) => ['--method', method]);
  const { stdout } = polate(['compare', SINE, '--target', 'y', '--truth', 'sin(x)', ...chosen]);
  expect(stdout).toMatch(/\nfourier .*\ngp .*\nspline .*\n/);
  expect(stdout).toMatch(/They agree up to x = 1\d.*\nAgreement is not proof/);
});

test.each([
  [['predict', REGIMES, '--method', 'spline'], /spline cannot apply\. It works along one numeric feature/],
  [['predict', 'absent.csv', '--method', 'gp:kernel=cubic'], /rbf, matern, periodic, linear/],
  [['compare', SINE], /Choose the target \(--target\), from among "x" and "y"/],
  [['compare', SINE, '--target', 'y', '--truth', 'sin(x'], /formula/i],
  [['predict', REGIMES, '--method', 'gp', '--truth', 'sin('], /formula/i],
  [['methods', 'magic'], /no method "magic"/],
])('%j exits 2 with the reason', (args, reason) => {
  const { status, stdout, stderr } = polate(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(reason);
});
