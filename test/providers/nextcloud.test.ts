// Simulated from public reports.
import { describe, expect, test } from 'vitest';
import { forbidden, reply } from '../../src/demo/server/replies.ts';
import { MemoryBook } from '../../src/demo/server/store.ts';
import { bookWith, edited, kindOf, on, open, PEOPLE, webPage } from '../faults/rig.ts';
import type { Handler } from '../servers/memory.ts';
import { bookOf, vcard } from '../support/account.ts';

const RECENT = 'z-app-generated--contactsinteraction--recent';

describe.concurrent('Nextcloud', () => {
  test('generated and read-only books are searched, but are no default target and no source of duplicates', async (context) => {
    const shared = new MemoryBook('team_shared_by_bob', { readOnly: true });
    shared.put('0.vcf', vcard('Ada Lovelace'));
    const others = [shared, bookWith(PEOPLE, RECENT), bookWith(PEOPLE, 'z-server-generated--system')];
    const { session, book } = await open(context, { books: [bookWith(), ...others] });
    const { address_books } = await session.call('list_address_books');
    expect(address_books).toMatchObject([false, true, true, true].map((read_only) => ({ read_only })));
    expect(await session.call('search_contacts', { query: 'Ada' })).toMatchObject({ total: 4 });
    expect(await session.call('list_contacts', { duplicates: true })).toMatchObject({ total: 0 });

    const created = await session.call('create_contact', { formatted_name: 'Ada Lovelace' });
    expect(book.names()).toHaveLength(4);
    expect(created.possible_duplicates).toEqual([expect.stringMatching(`^${address_books[0].id}-`)]);
    const refusal = await session.fail('create_contact', {
      address_book: RECENT,
      formatted_name: 'Zoe Quinn',
    });
    expect(refusal).toMatch(/read-only/);
  });

  test('a book that refuses sync and numbers its cards stays fresh', async (context) => {
    const book = bookOf(RECENT, { 1: vcard('Ada Lovelace'), '007': vcard('James Bond') });
    const handlers = [on('sync', () => forbidden('d:supported-report'))];
    const { session, names, sentBy } = await open(context, { books: [book], handlers });
    expect(await names()).toEqual(['Ada Lovelace', 'James Bond']);
    book.delete('1');
    book.put('1e3', vcard('Zoe Quinn'));
    expect(await names()).toEqual(['James Bond', 'Zoe Quinn']);
    const id = await session.idOf('Bond');
    expect((await sentBy(names)).map(kindOf)).toEqual(['token']);
    expect((await session.call('get_contact', { id })).contact.name).toBe('James Bond');
    expect(await session.fail('list_changes')).toMatch(/does not support the sync-collection/);
  });

  test('login throttling is reported as 429, and no other path is tried meanwhile', async (context) => {
    const { server, session, names, heal } = await open(context, { path: '/', handlers: [() => reply(429)] });
    expect(await session.fail('list_contacts')).toMatch(/limits requests \(429\)/);
    expect(server.requests.map(({ path }) => path)).toEqual(Array(4).fill('/.well-known/carddav'));
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test.for([
    ['/cloud', reply(405)],
    ['/cloud/', reply(302, { location: '/cloud/index.php/login' })],
    ['/cloud/remote.php/dav', webPage()],
  ] as const)('an install in a sub-folder is found from %s', async ([path, webApp], context) => {
    const root = '/cloud/remote.php/dav';
    const relocated = edited((xml) => xml.replaceAll('>/dav/', `>${root}/`));
    const install: Handler = (request, handling) => {
      if (request.path === '/cloud/index.php/login') return webPage();
      if (!request.path.startsWith(root)) return /^\/cloud\/?$/.test(request.path) ? webApp : reply(404);
      const body = Buffer.from(request.body.toString().replaceAll(root, '/dav'));
      const inner = { ...request, path: request.path.replace(root, '/dav'), body };
      return relocated(inner, { ...handling, answer: () => handling.answer(inner) });
    };
    const { server, names } = await open(context, { path, handlers: [install] });
    expect(await names()).toEqual(PEOPLE);
    expect(server.requests.filter((request) => !request.path.startsWith('/cloud'))).toEqual([]);
  });
});
