import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listedRows } from '../../src/data/json-list.ts';

test('the rows of a list are those that a parser finds', () => {
  const record = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(fc.array(record, { minLength: 1 }), fc.nat(2), (rows, indent) => {
    const text = JSON.stringify(rows, null, indent);
    const found = listedRows(text).map(({ start, end }) => JSON.parse(text.slice(start, end)));
    expect(found).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1 });
});

test.each(['[{"a":1} {"a":2}]', '[{"a":1},', '[{"a":1},2]', '[{"a":1}] x', '[["a"],[1]]'])(
  '%s is left to the parser',
  (text) => expect(listedRows(text)).toBeUndefined(),
);
