import { expect, test, vi } from 'vitest';
import { parseQuery, serverFilter } from '../../../src/search/query/parse.ts';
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
  ['', [], /^query has nothing/],
  [' *?@ \u200b\u0301', [], /^query has nothing/],
  ['a'.repeat(1001), [], /^query is longer/],
  ['ada', ['fax'], /^fields holds "fax".*FN, N, .*TEL/],
  ['ada', ['constructor'], /^fields holds/],
])('refuses a bad argument (%#)', async (text, fields, message) => {
  await expect(parseQuery(text, fields)).rejects.toMatchObject({
    code: 'bad_argument',
    message: expect.stringMatching(message),
  });
});

async function serverReturns(query: string, card: string) {
  const asciiLower = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return serverFilter(await parseQuery(query)).some(({ property, text }) =>
    textsOf(card).some(
      (line) => line.property === property && asciiLower(line.text).includes(asciiLower(text)),
    ),
  );
}

test.each([
  ['muller', 'Müller'],
  ['mueller', 'Müller'],
  ['MÜLLER', 'Mueller'],
  ['sondergard', 'Søndergård'],
  ['bjorn', 'Bjørn'],
  ['bjoern', 'Bjørn'],
  ['juerg', 'Jürg'],
  ['jörg', 'Joerg'],
  ['lea', 'Léa'],
  ['иван', 'Иван'],
  ['obrien', "O'Brien"],
  ['alexandra hopper', 'Hopper'],
  ['besancon', 'ADR:Besançon'],
  ['伟王', '王 伟'],
  ['やまだ', 'ヤマダ'],
  ['ada@example.org', 'EMAIL:Ada@example.org'],
  ['+4915112345678', 'TEL:0151 / 123 456 78'],
  ['5550101234', 'TEL:+1 (555) 010-1234'],
  ['06 12 34 56 78', 'TEL:+33612345678'],
  ['12 10115', 'ADR:Weg 12 Berlin 10115'],
])('a server that folds only ASCII case answers %s with %s', async (query, card) => {
  expect(await serverReturns(query, card)).toBe(true);
  expect(await serverReturns(query, 'Grace Quist|TEL:+1 202 555 0199|EMAIL:grace@example.org')).toBe(false);
});

test('asks a server for standard properties unless others are named', async () => {
  const asked = async (fields?: string[]) => [
    ...new Set(serverFilter(await parseQuery('ada', fields)).map(({ property }) => property)),
  ];
  expect((await asked()).join(' ')).toBe(
    'FN N NICKNAME EMAIL TEL ORG TITLE ROLE ADR CATEGORIES RELATED NOTE',
  );
  expect(await asked(['uid', 'x-spouse'])).toEqual(['X-SPOUSE', 'UID']);
});
