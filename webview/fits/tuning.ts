import { checkbox, numberField, select } from '../ui/controls.js';
import { toolbar } from '../ui/dom.js';
import type { Choice, Entry, Lineup, MethodInfo } from './lineup.js';

type Parameter = MethodInfo['parameters'][string];
type Setting = Choice['options'][string] | undefined;

function control(
  name: string,
  parameter: Parameter,
  setting: Setting,
  set: (setting: Setting) => void,
): HTMLElement {
  if (parameter.type === 'boolean') return checkbox(name, Boolean(setting ?? parameter.default), set);
  if (parameter.type === 'choice') {
    const choices = parameter.choices.map((choice) => [choice, choice] as const);
    return select<Setting>(name, choices, setting ?? parameter.default, set);
  }
  const { type, min, max } = parameter;
  const placeholder = String(parameter.default ?? 'auto');
  const step = type === 'integer' ? 1 : undefined;
  return numberField(
    name,
    (setting ?? parameter.default) as number | undefined,
    { min, max, step, placeholder },
    set,
  );
}

/** A control for each parameter that the method declares, and one for its fan. */
export function tuningControls({ parameters }: MethodInfo, entry: Entry, lineup: Lineup): HTMLElement {
  const declared = Object.entries(parameters);
  const controls = declared.map(([name, parameter]) => {
    const set = (setting: Setting): void => {
      const stated = Object.entries({ ...entry.choice.options, [name]: setting });
      const kept = stated.filter(([key, value]) => value !== undefined && value !== parameters[key].default);
      lineup.change(entry, { on: true, options: Object.fromEntries(kept) as Choice['options'] });
    };
    return Object.assign(control(name, parameter, entry.choice.options[name], set), {
      title: parameter.summary,
    });
  });
  const fanned = declared.filter(([, parameter]) => !('min' in parameter) || parameter.fan);
  const fans: (readonly [Choice['fan'], string])[] = [
    [undefined, 'none'],
    ...fanned.map(([parameter]) => [{ parameter }, `over ${parameter}`] as const),
    [{}, 'over resamples'],
  ];
  const { fan } = entry.choice;
  const chosen = fan && fans.find(([other]) => other && other.parameter === fan.parameter)?.[0];
  return toolbar(
    ...controls,
    select('Fan', fans, chosen, (next) => lineup.change(entry, { on: true, fan: next })),
  );
}
