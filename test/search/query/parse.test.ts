import { expect, test, vi } from 'vitest';
import { parseQuery } from '../../../src/search/query/parse.ts';
import { termsOf } from '../../../src/search/query/terms.ts';
import { textsOf } from '../book.ts';

const library = vi.hoisted(() => ({ loaded: false }));
vi.mock('libphonenumber-js/min', (importOriginal) => {
  library.loaded = true;
  return importOriginal();
});

test('loads the phone library only for a phone number in a query', async () => {
  termsOf(textsOf('TEL:+49 151 12345678'));
  await parseQuery('ada weg 12');
  await parseQuery('10115 berlin');
  expect(library.loaded).toBe(false);
  await parseQuery('0151 12345678');
  expect(library.loaded).toBe(true);
});

test.each([
  ['a'.repeat(1001), [], /^query is longer/],
  ['ada', ['fax'], /^fields holds "fax".*FN, N, .*TEL/],
  ['ada', ['constructor'], /^fields holds/],
])('refuses a bad argument (%#)', async (text, fields, message) => {
  await expect(parseQuery(text, fields)).rejects.toMatchObject({
    code: 'bad_argument',
    message: expect.stringMatching(message),
  });
});

test.each(['', ' *?@ \u200b\u0301'])('%j has nothing to search for', async (text) => {
  expect(await parseQuery(text)).toBeUndefined();
});
