import { beforeAll, expect, test } from 'vitest';
import { vcard } from '../support/account.ts';
import { loginOf, runProgram } from '../support/program.ts';
import { namesOf, onEachServer } from './rig.ts';

const WEB_PAGES: Record<string, string> = {
  radicale: '/.web/',
  sogo: '/SOGo/so/alice/Contacts/view',
  davical: '/index.php',
};

onEachServer('discovery', (rig, { name, root, principal, home, initialBooks, quirks }) => {
  const at = (path: string) => rig().open({ CARDDAV_URL: rig().running.origin + path });
  beforeAll(async () => {
    await rig().home.put('ada.vcf', vcard('Ada Lovelace'));
    await rig().away.put('grace.vcf', vcard('Grace Hopper'));
  });

  test.for([
    ['the root', '/'],
    ['the DAV root', root],
    ['the principal', principal],
    ['the home', home],
  ] as const)('finds every book from %s, under the same ids', async ([, path]) => {
    const { address_books: books } = await (await at(path)).call('list_address_books');
    expect(books.map((book: { path: string }) => book.path).sort()).toEqual(
      ['home', 'away', ...initialBooks].map((segment) => `${home}${segment}/`).sort(),
    );
    expect(books).toContainEqual({
      id: expect.any(String),
      path: rig().home.path,
      name: 'home',
      read_only: false,
    });
    expect(books).toEqual((await rig().session.call('list_address_books')).address_books);
  });

  test("one book's URL puts only that book in reach", async () => {
    const outside = await rig().session.idOf('Grace Hopper');
    const session = await at(rig().home.path.slice(0, -1));
    expect(namesOf((await session.call('list_address_books')).address_books)).toEqual(['home']);
    expect(namesOf((await session.call('list_contacts')).contacts)).toEqual(['Ada Lovelace']);
    expect(await session.fail('get_contact', { id: outside })).toMatch(/not in reach/);
    expect(await session.fail('create_contact', { address_book: 'away', given_name: 'Eve' })).toMatch(
      /not in reach/,
    );
    expect(await rig().away.names()).toEqual(['grace.vcf']);
  });

  test.for(['ada.vcf', 'ada.vcf/', 'nobody.vcf', 'a/b/c.vcf'])(
    "the URL of %s in a book reaches nothing, and the error gives the book's",
    async (card) => {
      const { running, home: book } = rig();
      const session = await at(book.path + card);
      expect(await session.fail('list_address_books')).toContain(
        `Set CARDDAV_URL to ${running.origin}${book.path} instead`,
      );
      expect(await session.fail('search_contacts', { query: 'grace' })).toContain('CARDDAV_URL');
    },
  );

  test('the well-known path below a book reaches no other book', async () => {
    const session = await at(`${rig().home.path}.well-known/carddav`);
    expect(await session.fail('search_contacts', { query: 'grace' })).toContain('CARDDAV_URL');
  });

  test.for(['hoem/', 'hoem/ada.vcf'])("a mistyped book's URL, %s, reaches nothing", async (path) => {
    const session = await at(home + path);
    expect(await session.fail('list_address_books')).toMatch(/CARDDAV_URL/);
    expect(await session.fail('list_contacts')).toMatch(/CARDDAV_URL/);
  });

  const doctorAt = (path: string) =>
    runProgram(['doctor'], { ...loginOf(rig().running), CARDDAV_URL: rig().running.origin + path });

  test('doctor does not blame the password for a wrong path', async () => {
    const { stdout } = await doctorAt(
      name.startsWith('radicale') ? '/dav/' : `${home.replace('alice', 'alcie')}hoem/`,
    );
    expect(stdout).toMatch(/✗ Discovery .*path/);
    expect(stdout).not.toContain('password');
  });

  test.runIf(name in WEB_PAGES)('doctor gives the DAV address in place of a web page', async () => {
    const { stdout } = await doctorAt(WEB_PAGES[name] ?? '');
    expect(stdout).toContain(`Set CARDDAV_URL to ${rig().running.url} instead`);
  });

  test.runIf(quirks.checksPassword)('a wrong password is named as the cause and not repeated', async () => {
    const session = await rig().open({ CARDDAV_PASSWORD: 'not-the-one' });
    const text = await session.fail('list_contacts');
    expect(text).toMatch(/CARDDAV_PASSWORD/);
    expect(text + session.stderr()).not.toContain('not-the-one');
  });

  test('get_server_info names the reports that really work', async () => {
    const { session } = rig();
    const [{ address_book: id }] = (await session.call('list_contacts', { address_books: ['home'] }))
      .contacts;
    const info = await session.call('get_server_info');
    expect(info).toMatchObject({ sign_in: 'basic', dav_classes: expect.arrayContaining(['addressbook']) });
    expect(info.address_books.find((book: { id: string }) => book.id === id)).toMatchObject({
      reports: [
        'addressbook-query',
        'addressbook-multiget',
        ...(quirks.syncCollection ? ['sync-collection'] : []),
      ],
      text_filter: quirks.textFilter,
    });
  });

  test.runIf(quirks.hasDirectory)('a directory is read-only, and searched but not listed', async () => {
    const { session } = rig();
    const { address_books: books } = await session.call('list_address_books');
    const directory = books.find((book: { read_only: boolean }) => book.read_only);
    const listing = await session.call('list_contacts');
    expect(namesOf(listing.contacts)).toEqual(['Ada Lovelace', 'Grace Hopper']);
    expect(listing.notes).toEqual([expect.stringMatching(/directory/)]);

    const [hit] = (await session.call('search_contacts', { query: 'alice' })).contacts;
    expect(hit.address_book).toBe(directory.id);
    expect((await session.call('get_contact', { id: hit.id })).contact.name).toBe(hit.name);
    expect(await session.fail('update_contact', { id: hit.id, title: 'Chief' })).toMatch(/read-only/);
  });
});
