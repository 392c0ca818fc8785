import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { MemoryBook } from '../../src/demo/server/store.ts';
import { bookOf, openAccount, openServer, openSession, uidOf, vcard } from '../support/account.ts';
import { loginOf, PROGRAM, type Variables } from '../support/program.ts';

const [HOME, WORK] = ['bb5f48f930', '295170b3a7'];
const [ANN, CHOIR] = [`${HOME}-n616e6e`, `${HOME}-n63686f6972`];
const [BEN, TEAM] = [`${WORK}-n62656e`, `${WORK}-n7465616d`];

function twoBooks() {
  return [
    bookOf('home', {
      ann: vcard('Ann Roe'),
      choir: vcard('Choir', 'KIND:group', `MEMBER:urn:uuid:${uidOf('Ben Roe')}`),
    }),
    bookOf('work', { ben: vcard('Ben Roe'), team: vcard('Team', 'KIND:group') }),
  ];
}

async function serve(books: MemoryBook[]) {
  const server = await openServer(books);
  const open = async (variables: Variables) => {
    const session = await openSession({ ...loginOf(server), ...variables });
    return session;
  };
  return { server, open };
}

test('an entry is a URL, a path or a last segment, and never a display name', async () => {
  const segments = ['a', 'b', 'c', 'd@e', 'für mich', 'hidden'];
  const { server, open } = await serve(
    segments.map((segment) => new MemoryBook(segment, { name: 'Private' })),
  );
  const matching = [`${server.url}books/demo/a/`, '/dav/books/demo/b', 'c', 'd%40e', 'für mich'];
  const other = ['Private', 'hid', 'HIDDEN', '/dav/books/demo/', 'http://127.0.0.1:1/dav/books/demo/hidden/'];
  const session = await open({ CARDDAV_ADDRESSBOOKS: [...matching, ...other].join(', ') });
  expect(await session.call('list_address_books')).toMatchObject({
    address_books: segments.slice(0, 5).map((segment) => ({ path: `/dav/books/demo/${segment}/` })),
    withheld: 1,
    unmatched: 5,
  });
});

test.each(['Work', '/dav/books/demo/Work/', 'home,Work'])(
  'under %s the book work stays withheld, and every empty result says why',
  async (CARDDAV_ADDRESSBOOKS) => {
    const { session } = await openAccount(twoBooks(), { CARDDAV_ADDRESSBOOKS });
    for (const [name, args] of Object.entries({
      list_address_books: {},
      list_contacts: { organization: 'Initech' },
      search_contacts: { query: 'ben' },
      list_groups: {},
      get_contact: { id: BEN },
    })) {
      const { text } = await session.raw(name, args);
      expect(text, name).toMatch(/Entry \d of CARDDAV_ADDRESSBOOKS matches no.*only in letter case/);
      expect(text, name).not.toMatch(/Ben Roe|Team|work/i);
    }
  },
);

test('a withheld book cannot be listed, read, exported, written, moved to or supply a member', async () => {
  const { server, session } = await openAccount(twoBooks(), { CARDDAV_ADDRESSBOOKS: 'home' });
  const ben = { id: BEN, expected_name: 'Ben Roe' };
  const byBook = [WORK, 'work', '/dav/books/demo/work/', '/dav/books/demo/home/../work/'].flatMap((book) => [
    { list_contacts: { address_books: [HOME, book] } },
    { search_contacts: { query: 'ben', address_books: [book] } },
    { list_groups: { address_books: [book] } },
    { export_contacts: { address_book: book } },
    { list_changes: { address_book: book } },
    { create_contact: { address_book: book, given_name: 'Cy' } },
    { create_group: { address_book: book, name: 'New' } },
    { move_contact: { id: ANN, expected_name: 'Ann Roe', destination: book } },
  ]);
  const byCard = [
    { get_contact: { id: BEN } },
    { get_contact_photo: { id: BEN } },
    { export_contacts: { ids: [ANN, BEN] } },
    { list_groups: { member: BEN } },
    { get_group: { id: TEAM } },
    { update_contact: { id: BEN, title: 'Pilot' } },
    { delete_contact: ben },
    { move_contact: { ...ben, destination: HOME } },
    { create_group: { address_book: HOME, name: 'New', members: [ANN, BEN] } },
    ...['add', 'set', 'remove'].map((verb) => ({ update_group: { id: CHOIR, [`${verb}_members`]: [BEN] } })),
    { update_group: { id: TEAM, name: 'New' } },
    { delete_group: { id: TEAM, expected_name: 'Team' } },
  ];
  for (const [name, args] of [...byBook, ...byCard].flatMap((call) => Object.entries(call)))
    expect(await session.fail(name, args), name).toContain('outside the allowlist (CARDDAV_ADDRESSBOOKS)');
  expect(server.requests.filter(({ method }) => ['PUT', 'DELETE'].includes(method))).toEqual([]);

  for (const [name, args] of Object.entries({
    list_address_books: {},
    get_server_info: {},
    list_contacts: {},
    search_contacts: { query: 'roe' },
    list_groups: {},
    get_group: { id: CHOIR },
    create_contact: { given_name: 'Cy', family_name: 'Roe' },
  })) {
    expect(JSON.stringify(await session.call(name, args))).not.toMatch(new RegExp(`${WORK}|Ben|Team`));
  }
  expect(server.requests.filter(({ path, body }) => `${path}${String(body)}`.includes('/work'))).toEqual([]);
  expect(session.questions).toEqual([]);
});

test('the ids that the allowlist refuses are real, and its error is that for a missing book', async () => {
  const { open } = await serve(twoBooks());
  const [free, bound] = await Promise.all([open({}), open({ CARDDAV_ADDRESSBOOKS: 'home' })]);
  expect((await free.call('export_contacts', { ids: [ANN, CHOIR, BEN, TEAM] })).count).toBe(4);
  const refusal = (book: string) => bound.fail('list_contacts', { address_books: [book] });
  expect(await refusal('work')).toBe(await refusal('nothing'));
});

test("a book's URL puts only that book in reach, and only if the allowlist permits it", async () => {
  const { server, open } = await serve(twoBooks());
  const CARDDAV_URL = `${server.url}books/demo/home/`;
  const [one, none] = await Promise.all([
    open({ CARDDAV_URL }),
    open({ CARDDAV_URL, CARDDAV_ADDRESSBOOKS: 'work' }),
  ]);
  expect((await one.call('list_address_books')).address_books).toMatchObject([{ id: HOME }]);
  expect(await one.fail('get_contact', { id: BEN })).toContain('not in reach');
  expect(await none.call('list_address_books')).toEqual({
    withheld: 1,
    unmatched: 1,
    notes: [expect.stringContaining('Entry 1 of CARDDAV_ADDRESSBOOKS')],
  });
  for (const id of [ANN, BEN]) expect(await none.fail('get_contact', { id })).toContain('allowlist');
  expect(await none.fail('list_contacts')).toContain('CARDDAV_ADDRESSBOOKS');
});

test('while discovery fails every call fails closed, and afterwards calls work', async () => {
  const { server, open } = await serve(twoBooks());
  const release = server.intercept(({ path }) => (path === '/dav/books/demo/' ? reply(500) : undefined));
  const session = await open({ CARDDAV_ADDRESSBOOKS: 'home' });
  for (const id of [ANN, BEN]) await session.fail('get_contact', { id });
  await session.fail('list_contacts', { address_books: ['/dav/books/demo/home/'] });
  await session.fail('create_contact', { address_book: 'home', given_name: 'Cy' });
  expect(server.requests.filter(({ path }) => /\/(home|work)/.test(path))).toEqual([]);
  release();
  await session.call('get_contact', { id: ANN });
});

test('a segment that matches two books stops the server without a call', async () => {
  const { server } = await serve(twoBooks());
  server.intercept((_request, { answer }) => {
    const { body, ...rest } = answer();
    return { ...rest, body: Buffer.from(String(body).replace('/demo/work/', '/demo/shared/home/')) };
  });
  // Standard input stays open.
  const env = { ...loginOf(server), CARDDAV_ADDRESSBOOKS: 'home' };
  await expect(
    promisify(execFile)(process.execPath, [PROGRAM], { env, timeout: 50_000 }),
  ).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^carddav-mcp: CARDDAV_ADDRESSBOOKS.*more than one.*full path.*\n$/),
  });
});
