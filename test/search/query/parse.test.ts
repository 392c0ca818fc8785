import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { hasWords, parseQuery } from '../../../src/search/query/parse.ts';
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
  expect(() => hasWords(text, fields)).toThrow(message);
});

test.each(['', ' *?@ \u200b\u0301'])('%j has nothing to search for', async (text) => {
  expect(await parseQuery(text)).toBeUndefined();
});

test('the quick look at a text agrees with parsing it', async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      'tel:',
      'MAILTO:',
      "'s",
      '@',
      ' ',
      '+',
      '-',
      'a',
      '\u0301',
      '\u02bc',
      '\u0640',
      '\u200b',
      '\u00b4',
    ),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 4 }), async (pieces) => {
      const text = pieces.join('');
      expect(hasWords(text)).toBe((await parseQuery(text)) !== undefined);
    }),
  );
});
