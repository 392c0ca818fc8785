// Simulated from public reports.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import {
  admitsGap,
  bookWith,
  cappedAt,
  crowd,
  edited,
  entriesIn,
  kindOf,
  LISTINGS,
  namesIn,
  on,
  open,
  pagedSync,
  PEOPLE,
  withCtag,
} from '../faults/rig.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';

const withoutEntries = (xml: string) => xml.replace(/<d:response>.*<\/d:response>/s, '');

describe.concurrent('Stalwart', () => {
  const handlers = [pagedSync(2000), on([...LISTINGS, 'filter'], edited(cappedAt(2000)))];

  test.for([1999, 2000, 2001, 4000])(
    'a book of %i is whole under the cap of 2,000 a reply',
    async (size, context) => {
      const { session, book } = await open(context, { books: [bookWith(crowd(size))], handlers });
      const count = async (tool: string) => {
        const page = await session.call(tool);
        expect(page).not.toSatisfy(admitsGap);
        return page.total;
      };
      expect([await count('list_contacts'), await count('list_changes')]).toEqual([size, size]);
      for (const name of book.names().slice(0, 2000)) book.delete(name);
      expect(await count('list_contacts')).toBe(Math.max(0, size - 2000));
    },
  );

  test('a capped filter is completed from the index', async (context) => {
    const variables = { CARDDAV_SEARCH: 'server' };
    const { session } = await open(context, { books: [bookWith(crowd(2001))], handlers, variables });
    expect(await session.call('search_contacts', { query: 'Guest' })).toMatchObject({ total: 2001 });
  });
});

test.concurrent('mailbox.org: cards in CDATA are listed, though a test for FN finds nothing', async (context) => {
  const handlers = [
    on('filter', edited(withoutEntries)),
    edited((xml) =>
      xml.replace(
        /(<card:address-data>)([^<]*)/g,
        (_, tag, card) => `${tag}<![CDATA[${card.replaceAll('&#13;', '\r')}]]>`,
      ),
    ),
  ];
  const { session, names } = await open(context, { handlers });
  expect(await names()).toEqual(PEOPLE);
  expect(namesIn(await session.call('search_contacts', { query: 'muller' }))).toEqual(['Karl Müller']);
});

describe.concurrent('SOGo', () => {
  test('a VLIST is counted, is no contact and is fetched only once', async (context) => {
    const { session, book, sentBy } = await open(context);
    book.put('team.vlf', readFileSync(new URL('../cards/sogo-list.vcf', import.meta.url)));
    const list = async () =>
      expect(await session.call('list_contacts')).toMatchObject({ total: 3, unreadable: 1 });
    await list();
    expect((await sentBy(list)).map(kindOf)).toEqual(['sync']);
  });

  const typed = edited((xml) => xml.replace(/(\/users\/<.*?<card:addressbook\/>)/, '$1<card:directory/>'));
  test.for<[string, Handler, Handler]>([
    ['typed as one, and lists nothing', typed, edited(withoutEntries)],
    ['typed as one, and refuses listings', typed, () => reply(403)],
    ['not typed, and refuses listings', edited(), () => reply(403)],
  ])('a directory is searched by filter when it is %s', async ([, described, unlisted], context) => {
    const handlers = [
      on('discovery', described),
      on(LISTINGS, (request, handling) =>
        request.path.includes('/users/') ? unlisted(request, handling) : undefined,
      ),
    ];
    const { session } = await open(context, {
      books: [bookWith(), bookWith(['Grace Kelly'], 'users')],
      handlers,
    });
    const found = await session.call('search_contacts', { query: 'Grace' });
    expect([namesIn(found), found.search_path]).toEqual([['Grace Hopper', 'Grace Kelly'], 'mixed']);
    const listing = await session.call('list_contacts');
    expect(namesIn(listing)).toEqual(PEOPLE);
    expect(listing.notes).toEqual([expect.stringMatching(/searched but not listed|lacks address book/)]);
  });

  test('cards that an unfiltered query leaves out are listed', async (context) => {
    const handlers = [
      on(
        'query',
        edited((xml) => xml.replace(entriesIn(xml)[1] ?? '', '')),
      ),
      edited(withCtag('1798218249')),
    ];
    expect(await (await open(context, { handlers })).names()).toEqual(PEOPLE);
  });
});

test.concurrent.for([
  ['refused with 400 (GMX)', () => reply(400)],
  ['answered with nothing', edited(withoutEntries)],
] as const)('an empty query that is %s gives way to a listing', async ([, query], context) => {
  expect(await (await open(context, { handlers: [on('query', query)] })).names()).toEqual(PEOPLE);
});

describe.concurrent('Yahoo, which sends no WWW-Authenticate', () => {
  test('gets Basic unasked', async (context) => {
    const { server, names } = await open(context, {
      handlers: [({ headers }) => (headers.authorization ? undefined : reply(401))],
    });
    expect(await names()).toEqual(PEOPLE);
    expect(server.requests.filter(({ headers }) => !headers.authorization?.startsWith('Basic '))).toEqual([]);
  });

  test('has its 401 reported as a rejected password', async (context) => {
    const { server, session } = await open(context, { handlers: [() => reply(401)] });
    expect(await session.fail('list_contacts')).toMatch(/app password/);
    expect(server.requests).toHaveLength(1);
  });
});

test.concurrent('Posteo: text after END is no part of the contact, and survives an edit', async (context) => {
  const { session, book, names } = await open(context);
  const tail = 'stray text\r\nTITLE:Stray\r\n';
  book.put('0.vcf', vcard('Ada Lovelace') + tail);
  expect(await names()).toEqual(PEOPLE);
  const id = await session.idOf('Ada');
  expect((await session.call('get_contact', { id })).contact).not.toHaveProperty('title');
  await session.call('update_contact', { id, role: 'Analyst' });
  expect(book.get('0.vcf')?.bytes.toString()).toMatch(new RegExp(`ROLE:Analyst.*END:VCARD\r\n${tail}$`, 's'));
});

test.concurrent('Synology: replies cut off past a size are made up by smaller ones', async (context) => {
  const book = bookWith([]);
  for (const name of crowd(40)) book.put(`${name}.vcf`, vcard(name, `NOTE:${'long '.repeat(400)}`));
  const handlers = [
    on('query', ({ body }) => (body.includes('filter') ? undefined : reply(400))),
    edited((xml) => xml.slice(0, 16_384)),
  ];
  expect(await (await open(context, { books: [book], handlers })).names()).toEqual(crowd(40));
});
