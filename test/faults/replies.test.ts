import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { multistatus, reply } from '../../src/demo/server/replies.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';
import {
  bookWith,
  cappedAt,
  CLOSING,
  crowd,
  edited,
  LISTINGS,
  namesIn,
  on,
  open,
  pagedSync,
  PEOPLE,
  webPage,
} from './rig.ts';

const BROKEN: [string, Handler, RegExp][] = [
  ['cut between two entries', edited((xml) => xml.slice(0, xml.lastIndexOf('<d:response>'))), /cut short/],
  ['cut inside a tag', edited((xml) => xml.slice(0, -5)), /cut short/],
  ['with crossed tags', edited((xml) => xml.replace('</d:prop>', '</d:propstat>')), /not well-formed/],
  ['with a bare <', edited((xml) => xml.replace('<d:getetag>', '<d:getetag>< ')), /not well-formed/],
  ['with no body', edited(() => ''), /not a multistatus/],
  ['in the wrong namespace', edited((xml) => xml.replace('"DAV:"', '"urn:other"')), /not a multistatus/],
  ['that is a login page with status 200', () => webPage(), /web page/],
  [
    'with cut-off compression',
    (_, { answer }) => reply(207, { 'content-encoding': 'gzip' }, gzipSync(answer().body).subarray(0, -30)),
    /could not be decoded/,
  ],
];

describe.concurrent.each(BROKEN)('a listing %s', (_, broken, message) => {
  test('is completed by other means, or else an error, and the next call works', async (context) => {
    const { server, session, book, names, heal } = await open(context, { handlers: [on(LISTINGS, broken)] });
    expect(await session.fail('list_contacts')).toMatch(message);
    heal();
    server.intercept(on(['query', 'sync', 'multiget'], broken));
    expect(await names()).toEqual(PEOPLE);
    book.delete('0.vcf');
    book.put('new.vcf', vcard('Zoe Quinn'));
    expect(await names()).toEqual([...PEOPLE.slice(1), 'Zoe Quinn']);
  });
});

test.concurrent('replies without a single entry do not pass for an empty book', async (context) => {
  const { session, names, heal } = await open(context, { handlers: [on(LISTINGS, () => multistatus([]))] });
  expect(await session.fail('list_contacts')).toMatch(/The server's reply/);
  heal();
  expect(await names()).toEqual(PEOPLE);
});

describe.concurrent('a 507 entry', () => {
  test('is followed up until the book is whole', async (context) => {
    const handlers = [pagedSync(4), on(LISTINGS, edited(cappedAt(4)))];
    const { names } = await open(context, { books: [bookWith(crowd(15))], handlers });
    expect(await names()).toEqual(crowd(15));
  });

  test('with no way to the rest is reported on every call until it ends', async (context) => {
    const handlers = [on(['query', 'etags', 'sync'], edited(cappedAt(2)))];
    const { session, names, heal } = await open(context, { handlers });
    const incomplete = [expect.stringMatching(/cut short.*incomplete/)];
    expect((await session.call('list_contacts')).notes).toEqual(incomplete);
    expect((await session.call('search_contacts', { query: 'Karl' })).notes).toEqual([
      ...incomplete,
      expect.stringMatching(/may still exist/),
    ]);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test('in the list of books is an error', async (context) => {
    const books = ['a', 'b', 'c'].map((segment) => bookWith(PEOPLE, segment));
    const { session } = await open(context, { books, handlers: [edited(cappedAt(3))] });
    expect(await session.fail('list_address_books')).toMatch(/only some of the address books/);
  });
});

describe.concurrent('a login page with status 200', () => {
  test('at discovery is named as one', async (context) => {
    const { session, names, heal } = await open(context, { handlers: [() => webPage()] });
    expect(await session.fail('list_address_books')).toMatch(/web page.*CARDDAV_URL/);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test('at the check of a loaded book does not pass for no change', async (context) => {
    const { server, session, names } = await open(context);
    await names();
    const heal = server.intercept(() => webPage());
    expect(await session.fail('list_contacts')).toMatch(/web page/);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test.for([
    '<!DOCTYPE html><html></html>',
    '\ufeff\n<!-- portal --><html></html>',
    '<?xml version="1.0"?><html/>',
    '<script>location = "/login"</script>',
    'Please <a href="/login">sign in</a>',
  ])('at a GET is never taken for the card: %j', async (html, context) => {
    const { server, session, book, names } = await open(context);
    const id = await session.idOf('Ada');
    const heal = server.intercept(on(['GET', 'multiget'], () => webPage(html)));
    expect(await session.fail('get_contact', { id })).toMatch(/web page/);
    expect(await session.call('export_contacts', { ids: [id] })).not.toHaveProperty('vcards');
    book.put('0.vcf', vcard('Ada King'));
    expect(await session.call('list_contacts')).toMatchObject({ total: 2, unreadable: 1 });
    heal();
    expect(await names()).toEqual(['Ada King', ...PEOPLE.slice(1)]);
  });
});

const MISSING = `<d:propstat><d:prop><d:displayname>Wrong</d:displayname><d:resourcetype><card:addressbook/></d:resourcetype><d:getetag>"wrong"</d:getetag><cs:getctag>wrong</cs:getctag><card:address-data/></d:prop><d:status>HTTP/1.1 404 Not Found</d:status></d:propstat>`;
const unescaped = (text: string) =>
  text.replaceAll('&#13;', '\r').replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');

test.concurrent.for<[string, (xml: string) => string]>([
  ['CDATA', (xml) => xml.replace(/>([^<]+)</g, (_, text) => `><![CDATA[${unescaped(text)}]]><`)],
  ['indentation', (xml) => xml.replace(/>([^<]*)</g, (_, text) => `>\n    ${text}${text && '\n  '}<`)],
  ['a default namespace', (xml) => xml.replace(/(<\/?)d:/g, '$1').replace('xmlns:d=', 'xmlns=')],
  [
    'swapped prefixes',
    (xml) =>
      xml.replace(/(<\/?|xmlns:)(d|card)\b/g, (_, lead, prefix) => lead + (prefix === 'd' ? 'card' : 'd')),
  ],
  [
    'a namespace declared on each element',
    (xml) => xml.replace(/<d:([\w-]+)/g, "<ns.0:$1 xmlns:ns.0='DAV:'").replaceAll('</d:', '</ns.0:'),
  ],
  [
    'comments and a byte order mark',
    (xml) => `\xef\xbb\xbf${xml.replaceAll('<d:href>', '<!-- <d:x> --><d:href>')}`,
  ],
  [
    'values in a last 404 propstat',
    (xml) => xml.replaceAll('</d:propstat></d:response>', `</d:propstat>${MISSING}</d:response>`),
  ],
  [
    'values in a first 404 propstat',
    (xml) => xml.replaceAll('</d:href><d:propstat>', `</d:href>${MISSING}<d:propstat>`),
  ],
  ['text after the document', (xml) => xml.replace(CLOSING, `${CLOSING}\n<b>Warning</b>`)],
])('a reply with %s reads like a plain one', async ([, restyle], context) => {
  const handlers = [on(['discovery', 'ctag', 'token', ...LISTINGS], edited(restyle))];
  const { server, session, book, names } = await open(context, { handlers });
  book.put('new.vcf', vcard('Zoe Quinn', 'ORG:Q&A <Labs>'));
  expect((await session.call('list_address_books')).address_books).toMatchObject([{ name: 'main' }]);
  expect(await names()).toEqual([...PEOPLE, 'Zoe Quinn']);
  book.delete('0.vcf');
  book.put('1.vcf', vcard('Grace Murray'));
  const listing = await session.call('list_contacts');
  expect(namesIn(listing)).toEqual(['Grace Murray', 'Karl Müller', 'Zoe Quinn']);
  expect(listing.contacts[2].organization).toBe('Q&A <Labs>');
  expect(server.requests.filter(({ method }) => method === 'GET')).toEqual([]);
});
