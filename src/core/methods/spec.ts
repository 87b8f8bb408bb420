import { listed } from '../format.js';
import { Refusal } from '../refusal.js';
import { applyMethod } from './apply.js';
import type { FitContext, Method, Model, Parameter, Sample } from './method.js';
import { METHODS } from './registry.js';

export type OptionValue = number | string | boolean;

/** A method with the options that were stated for it. */
export interface Spec {
  readonly method: Method;
  readonly options: Readonly<Record<string, OptionValue>>;
}

const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);

/** What a parameter accepts, in words. */
export function acceptedValues(parameter: Parameter): string {
  if (parameter.type === 'choice') return parameter.choices.join(', ');
  if (parameter.type === 'boolean') return 'true, false';
  const { type, min, max } = parameter;
  const kind = type === 'integer' ? 'a whole number' : 'a number';
  if (max < Number.MAX_VALUE) return `${kind} from ${min} to ${max}`;
  if (min === Number.MIN_VALUE) return `${kind} above 0`;
  return min > -Number.MAX_VALUE ? `${kind} from ${min} up` : kind;
}

function parseValue(parameter: Parameter, text: string): OptionValue | undefined {
  if (parameter.type === 'choice') return parameter.choices.find((choice) => choice.toLowerCase() === text);
  if (parameter.type === 'boolean') return BOOLEANS.get(text);
  const value = text === '' ? NaN : Number(text);
  const valid = parameter.type === 'integer' ? Number.isInteger(value) : Number.isFinite(value);
  return valid && value >= parameter.min && value <= parameter.max ? value : undefined;
}

/** Reads `name` or `name:key=value,key=value`, in any letter case. */
export function parseSpec(text: string): Spec {
  const [head, ...tail] = text.split(':');
  const method = METHODS.find(({ name }) => name === head.trim().toLowerCase());
  if (!method) {
    const names = listed(METHODS.map(({ name }) => name));
    throw new Refusal(`There is no method "${head.trim()}". The methods are ${names}.`);
  }
  const keys = Object.keys(method.parameters);
  const options: Record<string, OptionValue> = {};
  for (const entry of tail.join(':').split(',')) {
    if (entry.trim() === '') continue;
    const [written, ...sides] = entry.split('=').map((side) => side.trim());
    const key = keys.find((name) => name.toLowerCase() === written.toLowerCase());
    if (key === undefined) {
      const offer =
        keys.length > 0 ? `Write ${method.name}:KEY=VALUE; it has ${listed(keys)}` : 'It has none';
      throw new Refusal(`${method.name} has no parameter "${written}". ${offer}.`);
    }
    if (key in options) throw new Refusal(`${method.name} was given ${key} twice.`);
    const value = parseValue(method.parameters[key], sides.join('=').toLowerCase());
    if (value === undefined) {
      const accepted = acceptedValues(method.parameters[key]);
      throw new Refusal(`${method.name} cannot take "${entry.trim()}". For ${key} it takes: ${accepted}.`);
    }
    options[key] = value;
  }
  return { method, options };
}

/** The one spelling of a spec, which `parseSpec` reads back. */
export function formatSpec({ method, options }: Spec): string {
  const entries = Object.entries(options).map(([key, value]) => `${key}=${value}`);
  return entries.length > 0 ? `${method.name}:${entries.join(',')}` : method.name;
}

/** Fits the method that a spec names. Throws a `Refusal` that says why when it cannot apply. */
export function fitMethod(spec: string, sample: Sample, context: FitContext): Model {
  const { method, options } = parseSpec(spec);
  return applyMethod(method, options as Parameters<Method['fit']>[1], sample, context);
}
