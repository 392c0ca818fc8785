import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { found, offered, searchCards } from '../book.ts';

describe('words', () => {
  test.each([
    ['muller', 'Jürgen Müller'],
    ['jurgen mueller', 'Jürgen Müller'],
    ['müller', 'Hans Mueller'],
    ['müller', 'Hans Muller'],
    ['sondergaard', 'Søndergård'],
    ['djokovic', 'Đoković'],
    ['strasse', 'ADR:Hauptstraße 5'],
    ['obrien', 'Pat O’Brien'],
    ['obri', "Pat O'Brien"],
    ["o'brien", 'Pat OBrien'],
    ['oʼbrien', "Pat O'Brien"],
    ['de la cruz maria', 'Maria Delacruz'],
    ['vanderberg', 'Jan van der Berg'],
    ['Pike, Sandoval', 'Sandoval-Pike'],
    ['"ada" acme', 'Ada Byrne|ORG:Acme'],
    ['علی\u200cرضا', 'علي رضا'],
    ['山田太郎', '山田 太郎'],
    ['太郎山田', '山田太郎'],
    ['太郎 山田', '山田太郎'],
    ['田', '山田太郎'],
    ['민준김', '김민준'],
    ['やまだたろう', 'X-PHONETIC-FIRST-NAME:タロウ|X-PHONETIC-LAST-NAME:ヤマダ'],
    ['ab', 'ORG:株式会社ABC'],
    ['Ada <ADA.B+x@example.org>', 'Ada|EMAIL:ada.b+x@example.org'],
    ['mailto:ada@example.org', 'EMAIL:ada@example.org'],
    ['@example.org', 'EMAIL:ada@example.org'],
    ['@fenna', 'NICKNAME:@fenna'],
    ['fenna', 'NICKNAME:@fenna'],
    ['ada@', 'EMAIL:ada@example.org'],
    ['ada@exa', 'EMAIL:ada@example.org'],
    ['123456@qq.example', 'EMAIL:123456@qq.example'],
    ['10115', 'ADR:Weg 12 Berlin 10115'],
    ['weg 12 10115', 'ADR:Weg 12 Berlin 10115'],
    ['sw1a1aa', 'ADR:London SW1A 1AA'],
    ['sw1a 1aa', 'ADR:London SW1A1AA'],
    ['221b baker', 'ADR:221B Baker Street'],
    ['flowers', 'TEL:1-800-FLOWERS'],
    ['2025550112', 'NOTE:old number (202) 555-0112'],
  ])('%s finds %s', async (query, card) => expect(await found(query, [card])).toEqual([card]));

  test.each([
    ['michael', 'Michal'],
    ['samul', 'Samuel'],
    ['jol', 'Joel'],
    ['al', 'Sally Hall'],
    ['anna', 'Ann Abbott'],
    ['ada lovelace', 'Ada Byrne'],
    ['山太', '山田 太郎'],
    ['ada@example.org', 'EMAIL:ada@example.com|EMAIL:bob@example.org'],
    ['@example.org', 'EMAIL:example.org@mail.test'],
    ['weg 12', 'ADR:Weg 120'],
    ['cafe', 'UID:cafe'],
  ])('%s does not find %s', async (query, card) => expect(await found(query, [card])).toEqual([]));

  test('any name with a letter or digit finds itself', async () => {
    const names = fc.string({
      unit: fc.oneof(fc.string({ unit: 'grapheme', maxLength: 1 }), fc.string({ maxLength: 3 })),
    });
    await fc.assert(
      fc.asyncProperty(names, async (text) => {
        const name = `a ${text.replaceAll('|', ' ')}`;
        const hits = await searchCards(name, [`FN:${name}`]);
        expect(hits.map(({ approximate }) => approximate)).toEqual([undefined]);
        expect(hits[0]?.score).toSatisfy((score) => Number.isInteger(score) && score > 0 && score < 1e6);
      }),
    );
  });

  test('finds a word at the end of a huge note', async () => {
    const note = `NOTE:${'é a, '.repeat(200_000)}${'\u0301\u0323'.repeat(200_000)} needle`;
    expect(await found('a needle', [note])).toHaveLength(1);
  });
});

describe('ranking', () => {
  const properties =
    'FN NICKNAME X-PHONETIC-LAST-NAME EMAIL TEL ORG TITLE ADR CATEGORIES X-SPOUSE NOTE'.split(' ');
  test.each([
    ['rose', properties.map((property, index) => `${property}:Rose${index % 2 ? '' : ' Hill'}`)],
    ['ann', ['Ann', 'Ann Lee', 'Annabel Lee', 'NOTE:ask Ann', 'Joanna Lee', 'NOTE:planning']],
    ['al', ['Al Green', 'Bo|NICKNAME:Al', 'Alice', 'NOTE:also']],
    ['müller', ['Hans Müller', 'Mueller', 'Müllerson']],
    ['muller', ['Hans Muller', 'Müller']],
    ['josé', ['José Ruiz', 'Jose Ruiz']],
    ['smith john', ['John Smith', 'John Smith Jones', 'John Smithers', 'John Doe|ORG:Smith']],
    ['maria m', ['Maria Meier', 'Maria Lopez']],
    ['ann@example.org', ['EMAIL:ann@example.org', 'EMAIL:jo.ann@example.org', 'EMAIL:joann@example.org']],
    ['202 555 0162', ['TEL:+1 202 555 0162', 'TEL:+1 202 555 0162 x12', 'NOTE:202 555 0162']],
  ])('orders the hits of %s', async (query, cards) => {
    expect(await found(query, cards.toReversed())).toEqual(cards);
  });

  test('names each property that matched, once and in order of rank', async () => {
    const card = 'NOTE:Ada again|TEL:+44 7700 900111|ORG:Acme|FN:Ada|EMAIL:ada@a.test|EMAIL:ada@b.test';
    expect((await searchCards('ada 0111', [card]))[0]?.matched).toEqual(['FN', 'EMAIL', 'TEL', 'NOTE']);
  });
});

describe('phone numbers', () => {
  test.each([
    ['+49 151 12345678', '0151 / 123 456 78'],
    ['+49 (0)151 12345678', '004915112345678'],
    ['011 49 151 12345678', '+49 151 12345678'],
    ['011 49 151 12345678', '0151 12345678'],
    ['4915112345678', '0151 12345678'],
    ['(202) 555-0112', '+1.202.555.0112'],
    ['1 202 555 0112', '202\u2011555\u20110112'],
    ['07700 900111', 'tel:+44-7700-900111'],
    ['0113 496 0123', '+44 113 496 0123'],
    ['06 1234 5678', '+39 06 1234 5678'],
    ['8 (916) 123-45-67', '+7 916 1234567'],
    ['011 15 2345-6789', '+54 9 11 2345 6789'],
    ['۰۹۱۲ ۳۴۵ ۶۷۸۹', '+98 912 345 6789'],
    ['+1 202 555 0162 ext. 8841', '+1-202-555-0162;ext=8841'],
    ['202 555 0162 x8841', '+1 202 555 0162'],
    ['555-0112', '+1 202 555 0112'],
  ])('%s and %s find each other', async (a, b) => {
    expect(await found(a, [`TEL:${b}`])).toHaveLength(1);
    expect(await found(b, [`TEL:${a}`])).toHaveLength(1);
  });

  test.each([
    ['5678', '0151 123 456 78'],
    ['+49 151…', '0151 12345678'],
    ['0151 123', '+49 151 12345678'],
    ['+49', '0049 151 12345678'],
    ['202 555', '+1 202 555 0112'],
    ['8841', '+1-202-555-0162;ext=8841'],
    ['ada 456 78', '0151 12345678'],
  ])('the part %s finds %s', async (query, number) => {
    expect(await found(query, [`Ada|TEL:${number}`])).toHaveLength(1);
  });

  test.each([
    ['+49 151 12345678', '+44 151 12345678'],
    ['0049 151 12345678', '+43 151 12345678'],
    ['011 49 151 12345678', '+43 151 12345678'],
    ['+1 202 555 0112', '+44 1202 5550112'],
    ['020 7946 0958', '+1 207 946 0958'],
    ['030 1234567', '+49 89 1234567'],
    ['202 555 0162 x1', '202 555 0162 x2'],
    ['202 555 0112', '202 555 0113'],
  ])('%s and %s are not even near', async (a, b) => {
    expect(await searchCards(a, [`TEL:${b}`])).toEqual([]);
    expect(await searchCards(b, [`TEL:${a}`])).toEqual([]);
  });
});

describe('near spellings', () => {
  test.each([
    ['jhon', 'John Smith'],
    ['jon smyth', 'John Smith'],
    ['muellre', 'Müller'],
    ['obrein', "O'Brien"],
    ['katherin', 'Catherine'],
    ['jhon acme', 'John|ORG:Acme'],
  ])('%s offers %s', async (query, card) => {
    expect(await offered(query, [card, 'Zed'])).toEqual([card]);
  });

  test.each([
    ['dan', 'Jan'],
    ['jhon', 'NOTE:John'],
    ['jhon doe', 'John Smith'],
  ])('%s does not offer %s', async (query, card) => {
    expect(await searchCards(query, [card])).toEqual([]);
  });

  test('are left out when anything matches', async () => {
    expect(await searchCards('smith', ['Smtih', 'Smith'])).toMatchObject([{ card: 'Smith' }]);
  });
});

describe('fields', () => {
  const cards = [
    'Rose',
    'ORG:Rose',
    'X-ABRELATEDNAMES:Rose',
    'URL:http://rose.test',
    'X-SKYPE:rose',
    'TEL:1234',
  ];
  test.each([
    ['rose', ['org'], ['ORG:Rose']],
    ['rose', ['Related'], ['X-ABRELATEDNAMES:Rose']],
    ['rose', ['URL', 'IMPP'], ['X-SKYPE:rose', 'URL:http://rose.test']],
    ['1234', ['FN'], []],
    ['rsoe', ['ORG'], []],
  ])('%s in %s', async (query, fields, expected) => {
    const hits = await searchCards(query, cards, fields);
    expect(hits.map(({ card }) => card)).toEqual(expected);
  });
});
