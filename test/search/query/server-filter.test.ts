import { expect, test } from 'vitest';
import { loadLexicon } from '../../../src/search/names/lexicon.ts';
import { serverFilter } from '../../../src/search/query/server-filter.ts';
import { queryOf, textsOf } from '../book.ts';

async function conditionsFor(text: string, fields?: string[]) {
  return serverFilter(await queryOf(text, fields), (await loadLexicon()).shortForms);
}

async function serverReturns(query: string, card: string) {
  const asciiLower = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return (await conditionsFor(query)).some(({ property, text }) =>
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
  ['bob', 'Robert Lind'],
  ['william', 'Bill Lind'],
  ['bob lind', 'Robert Lind'],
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
    ...new Set((await conditionsFor('ada', fields)).map(({ property }) => property)),
  ];
  expect((await asked()).join(' ')).toBe(
    'FN N NICKNAME EMAIL TEL ORG TITLE ROLE ADR CATEGORIES RELATED NOTE URL IMPP LABEL',
  );
  expect(await asked(['uid', 'x-spouse'])).toEqual(['X-SPOUSE', 'UID']);
});
