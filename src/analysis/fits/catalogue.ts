import type { Method, Parameter, Tag } from '../../core/methods/method.js';
import { METHODS } from '../../core/methods/registry.js';
import { acceptedValues } from '../../core/methods/spec.js';

/** A method's declaration, as plain JSON. */
export interface MethodInfo {
  readonly name: string;
  readonly summary: string;
  readonly tags: readonly Tag[];
  readonly parameters: readonly (Parameter & { readonly name: string; readonly accepts: string })[];
}

export function describeMethod({ name, summary, tags, parameters }: Method): MethodInfo {
  const described = Object.entries(parameters).map(([key, parameter]) => ({
    name: key,
    ...parameter,
    accepts: acceptedValues(parameter),
  }));
  return { name, summary, tags, parameters: described };
}

/** Every method, with its parameters. */
export function listMethods(): MethodInfo[] {
  return METHODS.map(describeMethod);
}
