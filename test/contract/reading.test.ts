import { beforeAll, expect, test } from 'vitest';
import { vcard } from '../support/account.ts';
import type { Session } from '../support/client.ts';
import { appleGroup, PNG, rfcGroup, RICH } from './cards.ts';
import { namesOf, onEachServer } from './rig.ts';

const HOME = { address_books: ['home'] };

function birthdayIn(days: number) {
  const date = new Date(Date.now() + days * 86_400_000);
  return `BDAY:1984-${date.toISOString().slice(5, 10)}`;
}

/** In the order of the people's names. */
const CONTACTS = [
  ['ada@example.org.vcf', 'Ada Lovelace', 'EMAIL:ada@example.org', 'CATEGORIES:Chess', birthdayIn(9)],
  ['with space.vcf', 'Augusta King', 'EMAIL:ADA@example.org'],
  ['100%.vcf', 'Bo Percent', 'CATEGORIES:Chess,Choir', birthdayIn(4)],
  ['a%40b.vcf', 'Cy Escaped', birthdayIn(40)],
  ['a+b.vcf', 'Di Plus'],
  ['no#1.vcf', 'Ed Hash'],
  ['no-suffix', 'Flo Bare'],
  ['müller-京都.vcf', 'Jürgen Müller', 'TEL;TYPE=CELL:0151 / 123 456 78'],
] as const;
const NAMES = [...CONTACTS.map(([, name]) => name), 'Henrike Saltmarsh'].sort();

onEachServer('reading', (rig, { quirks }) => {
  const list = (args = {}) => rig().session.call('list_contacts', { ...HOME, ...args });
  const search = (query: string, session: Session = rig().session) =>
    session.call('search_contacts', { ...HOME, query });

  beforeAll(() =>
    rig().fill({
      ...Object.fromEntries(CONTACTS.map(([file, name, ...lines]) => [file, vcard(name, ...lines)])),
      'rich.vcf': RICH,
      'apple.vcf': appleGroup('Thursday Swimmers', 'Ada Lovelace', 'Di Plus', 'Long Gone'),
      'rfc.vcf': rfcGroup('Seed Exchange', 'Ada Lovelace', 'mailto:seeds@example.org'),
    }),
  );

  test('lists every contact by name and no group, the same on the first call and the next', async () => {
    const first = await list();
    expect(namesOf(first.contacts)).toEqual(NAMES);
    expect(first).toMatchObject({ count: 9, total: 9, unreadable: 0 });
    expect(await list()).toEqual(first);
  });

  test('reads a card under any resource name, by an id that outlives a restart', async () => {
    const restarted = await rig().open();
    for (const { id, name } of (await list()).contacts) {
      expect((await restarted.call('get_contact', { id })).contact).toMatchObject({ id, name });
    }
  });

  test('paging reaches every contact once', async () => {
    const pages = await rig().session.pages('list_contacts', { ...HOME, limit: 4 });
    expect(pages.map(({ count }) => count)).toEqual([4, 4, 1]);
    expect(pages.flatMap(({ contacts }) => namesOf(contacts))).toEqual(NAMES);
  });

  test('grouped properties and their labels show in summaries and in full', async () => {
    const [summary] = (await search('henrike@example.org')).contacts;
    const { contact } = await rig().session.call('get_contact', { id: summary.id });
    for (const { emails, phones } of [summary, contact]) {
      expect(emails).toContainEqual(
        expect.objectContaining({ value: 'henrike@example.org', label: 'Choir business', preferred: true }),
      );
      expect(phones).toContainEqual({ value: '+44 20 7946 0109', label: 'Other' });
    }
    expect(contact.birthday).toEqual({ month: 3, day: 9 });
    expect(contact).toMatchObject({
      organization: 'Hinge, Bracket and Sons',
      department: 'Spares',
      addresses: [{ street: '2 Quay Steps', locality: 'Port Ellery' }],
      related: [{ value: 'Bastien Oakhollow', label: 'Spouse' }],
      note: 'Sings alto, sails.\nMet in Kyōto.',
      photo: { storage: 'inline', media_type: 'image/png', bytes: 117 },
    });
  });

  test.for([
    ['muller', 'Jürgen Müller'],
    ['MUELLER jurgen', 'Jürgen Müller'],
    ['+49 151 12345678', 'Jürgen Müller'],
    ['bracket', 'Henrike Saltmarsh'],
    ['port ellery', 'Henrike Saltmarsh'],
    ['bastien', 'Henrike Saltmarsh'],
    ['kyoto', 'Henrike Saltmarsh'],
    ['flo', 'Flo Bare'],
  ] as const)('search finds by %s', async ([query, name]) => {
    const result = await search(query);
    expect(namesOf(result.contacts)).toEqual([name]);
    expect(result.contacts[0].approximate).toBeUndefined();
    expect(result.search_path).toBe('local');
  });

  test("CARDDAV_SEARCH=server uses the server's filter, or falls back, and checks the hits again", async () => {
    const session = await rig().open({ CARDDAV_SEARCH: 'server' });
    for (const query of ['lovelace', 'Müller', 'Henrike Saltmarsh', 'pilot@example.com', 'nobody']) {
      const result = await search(query, session);
      expect(result.contacts, query).toEqual((await search(query)).contacts);
      expect(result.search_path).toBe(quirks.filtersEveryField ? 'server_filter' : 'local');
    }
  });

  test('lists birthdays soonest first', async () => {
    const { contacts } = await list({ birthday_within_days: 20, category: 'chess' });
    expect(namesOf(contacts)).toEqual(['Bo Percent', 'Ada Lovelace']);
    expect(contacts[1].days_until - contacts[0].days_until).toBeGreaterThan(3);
    expect(contacts[0].turns).toBeGreaterThan(39);
    expect(namesOf((await list({ birthday_within_days: 20 })).contacts)).not.toContain('Cy Escaped');
  });

  test('lists duplicates and a category', async () => {
    expect((await list({ duplicates: true })).contacts).toMatchObject([
      { name: 'Ada Lovelace', duplicate_set: 1 },
      { name: 'Augusta King', duplicate_set: 1 },
    ]);
    expect(namesOf((await list({ category: 'CHOIR' })).contacts)).toEqual([
      'Bo Percent',
      'Henrike Saltmarsh',
    ]);
  });

  test('returns a photo as an image', async () => {
    const { session, idOf } = rig();
    const { content } = await session.raw('get_contact_photo', { id: await idOf('Henrike Saltmarsh') });
    expect(content[0]).toEqual({ type: 'image', mimeType: 'image/png', data: PNG });
    expect(await session.fail('get_contact_photo', { id: await idOf('Di Plus') })).toMatch(/no photo/);
  });

  test('exports each card as stored, in its stored version', async () => {
    const { session, home, idOf } = rig();
    const stored = [];
    for (const name of await home.names()) {
      stored.push((await home.get(name, name === 'rfc.vcf' ? '4.0' : undefined))?.text);
    }
    const pages = await session.pages('export_contacts', { address_book: 'home', limit: 6 });
    const exported = pages.flatMap(({ vcards }) => vcards.map((card: { vcard: string }) => card.vcard));
    expect(exported).toHaveLength(11);
    expect(new Set(exported)).toEqual(new Set(stored));

    const ids = [await idOf('Henrike Saltmarsh')];
    const [bare] = (await session.call('export_contacts', { ids, omit_photos: true })).vcards;
    expect(bare.vcard).toContain('Harbour pilot');
    expect(bare.vcard).not.toMatch(/^PHOTO/im);
  });

  test('lists groups in the convention that is stored, and categories', async () => {
    const { session, idOf } = rig();
    expect(await session.call('list_groups', HOME)).toMatchObject({
      groups: [
        { name: 'Seed Exchange', convention: 'rfc', member_count: 2 },
        { name: 'Thursday Swimmers', convention: 'apple', member_count: 3 },
      ],
      categories: [
        { name: 'Chess', count: 2 },
        { name: 'Choir', count: 2 },
        { name: 'Harbour', count: 1 },
      ],
    });
    const { groups } = await session.call('list_groups', { ...HOME, member: await idOf('Di Plus') });
    expect(namesOf(groups)).toEqual(['Thursday Swimmers']);
  });

  test('reads the members of a group of either convention', async () => {
    const { session, idOf } = rig();
    expect(await session.call('get_group', { id: await idOf('Thursday Swimmers') })).toMatchObject({
      group: { convention: 'apple' },
      members: [{ name: 'Ada Lovelace' }, { name: 'Di Plus' }],
      unresolved: 1,
    });
    expect(await session.call('get_group', { id: await idOf('Seed Exchange') })).toMatchObject({
      group: { convention: 'rfc' },
      members: [{ name: 'Ada Lovelace' }],
      other_members: ['mailto:seeds@example.org'],
      unresolved: 0,
    });
  });

  test('edits and deletes a card under any resource name in place', async () => {
    const { session, home, idOf } = rig();
    for (const [file, name] of CONTACTS) {
      const id = await idOf(name);
      await session.call('update_contact', { id, title: 'Renamed' });
      expect((await home.get(file))?.text, file).toContain('TITLE:Renamed');
      await session.call('delete_contact', { id, expected_name: name });
    }
    expect(await home.names()).toEqual(['apple.vcf', 'rfc.vcf', 'rich.vcf']);
  }, 180_000);
});
