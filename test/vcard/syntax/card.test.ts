import { expect, test } from 'vitest';
import {
  cardBytes,
  cardCount,
  cardVersion,
  hasGroupedLine,
  keepProperties,
  packCard,
  unpackCard,
  parseCard,
  withoutPhotos,
} from '../../../src/vcard/syntax/card.ts';
import { readContact } from '../../../src/vcard/read/contact.ts';
import { body, parsed, source, v2, v3 } from '../cards.ts';

const ADA = source('3.0', 'FN:Ada Love', ' lace', 'TEL:1');

test.each([
  ['a BOM', `\ufeff${ADA}`],
  ['LF', ADA.replaceAll('\r\n', '\n')],
  ['CR', ADA.replaceAll('\r\n', '\r')],
  ['CRCRLF', ADA.replaceAll('\r\n', '\r\r\n')],
  ['a blank row after each row', ADA.replaceAll('\r\n', '\n\n')],
  ['white space before BEGIN', `\n   ${ADA}`],
  ['text after END', `${ADA}TEL:2\r\n`],
  ['no END', ADA.replace('\r\nEND:VCARD\r\n', '')],
  ['no VERSION', ADA.replace('VERSION:3.0\r\n', '')],
  ['lower case', ADA.replace(/BEGIN:VCARD|END:VCARD|TEL/g, (word) => word.toLowerCase())],
  ['a fold in a name', ADA.replace('TEL', 'T\r\n\tEL')],
  ['junk', ADA.replace('TEL', 'stray words\r\n:\r\nTEL')],
  ['a second card', ADA + source('3.0', 'FN:Other', 'TEL:2')],
  ['a second card and no END', ADA.replace('END:VCARD\r\n', '') + source('3.0', 'TEL:2')],
])('a card with %s reads the same and keeps its bytes', (_, text) => {
  expect(readContact(parsed(text))).toMatchObject({ name: 'Ada Lovelace', phones: [{ value: '1' }] });
  expect(cardBytes(parsed(text)).toString()).toBe(text);
});

test.each(['', 'FN:Ada', `<html><pre>\n${ADA}</pre>`, `BEGIN:VCALENDAR\r\n${ADA}`])(
  '%j is no card',
  (text) => {
    expect(parseCard(Buffer.from(text))).toBeUndefined();
  },
);

test('a nested AGENT card is one property of the outer card', () => {
  const card = v2(
    'AGENT:',
    'BEGIN:VCARD',
    'VERSION:3.0',
    'FN:Inner',
    'TEL:2',
    'END:VCARD',
    'FN:Outer',
    'TEL:1',
  );
  expect(readContact(card)).toMatchObject({
    name: 'Outer',
    phones: [{ value: '1' }],
    other_properties: ['AGENT'],
  });
  expect(cardCount(card)).toBe(1);
});

test('counts cards, also where files were joined without a line end', () => {
  expect(cardCount(parsed(`${ADA}\ufeff${ADA.trim()}${ADA}`))).toBe(3);
});

test('reports the version and grouped lines', () => {
  expect(cardVersion(parsed('BEGIN:VCARD\nFN:A\nEND:VCARD'))).toBeUndefined();
  expect(cardVersion(v2())).toBe('2.1');
  expect([v3('item1.TEL:1'), v3('NOTE:item1.TEL:1')].map(hasGroupedLine)).toEqual([true, false]);
});

test('keeps the named properties under the rules of their version', () => {
  const kept = unpackCard(packCard(keepProperties(v2('FN:A', 'g.note:C:\\new', 'TEL:1'), new Set(['NOTE']))));
  expect(kept.lines.map(({ raw }) => raw.trimEnd())).toEqual(['VERSION:2.1', 'g.note:C:\\new']);
  expect(readContact(kept).note).toBe('C:\\new');
});

test('drops photos and inline logos from every card of a resource', () => {
  const lines = ['PHOTO;BASE64:', 'AAAA', 'AAAA', '', 'LOGO;ENCODING=b:AAAA', 'LOGO:http://a.test/l', 'FN:A'];
  expect(body(withoutPhotos(v2(...lines)))).toEqual(['LOGO:http://a.test/l', 'FN:A']);
  const twice = withoutPhotos(parsed(source('2.1', ...lines).repeat(2)));
  expect(cardBytes(twice).toString()).toBe(source('2.1', 'LOGO:http://a.test/l', 'FN:A').repeat(2));
});
