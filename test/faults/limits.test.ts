/** @module-tag slow */
// Each limit just under and just over, with the program's heap capped.
import { describe, expect, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';
import {
  BOOK_PATH,
  bookWith,
  CLOSING,
  edited,
  entry,
  kindOf,
  LISTINGS,
  on,
  open,
  OPENING,
  PEOPLE,
  stream,
} from './rig.ts';

const MB = 1024 * 1024;

function cardOfSize(name: string, bytes: number) {
  const withPadding = (padding: string) => vcard(name, `X-PADDING:${padding}`);
  const room = bytes - withPadding('').length;
  const line = `${'A'.repeat(74)}\r\n `;
  const lines = Math.floor((room - 1) / line.length);
  return withPadding(line.repeat(lines) + 'A'.repeat(room - lines * line.length));
}

test('a card of 10 MB is read, and one byte more costs only that card', async (context) => {
  const { session, book, names } = await open(context);
  book.put('big.vcf', cardOfSize('Zoe Quinn', 10 * MB));
  expect(await names()).toEqual([...PEOPLE, 'Zoe Quinn']);
  const id = await session.idOf('Zoe');
  expect((await session.call('get_contact', { id })).contact.name).toBe('Zoe Quinn');

  for (const size of [10 * MB + 1, 30 * MB]) {
    book.put('big.vcf', cardOfSize('Zoe Quinn', size));
    expect(await session.call('list_contacts')).toMatchObject({ total: 3, unreadable: 1 });
    expect(await session.fail('get_contact', { id })).toMatch(/limit of 10 MB/);
  }
});

test('a raw_vcard of 1 MB is written, and one byte more is refused', async (context) => {
  const { session, book } = await open(context);
  const overInBytesOnly = cardOfSize('Zoe Quinn', MB).replace('AAA', 'AÄA');
  for (const raw_vcard of [cardOfSize('Zoe Quinn', MB + 1), overInBytesOnly])
    expect(await session.fail('create_contact', { raw_vcard })).toMatch(/raw_vcard.*1,048,576/);
  expect(book.names()).toHaveLength(3);
  await session.call('create_contact', { raw_vcard: cardOfSize('Zoe Quinn', MB) });
  expect(book.names()).toHaveLength(4);
});

test('256 books are served, and 257 refused with a remedy', async (context) => {
  const books = Array.from({ length: 256 }, (_, index) => bookWith([`Owner ${index}`], `book${index}`));
  const { session } = await open(context, { books, variables: { CARDDAV_MAX_RESULT_BYTES: '100000' } });
  expect((await session.call('list_address_books')).address_books).toHaveLength(256);
  expect(await session.call('list_contacts')).toMatchObject({ total: 256 });
  books.push(bookWith([], 'extra'));
  expect(await session.fail('list_address_books')).toMatch(/more than 256 address books. Set CARDDAV_URL/);
  books.pop();
  expect(await session.call('list_contacts')).toMatchObject({ total: 256 });
});

test('XML 32 deep is read; 33 deep and any DOCTYPE are refused', async (context) => {
  const { server, session, names } = await open(context);
  const nested = (depth: number) => (xml: string) =>
    xml.replace('</d:response>', `${'<x>'.repeat(depth - 2)}${'</x>'.repeat(depth - 2)}</d:response>`);
  const doctype = (rest: string) => (xml: string) => xml.replace('?>', `?><!DOCTYPE d:multistatus${rest}>`);
  for (const [edit, message] of [
    [nested(33), /more than 32 elements deep/],
    [nested(100_000), /more than 32 elements deep/],
    [doctype(''), /DOCTYPE/],
    [doctype(' [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]'), /DOCTYPE/],
    [doctype(` SYSTEM "${server.origin}/entity.dtd"`), /DOCTYPE/],
  ] as const) {
    const heal = server.intercept(on(LISTINGS, edited(edit)));
    expect(await session.fail('list_contacts')).toMatch(message);
    heal();
  }
  expect(server.requests.map(kindOf)).not.toContain('GET');
  server.intercept(edited(nested(32)));
  expect(await names()).toEqual(PEOPLE);
});

const tagOf = (bytes: number) => `<x a="${'a'.repeat(bytes - '<x a=""/>'.length)}"/>`;
const entryOf = (bytes: number) => `<x>${'a'.repeat(bytes - '<x></x>'.length)}</x>`;

test.for<[string, number, (size: number) => string, RegExp]>([
  ['bytes in a tag', 16 * 1024, tagOf, /not well-formed/],
  ['bytes beside a card', MB, entryOf, /size limit/],
  ['entries', 1_000_000, (count) => '<x/>'.repeat(count - 1), /more than 1,000,000 entries/],
])('a reply may have so many %s, %d, and not one more', async ([, limit, filler, message], context) => {
  const { server, session } = await open(context, { path: BOOK_PATH });
  const listWith = (size: number) => {
    const heal = server.intercept(
      on(
        'discovery',
        edited((xml) => xml.replace(CLOSING, filler(size) + CLOSING)),
      ),
    );
    return session.raw('list_address_books').finally(heal);
  };
  expect(await listWith(limit + 1)).toMatchObject({ isError: true, text: expect.stringMatching(message) });
  expect((await listWith(limit)).text).toContain(BOOK_PATH);
});

test('16 address book homes are searched, and 17 refused', async (context) => {
  const { server, session, names } = await open(context);
  const homes = (count: number) =>
    edited((xml) =>
      xml.replace(/(?<=<card:addressbook-home-set>).*?<\/d:href>/, (href) => href.repeat(count)),
    );
  const heal = server.intercept(homes(17));
  expect(await session.fail('list_contacts')).toMatch(/more than 16 address book homes/);
  heal();
  server.intercept(homes(16));
  expect(await names()).toEqual(PEOPLE);
});

/** A program gets no early page, however busy the machine is. */
const PATIENT = { CARDDAV_STRUCTURED_OUTPUT: 'true' };

function* endless(start: string, part: (round: number) => string) {
  yield start;
  for (let round = 0; ; round++) yield part(round);
}

describe('a compression bomb', () => {
  const filler = (text: string) => () => text.repeat(100_000 / text.length);
  const inEntry = `${OPENING}<d:response><d:href>${BOOK_PATH}x.vcf</d:href><d:propstat><d:prop>`;
  const large = (round: number) =>
    entry(`${BOOK_PATH}${round}.vcf`, vcard('Big Card', `X-PADDING:${'A'.repeat(MB)}`));

  test.for<[string, string, (round: number) => string, RegExp]>([
    ['one huge card', `${inEntry}<card:address-data>`, filler('A'), /size limit/],
    ['one huge property', `${inEntry}<d:getetag>`, filler('A'), /size limit/],
    ['endless elements in one entry', inEntry, filler('<x/>'), /size limit/],
    ['endless whitespace', OPENING, filler(' '), /size limit/],
    ['endless whitespace after the document', OPENING + CLOSING, filler(' '), /size limit/],
    ['an endless comment', `${OPENING}<!--`, filler('A'), /size limit/],
    ['one entry without end', OPENING, filler(entry(`${BOOK_PATH}x.vcf`)), /entries that repeat/],
    ['endless entries outside the book', OPENING, filler(entry('/x.vcf')), /entries that repeat/],
    ['endless large cards', OPENING, large, /expands beyond reason/],
  ])('of %s is refused, and the next call works', async ([, start, part, message], context) => {
    const bomb = on(LISTINGS, (_, { response }) => stream(response, endless(start, part), { gzip: true }));
    const { session, names, heal } = await open(context, { handlers: [bomb], variables: PATIENT });
    expect(await session.fail('list_contacts')).toMatch(message);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test("at a card's GET is refused, and the next call works", async (context) => {
    const bomb = on('GET', (_, { response }) =>
      stream(response, endless('BEGIN:VCARD\r\nNOTE:', filler('A')), { status: 200, gzip: true }),
    );
    const { session, heal } = await open(context, { handlers: [bomb] });
    const id = await session.idOf('Ada');
    expect(await session.fail('get_contact', { id })).toMatch(/limit of 10 MB/);
    heal();
    expect((await session.call('get_contact', { id })).contact.name).toBe('Ada Lovelace');
  });

  test(
    'of endless new entries is refused, and the next call works',
    { timeout: 180_000 },
    async (context) => {
      const hundred = (round: number) =>
        Array.from({ length: 100 }, (_, index) => entry(`${BOOK_PATH}${round}-${index}`)).join('');
      const bomb = on(LISTINGS, (_, { response }) =>
        stream(response, endless(OPENING, hundred), { gzip: true }),
      );
      // The listing and the query beside it each hold up to 100,000 entries, about 100 MB with the program.
      const nodeArgs = ['--max-old-space-size=128'];
      const { session, names, heal } = await open(context, { handlers: [bomb], nodeArgs });
      expect(await session.fail('list_contacts')).toMatch(/more than 100,000 cards/);
      heal();
      expect(await names()).toEqual(PEOPLE);
    },
  );
});

test(
  'an index holds 100,000 cards; with one more, search goes by server_filter',
  { timeout: 300_000 },
  async (context) => {
    const book = bookWith();
    function* guests() {
      for (let index = PEOPLE.length; index < 100_000; index++)
        yield entry(`${BOOK_PATH}g${index}.vcf`, `BEGIN:VCARD\nVERSION:3.0\nFN:Guest ${index}\nEND:VCARD`);
    }
    const crowded: Handler = (_, { answer }) =>
      reply(
        207,
        {},
        Buffer.from(
          answer()
            .body.toString()
            .replace(CLOSING, [...guests(), CLOSING].join('')),
        ),
      );
    const handlers = [on(['query', 'etags'], crowded)];
    const { session, sentBy, names, heal } = await open(context, {
      books: [book],
      handlers,
      nodeArgs: ['--max-old-space-size=400'],
      variables: PATIENT,
    });
    const search = () => session.call('search_contacts', { query: 'Grace' }, { timeout: 200_000 });
    const found = (search_path: string) => ({ search_path, contacts: [{ name: 'Grace Hopper' }] });
    expect(await search()).toMatchObject(found('local'));
    expect(await session.call('list_contacts')).toMatchObject({ total: 100_000 });

    book.put('new.vcf', vcard('Zoe Quinn'));
    expect(await search()).toMatchObject(found('server_filter'));
    expect(await session.fail('list_contacts')).toMatch(/more than 100,000 cards.*can still be searched/);
    expect((await sentBy(search)).map(kindOf).filter((kind) => kind !== 'discovery')).toEqual([
      'token',
      'filter',
    ]);

    heal();
    book.delete('new.vcf');
    expect(await names()).toEqual(PEOPLE);
  },
);
