import { describe, expect, test } from 'vitest';
import { bookOf, uidOf, useSharedProcesses, vcard } from '../../support/account.ts';
import type { Variables } from '../../support/program.ts';

const openAccount = useSharedProcesses();
const NAMES = Array.from({ length: 12 }, (_, index) => `M${index + 10} Roe`);
const GROUP = 'bb5f48f930-n67726f7570';

/** Each person's card is stored under their name. */
async function open(names = NAMES, variables?: Variables) {
  const book = bookOf('home', Object.fromEntries(names.map((name) => [name, vcard(name)])));
  const rename = (name: string, to: string) => book.put(name, vcard(to).replace(uidOf(to), uidOf(name)));
  return { book, rename, ...(await openAccount([book, bookOf('work')], variables)) };
}

describe.each([
  ['list_contacts', {}, 'contacts'],
  ['search_contacts', { query: 'roe' }, 'contacts'],
  ['export_contacts', { address_book: 'home' }, 'vcards'],
  ['get_group', { id: GROUP }, 'members'],
])('%s', (tool, args, list) => {
  test('reaches every entry once while cards are added, deleted and renamed across the cursor', async () => {
    const { book, rename, session } = await open();
    const members = NAMES.map((name) => `MEMBER:urn:uuid:${uidOf(name)}`);
    if (tool === 'get_group') book.put('group', vcard('Choir', 'KIND:group', ...members));
    const all = await session.call(tool, args);
    expect(all).toMatchObject({ count: 12, total: 12 });
    expect(all.next_cursor).toBeUndefined();

    const pages = [await session.call(tool, { ...args, limit: 3 })];
    rename('M10 Roe', 'Zed Roe');
    rename('M20 Roe', 'Abe Roe');
    book.delete('M12 Roe');
    book.delete('M21 Roe');
    book.put('new', vcard('Aaron Roe'));
    for (let cursor; (cursor = pages.at(-1).next_cursor);)
      pages.push(await session.call(tool, { ...args, limit: 2, cursor }));
    const idsOf = (page: Record<string, { id: string }[]>) => page[list]?.map(({ id }) => id) ?? [];
    expect(pages.flatMap(idsOf)).toEqual(idsOf(all).slice(0, 11));
  });
});

test('a rename does not repeat an entry although other listings came between the pages', async () => {
  const { rename, session } = await open();
  const { next_cursor: cursor } = await session.call('list_contacts', { limit: 3 });
  for (let round = 0; round < 20; round++) await session.call('search_contacts', { query: 'roe', limit: 1 });
  rename('M10 Roe', 'Zed Roe');
  const { contacts } = await session.call('list_contacts', { cursor });
  expect(contacts.map(({ name }: { name: string }) => name)).toEqual(NAMES.slice(3));
});

test('cards with one name, or none, are each reached once, and a page can be asked for again', async () => {
  const { book, session } = await open([]);
  for (const name of NAMES) book.put(name, vcard(name < 'M16' ? 'Ann Roe' : ''));
  const pages = await session.pages('list_contacts', { limit: 1 });
  expect([pages.length, new Set(pages.map(({ contacts }) => contacts[0].id)).size]).toEqual([12, 12]);
  expect(await session.call('list_contacts', { limit: 1, cursor: pages[4].next_cursor })).toEqual(pages[5]);
});

test('list_groups reaches every group and every category once, also under the ceiling', async () => {
  const { book, session } = await open([], { CARDDAV_MAX_RESULT_BYTES: '4000' });
  const categories = Array.from({ length: 200 }, (_, index) => `c${100 + index}`);
  for (const name of NAMES) book.put(name, vcard(name, 'KIND:group'));
  book.put('ann', vcard('Ann Roe', `CATEGORIES:${categories.join()}`));
  const pages = await session.pages('list_groups', { limit: 5 });
  const named = (list: string) => pages.flatMap((page) => page[list] ?? []).map(({ name }) => name);
  expect([named('groups'), named('categories')]).toEqual([NAMES, categories]);
});

test('a cursor is tied to its tool and query, and refused with advice otherwise', async () => {
  const { session } = await open();
  const cursor = (await session.call('search_contacts', { query: 'roe', limit: 1 })).next_cursor;
  for (const [tool, args] of [
    ['search_contacts', { query: 'ro', cursor }],
    ['search_contacts', { query: 'roe', address_books: ['work'], cursor }],
    ['search_contacts', { query: 'roe', cursor: cursor.slice(0, -1) }],
    ['search_contacts', { query: 'roe', cursor: '2' }],
    ['list_contacts', { cursor }],
  ] as const) {
    expect(await session.fail(tool, args)).toMatch(/^cursor is not one.*leave it out/);
  }
});

describe('list_changes', () => {
  test.each([
    ['the limit', { limit: 70 }, {}],
    ['the ceiling', { limit: 500 }, { CARDDAV_MAX_RESULT_BYTES: '4000' }],
  ])(
    'gives the token on the last page only when %s shortens pages, and loses no change',
    async (_, limit, variables) => {
      const names = Array.from({ length: 300 }, (_, index) => `Person ${index}`);
      const { book, session } = await open(names, variables);
      const round = async (sync_token?: string) => {
        const pages = await session.pages('list_changes', { address_book: 'home', sync_token, ...limit });
        expect(pages.map((page) => 'sync_token' in page)).toEqual(pages.map((page) => page === pages.at(-1)));
        expect(pages.length).toBeGreaterThan(1);
        const all = (list: string): string[] => pages.flatMap((page) => page[list] ?? []);
        return { changed: all('changed'), removed: all('removed'), token: pages.at(-1).sync_token };
      };
      const first = await round();
      expect([first.changed.length, new Set(first.changed).size]).toEqual([300, 300]);
      for (const name of names.slice(0, 150)) book.delete(name);
      for (const name of names.slice(200)) book.put(name, vcard(name, 'NOTE:new'));
      const second = await round(first.token);
      expect([second.changed.length, second.removed.length]).toEqual([100, 150]);
    },
  );

  test('reports in the next round what changed between two pages', async () => {
    const { rename, session } = await open();
    const first = await session.call('list_changes', { address_book: 'home', limit: 11 });
    const changed = [await session.idOf('m10')];
    rename('M10 Roe', 'Zed Roe');
    const { sync_token } = await session.call('list_changes', {
      address_book: 'home',
      cursor: first.next_cursor,
    });
    expect(await session.call('list_changes', { address_book: 'home', sync_token })).toMatchObject({
      changed,
    });
  });

  test("refuses another book's token, a made-up one and a cursor of another round", async () => {
    const { session } = await open();
    const { sync_token } = await session.call('list_changes', { address_book: 'home' });
    const cursor = (await session.call('list_changes', { address_book: 'home', limit: 1 })).next_cursor;
    for (const args of [
      { address_book: 'work', sync_token },
      { address_book: 'home', sync_token: 'data:,1' },
      { address_book: 'home', sync_token, cursor },
    ]) {
      expect(await session.fail('list_changes', args)).toMatch(/^sync_token is not one.*start again/);
    }
  });
});
