import manifest from '../../package.json' with { type: 'json' };
import type { Settings } from '../protocol/settings.js';

const DECLARED = Object.entries(manifest.contributes.configuration.properties);

/** A client's settings, with the manifest's default wherever one is missing or of another type. */
export function settingsFrom(given: Readonly<Record<string, unknown>> | null): Settings {
  const entries = DECLARED.map(([key, { default: fallback }]) => {
    const name = key.replace('polate.', '');
    const value = given?.[name];
    return [name, value?.constructor === fallback.constructor ? value : fallback];
  });
  return Object.fromEntries(entries) as Settings;
}
