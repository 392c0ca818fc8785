import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { DavRequest } from '../../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../../src/demo/server/store.ts';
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
  withCtag,
  withoutSync,
} from '../../faults/rig.ts';
import type { Handler } from '../../servers/memory.ts';
import { vcard } from '../../support/account.ts';
import { eventually } from '../../support/clock.ts';

const hashed = (book: MemoryBook) => (xml: string) => {
  const content = book
    .names()
    .map((name) => book.get(name)?.bytes)
    .join();
  return withCtag(`"${createHash('sha256').update(content).digest('hex')}"`)(xml);
};

/** Each with the requests of a check, and the request that first brings the cards. */
const SERVERS: [string, (book: MemoryBook) => Handler, string[], string][] = [
  ['sync-collection', () => edited(), ['sync'], 'query'],
  ['a ctag only', (book) => edited(withoutSync, (xml) => withCtag(`v${book.ctag}`)(xml)), ['ctag'], 'query'],
  ['a ctag that counts writes', () => edited(withoutSync), ['ctag', 'properties'], 'multiget'],
  ['neither', () => edited(withoutSync, withCtag(undefined)), ['ctag', 'etags'], 'query'],
  ['a ctag in whole seconds', () => edited(withoutSync, withCtag('1798218249')), ['ctag', 'etags'], 'query'],
  ['a content-hash ctag only', (book) => edited(withoutSync, hashed(book)), ['ctag', 'etags'], 'query'],
];

/** The cards whose text these requests ask for. */
function fetchedBy(requests: DavRequest[]) {
  return requests.flatMap((request) => {
    const body = request.body.toString();
    if (request.method === 'GET') return request.path;
    if (!body.includes('card:address-data')) return [];
    return kindOf(request) === 'multiget' ? (body.match(/(?<=<d:href>)[^<]+/g) ?? []) : 'the whole book';
  });
}

describe.concurrent.each(SERVERS)('on a server with %s', (_, serverFor, check, load) => {
  test('no change costs no card, and a change costs that card', async (context) => {
    const book = bookWith(crowd(20));
    const { names, sentBy } = await open(context, { books: [book], handlers: [serverFor(book)] });
    const expected = crowd(20);
    const list = () => sentBy(async () => expect(await names()).toEqual(expected));
    expect((await list()).map(kindOf).slice(-2)).toEqual(['etags', load]);
    expect((await list()).map(kindOf).toSorted()).toEqual(check);

    book.put('0.vcf', vcard('Ada King'));
    expected[0] = 'Ada King';
    expect(fetchedBy(await list())).toEqual([`${BOOK_PATH}0.vcf`]);
    book.put('new.vcf', vcard('Zoe Quinn'));
    expected.push('Zoe Quinn');
    expect(fetchedBy(await list())).toEqual([`${BOOK_PATH}new.vcf`]);
    book.delete('0.vcf');
    expected.shift();
    expect(fetchedBy(await list())).toEqual([]);
    expect((await list()).map(kindOf).toSorted()).toEqual(check);
  });
});

test.concurrent('several books cost one request each', async (context) => {
  const books = ['a', 'b', 'c'].map((segment) => bookWith(PEOPLE, segment));
  const { server, session, names, sentBy } = await open(context, { books });
  await names();
  const sent = await sentBy(() => session.call('search_contacts', { query: 'Ada' }));
  expect(sent.map(({ path }) => path).toSorted()).toEqual(books.map((book) => server.bookPath(book)));
});

test.concurrent('a book made anew is read anew, though its ctag has counted up to the same number', async (context) => {
  const { books, names } = await open(context, { handlers: [edited(withoutSync)] });
  await names();
  books[0] = bookWith(crowd(3));
  expect(await names()).toEqual(crowd(3));
});

test.concurrent('a card that another client takes back during its fetch is not shown to a later call', async (context) => {
  const hashEtags = edited(withoutSync, (xml) => xml.replace(/<d:getetag>[^<]*/g, '<d:getetag>"first"'));
  const { server, session, book, names } = await open(context, { books: [bookWith(['Ada Lovelace'])] });
  let later: Promise<string[]> | undefined;
  const inBetween: Handler = async (_, { answer }) => {
    book.put('0.vcf', vcard('Ada King'));
    const made = answer();
    book.put('0.vcf', vcard('Ada Lovelace'));
    later = names();
    await eventually(() => server.requests.filter((request) => kindOf(request) === 'etags').length).toBe(2);
    await session.client.ping();
    return made;
  };
  server.intercept(on('multiget', times(1, inBetween)));
  server.intercept(hashEtags);
  await names();
  expect(await later).toEqual(['Ada Lovelace']);
});

test.concurrent('a content hash that returns to its old value after a failed update is not believed', async (context) => {
  const book = bookWith();
  const { server, session, names } = await open(context, { books: [book] });
  const heal = server.intercept(on('multiget', () => reply(503)));
  server.intercept(edited(withoutSync, hashed(book)));
  await names();
  book.delete('2.vcf');
  book.put('new.vcf', vcard('Zoe Quinn'));
  await session.fail('list_contacts');
  heal();
  book.delete('new.vcf');
  book.put('2.vcf', vcard('Karl Müller'));
  expect(await names()).toEqual(PEOPLE);
});

test.concurrent('a listing asks for named properties and never for photos', async (context) => {
  const { server, session, book, names } = await open(context);
  await names();
  book.put('0.vcf', vcard('Ada Lovelace', 'PHOTO;ENCODING=b:AAAA'));
  expect((await session.call('list_contacts')).contacts[0]).toMatchObject({ partial: true });
  const bodies = server.requests
    .map(({ body }) => body.toString())
    .filter((body) => body.includes('card:address-data'));
  expect(bodies).toHaveLength(2);
  for (const body of bodies) {
    expect(body).toContain('<card:prop name="FN"/>');
    expect(body).not.toMatch(/PHOTO|LOGO|SOUND|allprop/i);
  }
});

test.concurrent('our own writes show at once, even where the server is slow to report them', async (context) => {
  const { session, names } = await open(context, { handlers: [edited(withoutSync, withCtag('7'))] });
  await names();
  const { contact } = await session.call('create_contact', { formatted_name: 'Zoe Quinn' });
  expect(await names()).toEqual([...PEOPLE, 'Zoe Quinn']);
  await session.call('update_contact', { id: contact.id, formatted_name: 'Abe Quinn' });
  expect(await names()).toEqual(['Abe Quinn', ...PEOPLE]);
  await session.call('delete_contact', { id: contact.id, expected_name: 'Abe Quinn' });
  expect(await names()).toEqual(PEOPLE);
});

describe.concurrent('a cancelled first load', () => {
  async function startHeldLoad(context: Parameters<typeof open>[0]) {
    const [arrived, closed, proceed] = [latch(), latch(), latch()];
    const hold: Handler = async (_, { response }) => {
      void once(response, 'close').then(closed.release);
      arrived.release();
      await proceed.released;
      return undefined;
    };
    const rig = await open(context, { handlers: [on(['query', 'multiget'], hold)] });
    const controller = new AbortController();
    const first = rig.session.call('list_contacts', {}, { signal: controller.signal });
    await arrived.released;
    const cancel = async () => {
      controller.abort();
      await expect(first).rejects.toThrow(/abort/);
      await rig.session.client.ping();
    };
    return { ...rig, cancel, closed, proceed };
  }

  test('stops its request, and the next call works', async (context) => {
    const { cancel, closed, names, heal } = await startHeldLoad(context);
    await cancel();
    await closed.released;
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test('goes on for another call that waits for it', async (context) => {
    const { server, session, cancel, proceed } = await startHeldLoad(context);
    const second = session.call('list_contacts');
    await session.client.ping();
    await cancel();
    proceed.release();
    expect(namesIn(await second)).toEqual(PEOPLE);
    expect(server.requests.filter((request) => kindOf(request) === 'query')).toHaveLength(1);
  });
});

test.concurrent('a book that has become writable is searched for duplicates, as in a new process', async (context) => {
  const book = Object.assign(bookWith(['Ada Lovelace', 'Lovelace Ada']), { readOnly: true });
  const { session, names } = await open(context, { books: [book, bookWith([], 'other')] });
  await names();
  expect((await session.call('list_contacts', { duplicates: true })).total).toBe(0);
  Object.assign(book, { readOnly: false });
  await session.call('list_address_books');
  expect((await session.call('list_contacts', { duplicates: true })).total).toBe(2);
});

test.concurrent('the index of a book that is gone is dropped', async (context) => {
  const { session, books, names, sentBy } = await open(context, {
    books: [bookWith(), bookWith([], 'other')],
  });
  await names();
  const gone = books.splice(0, 1);
  await session.call('list_address_books');
  books.push(...gone);
  await session.call('list_address_books');
  expect(fetchedBy(await sentBy(names))).toContain('the whole book');
});
