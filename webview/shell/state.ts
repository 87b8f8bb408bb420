import { host } from './host.js';

/** A view's own choices, kept through a reload and dropped when the panel moves to another file. */
export function savedState<State extends object>(key: string, initial: State): State {
  const state = { ...initial, ...host.getState()?.views?.[key] };
  return new Proxy(state, {
    // Only assignment to a field is seen, so replace a list rather than push to it.
    set(target, field, value) {
      Reflect.set(target, field, value);
      const whole = host.getState();
      host.setState({ ...whole, views: { ...whole?.views, [key]: target } });
      return true;
    },
  });
}
