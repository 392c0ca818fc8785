import { describe, expect, test } from 'vitest';
import { forbidden, reply } from '../../src/demo/server/replies.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';
import {
  BOOK_PATH,
  bookWith,
  crowd,
  edited,
  kindOf,
  latch,
  namesIn,
  on,
  open,
  PEOPLE,
  times,
} from './rig.ts';

const wholeBook: Handler = (request, { answer }) =>
  answer({ ...request, body: Buffer.from(request.body.toString().replace(/(<d:sync-token>)[^<]*/, '$1')) });

describe.concurrent.each<[string, Handler]>([
  ['403', () => forbidden('d:valid-sync-token')],
  ['500', () => reply(500)],
  ['the whole book and no deletions', wholeBook],
  ['nothing', edited((xml) => xml.replace(/<d:response>.*<\/d:response>/s, ''))],
])('an expired sync token answered with %s', (_, expired) => {
  test('hides no change and no deletion, also when few cards are left and all are new', async (context) => {
    const { server, book, names, sentBy } = await open(context, { books: [bookWith(crowd(10))] });
    await names();
    const heal = server.intercept(on('sync', expired));
    book.delete('0.vcf');
    book.put('new.vcf', vcard('Zoe Quinn'));
    expect(await names()).toEqual([...crowd(10).slice(1), 'Zoe Quinn']);
    for (const name of book.names()) book.delete(name);
    book.put('only.vcf', vcard('Last Person'));
    expect(await names()).toEqual(['Last Person']);
    heal();
    expect((await sentBy(names)).map(kindOf)).toEqual(['sync']);
  });
});

test.concurrent('a book made anew with the same ctag is read anew', async (context) => {
  const { books, names } = await open(context);
  await names();
  books[0] = bookWith(crowd(3));
  expect(await names()).toEqual(crowd(3));
});

describe.concurrent('cards that fail every report they are in', () => {
  const failing =
    (getFails: boolean): Handler =>
    (request, { answer }) => {
      const truth = answer();
      return truth.body.includes('X-BAD') && (getFails || request.method !== 'GET') ? reply(500) : undefined;
    };

  test.for<[string, (index: number) => boolean]>([
    ['one', (index) => index === 7],
    ['many scattered', (index) => index % 4 === 0],
    ['many in a row', (index) => index < 30],
  ])('cost only themselves, on every call: %s', async ([, isBad], context) => {
    const book = bookWith(crowd(120));
    for (const [index, name] of crowd(120).entries())
      if (isBad(index)) book.put(`${index}.vcf`, vcard(name, 'X-BAD:1'));
    const good = crowd(120).filter((_, index) => !isBad(index));
    const { session, names, heal } = await open(context, { books: [book], handlers: [failing(true)] });
    for (const _ of ['first', 'later']) {
      const listing = await session.call('list_contacts', { limit: 500 });
      expect([namesIn(listing), listing.unreadable]).toEqual([good, 120 - good.length]);
    }
    heal();
    expect(await names()).toEqual(crowd(120));
  });

  test('are read by GET where that works', async (context) => {
    const { book, names } = await open(context, { handlers: [failing(false)] });
    book.put('1.vcf', vcard('Grace Hopper', 'X-BAD:1'));
    expect(await names()).toEqual(PEOPLE);
  });

  test('are told apart from a server that fails every card, which is soon given up', async (context) => {
    const handlers = [on(['query', 'multiget', 'GET'], () => reply(500))];
    const { server, session, names, heal } = await open(context, { books: [bookWith(crowd(500))], handlers });
    expect(await session.fail('list_contacts')).toContain('status 500');
    expect(server.requests.length).toBeLessThan(60);
    heal();
    expect(await names()).toEqual(crowd(500));
  });
});

describe.concurrent('a card that is listed and then not found', () => {
  test('is counted for as long as the server lists it', async (context) => {
    const { server, session, book, names } = await open(context);
    await names();
    book.put('0.vcf', vcard('Ada King'));
    const heal = server.intercept(on(['multiget', 'GET'], () => reply(404)));
    expect(await session.call('list_contacts')).toMatchObject({ total: 2, unreadable: 1 });
    expect(await session.call('list_contacts')).toMatchObject({ total: 2, unreadable: 1 });
    heal();
    expect(await names()).toEqual(['Ada King', ...PEOPLE.slice(1)]);
  });

  test('is no gap when another client has just deleted it', async (context) => {
    const { server, book, names } = await open(context);
    await names();
    book.put('0.vcf', vcard('Ada King'));
    server.intercept(
      on('multiget', (_, { answer }) => {
        book.delete('0.vcf');
        return answer();
      }),
    );
    expect(await names()).toEqual(PEOPLE.slice(1));
  });
});

test.concurrent('what is no vCard is counted, and a control character costs nothing', async (context) => {
  const { session, book } = await open(context);
  book.put('junk.vcf', Buffer.from([0xff, 0xfe, 0, 1]));
  book.put('empty.vcf', '');
  book.put('control.vcf', vcard('Zoe Quinn', 'NOTE:a\vb'));
  expect(await session.call('list_contacts')).toMatchObject({ total: 4, unreadable: 2 });
});

test.concurrent('one failing book is named in the notes and does not blank the others', async (context) => {
  const books = [bookWith(), bookWith(['Zoe Quinn'], 'work')];
  const handlers: Handler[] = [({ path }) => (path.startsWith(BOOK_PATH) ? reply(500) : undefined)];
  const { session, names, heal } = await open(context, { books, handlers });
  const [{ id }] = (await session.call('list_address_books')).address_books;
  const notes = [expect.stringMatching(`lacks address book ${id}.*status 500`)];
  const partial = { contacts: [{ name: 'Zoe Quinn' }], notes };
  expect(await session.call('list_contacts')).toMatchObject(partial);
  expect(await session.call('search_contacts', { query: 'Zoe' })).toMatchObject(partial);
  expect(await session.fail('list_contacts', { address_books: [id] })).toContain('status 500');
  heal();
  expect(await names()).toEqual([...PEOPLE, 'Zoe Quinn']);
});

test.concurrent('a deleted book is reported once and then forgotten, with its cards', async (context) => {
  const { session, books, names } = await open(context, {
    books: [bookWith(), bookWith(['Zoe Quinn'], 'work')],
  });
  const id = await session.idOf('Zoe');
  books.pop();
  expect(await session.call('list_contacts')).toMatchObject({
    total: 3,
    notes: [expect.stringMatching(/may have been deleted/)],
  });
  expect(await names()).toEqual(PEOPLE);
  expect(await session.fail('get_contact', { id })).toMatch(/not in reach/);
  books.pop();
  expect(await session.fail('list_contacts')).toMatch(/may have been deleted/);
  expect(await session.fail('list_contacts')).toMatch(/No address book is in reach/);
});

test.concurrent('50 calls at once while another client edits share one load, and no answer is older than its call', async (context) => {
  const { server, session, book } = await open(context, { books: [bookWith(crowd(300))] });
  const edit = (revision: number) => book.put('tally.vcf', vcard('Tally Clerk', `TITLE:${revision}`));
  const calls: Promise<void>[] = [];
  const call = () => {
    const revision = calls.length;
    edit(revision);
    calls.push(
      session.call('search_contacts', { query: 'Tally' }).then(({ contacts }) => {
        expect(Number(contacts[0].title)).toBeGreaterThanOrEqual(revision);
      }),
    );
  };
  // Ten more edits and calls come while each reply, already made, is held back.
  const done = latch();
  server.intercept(
    on(
      ['query', 'sync', 'multiget'],
      times(5, async (_, { answer }) => {
        const made = answer();
        for (let more = 0; more < 10 && calls.length < 50; more++) call();
        await session.client.ping();
        if (calls.length === 50) done.release();
        return made;
      }),
    ),
  );
  call();
  await done.released;
  await Promise.all(calls);
  const kinds = server.requests.map(kindOf);
  expect(kinds.filter((kind) => kind === 'query')).toHaveLength(1);
  expect(kinds.length).toBeLessThan(25);
});

test.concurrent('a list of books is no older than its call', async (context) => {
  const { server, session, books } = await open(context);
  let second: Promise<unknown> | undefined;
  server.intercept(async ({ headers }, { answer }) => {
    if (headers.depth !== '1' || second) return undefined;
    const made = answer();
    books.push(bookWith([], 'work'));
    second = session.call('list_address_books');
    await session.client.ping();
    return made;
  });
  await session.call('list_address_books');
  expect(await second).toMatchObject({ address_books: [{ name: 'main' }, { name: 'work' }] });
});
