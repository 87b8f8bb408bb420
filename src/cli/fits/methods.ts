import { describeMethod, listMethods, type MethodInfo } from '../../analysis/fits/catalogue.js';
import { parseSpec } from '../../core/methods/spec.js';
import { toCsv } from '../../data/csv-writer.js';
import type { OutputFlags } from '../options.js';
import { emit } from '../output.js';

function entry({ name, summary, tags, parameters }: MethodInfo): string {
  const traits = [
    tags.includes('multivariate') ? 'any number of features' : 'one feature',
    ...(tags.includes('interval') ? ['with an interval'] : []),
  ];
  const width = Math.max(...parameters.map((parameter) => parameter.name.length));
  const lines = parameters.flatMap((parameter) => [
    `    ${parameter.name.padEnd(width)}  ${parameter.summary}`,
    `    ${''.padEnd(width)}  (${parameter.accepts}; default: ${parameter.default ?? 'estimated'})`,
  ]);
  return [`${name} (${traits.join(', ')})`, `  ${summary}`, ...lines].join('\n');
}

export async function run(name: string | undefined, flags: OutputFlags): Promise<void> {
  const methods = name === undefined ? listMethods() : [describeMethod(parseSpec(name).method)];
  const rows = methods.flatMap((method) => [
    [method.name, null, null, null, method.summary],
    ...method.parameters.map((one) => [method.name, one.name, one.accepts, one.default, one.summary]),
  ]);
  const result = {
    json: () => ({ methods }),
    csv: () => toCsv(['method', 'parameter', 'accepts', 'default', 'summary'], rows),
    table: () =>
      `${methods.map(entry).join('\n\n')}\n\nChoose one with --method NAME or NAME:KEY=VALUE,KEY=VALUE.`,
  };
  await emit(result, flags, []);
}
