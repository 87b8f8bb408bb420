// What polate.json may hold. This one declaration gives both validation and media/polate.schema.json.
import * as z from 'zod/mini';
import type { StudyOptions } from '../analysis/study/study.js';

/** Declares an optional setting, with the words that completion shows. */
function setting<T extends z.ZodMiniType>(type: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(type).check(z.describe(description));
}

const path = (): z.ZodMiniString<string> => z.string().check(z.minLength(1));
const names = z.array(z.string());
const limit = z.nullable(z.number());

const options = {
  target: setting(z.nullable(z.string()), 'The column to predict, or null for none.'),
  features: setting(names, 'Use only these columns as features.'),
  ignore: setting(names, 'Leave these columns out.'),
  categorical: setting(names, 'Treat these columns as categories.'),
  tolerance: setting(
    z.record(z.string(), z.number().check(z.minimum(0))),
    'Noise per column, in its own units, that does not count as a dimension.',
  ),
  components: setting(z.int().check(z.minimum(1)), 'Keep this many principal directions.'),
  prediction: setting(z.string(), "The column that holds your own model's output, to score by regime."),
  method: setting(z.string(), 'The method that predicts, such as "gp" or "fourier:period=6.2".'),
  period: setting(z.number().check(z.positive()), 'The length of a known cycle (days, for dates).'),
  bounds: setting(
    z
      .tuple([limit, limit])
      .check(
        z.refine(
          ([low, high]) => (low ?? -Infinity) <= (high ?? Infinity),
          'The low limit is above the high one',
        ),
      ),
    'Hard limits on the target, as [low, high]. Either may be null.',
  ),
  dateOrder: setting(z.enum(['day-first', 'month-first']), 'Settles dates such as 01/02/2024.'),
  decimal: setting(z.enum(['point', 'comma']), 'The decimal mark. Settles numbers such as 1,234.'),
} satisfies { [Name in keyof Required<StudyOptions>]: z.ZodMiniType<StudyOptions[Name]> };

/** The options that find a study, for callers of the library. Those of fits are checked where they are used. */
export const findingSchema = z.omit(z.object(options), { method: true, period: true, bounds: true });

const study = z.strictObject({
  known: path().check(z.describe('The file of known rows, relative to polate.json.')),
  queries: setting(path(), "A file of queries, or a glob. Without it, the queries are the known file's own."),
  ...options,
});

export const configSchema = z.strictObject({
  $schema: z.optional(z.string()),
  studies: setting(z.array(study), 'The studies of this folder and of those below it.'),
});

export type StudyEntry = { readonly known: string; readonly queries?: string } & StudyOptions;
export const ENTRY_KEYS = Object.keys(study.shape);
