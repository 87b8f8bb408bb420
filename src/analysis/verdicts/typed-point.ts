import { counted, listed } from '../../core/format.js';
import { Refusal } from '../../core/refusal.js';
import { sourceFrom } from '../../data/read.js';
import { refuseProblems, withQueries } from '../study/find.js';
import { columnIndex } from '../study/names.js';
import type { Study } from '../study/study.js';

/**
 * The study with one query, typed as values in the order of the features ("74, 25, 2") or by name
 * ("minutes=25, temperature=74"). Semicolons may part values that hold commas.
 */
export function withTypedPoint(study: Study, text: string): Study {
  const names = study.features.map(({ name }) => name);
  const separator =
    [';', '\t', ','].find((mark) => text.includes(mark)) ??
    (names.length > 1 && !text.includes('=') ? /\s+/ : ';');
  const parts = text
    .trim()
    .split(separator)
    .map((part) => part.trim());
  const named = parts.every((part) => part.includes('='));
  if (!named && parts.length !== names.length) {
    const order = names.length <= 12 ? `, for ${listed(names)}` : '';
    throw new Refusal(`Give ${counted(names.length, 'value')}${order}, or name each, as in ${names[0]}=1.`);
  }
  const cells = named
    ? parts.map((part) => part.split(/\s*=\s*(?=[^=]*$)/))
    : parts.map((part, index) => [names[index], part]);
  const source = sourceFrom('the typed point.json', JSON.stringify([Object.fromEntries(cells)]));
  const stray = cells.find(
    ([name]) =>
      !names.some((feature) => source.table.columns[columnIndex(source.table, feature)]?.name === name),
  );
  if (stray) throw new Refusal(`"${stray[0]}" is not a feature.`);
  const asked = withQueries(
    { ...study, options: { ...study.options, prediction: undefined } },
    { ...source, name: 'the typed point' },
  );
  refuseProblems(asked);
  return asked;
}
