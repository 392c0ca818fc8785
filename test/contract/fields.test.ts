import { expect, test } from 'vitest';
import { onEachServer, onlyCard } from './rig.ts';

const NAMES = { maiden_name: 'Ängström', phonetic_given_name: 'Meera', phonetic_family_name: 'Hoult' };
const LISTS = {
  social_profiles: [
    { value: 'https://linkedin.example/in/mholt77', label: 'linkedin' },
    { value: 'mh_birds', label: 'Mastodon' },
  ],
  instant_messaging: [{ value: '+49 151 5550100', label: 'Signal' }],
  dates: [
    { label: 'Graduation, first', year: 2014, month: 8, day: 20 },
    { label: 'Name day', month: 3, day: 4 },
  ],
};

const card = (version: string, ...lines: string[]) =>
  [
    'BEGIN:VCARD',
    `VERSION:${version}`,
    'UID:mira',
    'FN:Mira Holt',
    'N:Holt;Mira;;;',
    ...lines,
    'END:VCARD',
    '',
  ].join('\r\n');

/** Servers may change the letter case of a parameter. */
const caseless = (value: unknown) => JSON.parse(JSON.stringify(value).toLowerCase());

onEachServer('further fields', (rig) => {
  test.each(['new', '3.0', '4.0'])(
    'are written, read, found, shown and removed on a %s card',
    async (version) => {
      const { session, fill, idOf, home } = rig();
      await fill(version === 'new' ? {} : { 'mira.vcf': card(version) });
      const { contact, server_changed } =
        version === 'new'
          ? await session.call('create_contact', {
              address_book: 'home',
              formatted_name: 'Mira Holt',
              ...NAMES,
              ...LISTS,
            })
          : await session.call('update_contact', { id: await idOf('Mira Holt'), ...NAMES, add: LISTS });
      const { id } = contact;
      expect(server_changed).toBeUndefined();
      const fields = caseless({ ...NAMES, ...LISTS });
      expect(caseless((await session.call('get_contact', { id })).contact)).toMatchObject(fields);
      expect(Date.now() - Date.parse(contact.modified)).toBeLessThan(24 * 60 * 60 * 1000);

      const query = 'angstrom meera hoult mholt77 mh_birds graduation';
      const { contacts } = await session.call('search_contacts', {
        query,
        show: Object.keys(fields),
        address_books: ['home'],
      });
      expect(caseless(contacts)).toMatchObject([fields]);

      await session.call('update_contact', {
        id,
        clear: [...Object.keys(NAMES), 'social_profiles'],
        remove: { dates: ['Graduation, first', 'Name day'], instant_messaging: ['+49 151 5550100'] },
      });
      expect(await onlyCard(home)).not.toMatch(/X-[^;:]*(?:NAME|PROFILE|DATE|LABEL)[;:]|SOCIAL|IMPP/i);
    },
  );

  test("are read in other apps' spellings, as this server hands them back", async () => {
    const { session, fill, idOf } = rig();
    const uid = '0b3f6c1e-5d1a-4c57-9a43-2f6e8b7d9c10';
    await fill({
      'tom.vcf': card('3.0').replace('UID:mira', `UID:${uid}`).replaceAll('Mira', 'Tom'),
      'mira.vcf': card(
        '4.0',
        'X-ANDROID-CUSTOM:vnd.android.cursor.item/contact_event;2014-08-20;1;;;;;;;;;;;;;',
        'X-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;Mimi;1;;;;;;;;;;;;;',
        'X-CUSTOM1:Customer 4471',
        'DEATHDATE:20190210',
        `RELATED;TYPE=spouse:urn:uuid:${uid}`,
      ),
    });
    const fields = {
      anniversary: { year: 2014, month: 8, day: 20 },
      nicknames: ['Mimi'],
      custom_fields: [{ name: 'X-CUSTOM1', value: 'Customer 4471' }],
      deceased: true,
      related: [{ id: await idOf('Tom Holt'), name: 'Tom Holt' }],
    };
    expect((await session.call('get_contact', { id: await idOf('Mira Holt') })).contact).toMatchObject(
      fields,
    );
    const search = { query: '4471 mimi', show: Object.keys(fields), address_books: ['home'] };
    expect((await session.call('search_contacts', search)).contacts).toMatchObject([fields]);
  });

  test('a move and a new name leave nothing of the old ones', async () => {
    const { session, fill, idOf, home } = rig();
    await fill({
      'mira.vcf': card(
        '3.0',
        'item1.ADR;TYPE=HOME:;;4 Old Lane;Alby;;111;Sweden',
        'item1.X-ABADR:se',
        'LABEL;TYPE=HOME:4 Old Lane\\nAlby',
        'SORT-STRING:Holt',
      ),
    });
    const addresses = [{ street: '9 Rue Neuve', locality: 'Lyon', replaces: '4 Old Lane' }];
    await session.call('update_contact', {
      id: await idOf('Mira Holt'),
      family_name: 'Stein',
      add: { addresses },
    });
    const stored = await onlyCard(home);
    expect(stored).toMatch(/9 Rue Neuve;Lyon/);
    expect(stored).not.toMatch(/Old Lane|Alby|Sweden|ABADR|Holt/i);
  });

  test.each(['3.0', '4.0'])(
    'nicknames, custom fields, jobs and categories come back as edited on a %s card',
    async (version) => {
      const { session, fill, idOf } = rig();
      const jobs = ['ORG:Acme', 'TITLE:Fitter', 'ORG:Zenith', 'TITLE:Tutor'];
      await fill({
        'mira.vcf': card(version, 'NICKNAME:Al', ...jobs, 'CATEGORIES:tennis', 'CATEGORIES:Tennis,Friends'),
      });
      const id = await idOf('Mira Holt');
      const custom_fields = [
        { name: 'Shoe size', value: '42, wide; left' },
        { name: 'X-CUSTOM1', value: 'Customer 4471' },
      ];
      const { server_changed } = await session.call('update_contact', {
        id,
        nickname: 'Bo, Cy',
        clear: ['title'],
        add: { custom_fields, related: [{ value: 'Tom', label: 'Father' }] },
        remove: { categories: ['Tennis'] },
      });
      const { contact } = await session.call('get_contact', { id });
      expect([server_changed, contact.title]).toEqual([undefined, undefined]);
      expect(contact).toMatchObject({
        nicknames: ['Bo', 'Cy'],
        organization: 'Acme',
        other_jobs: [{ organization: 'Zenith', title: 'Tutor' }],
        categories: ['Friends'],
        related: [{ value: 'Tom', label: 'Father' }],
        custom_fields,
      });

      const remove = { custom_fields: ['Shoe size'] };
      const { contact: last } = await session.call('update_contact', { id, clear: ['other_jobs'], remove });
      expect([last.organization, last.other_jobs, last.custom_fields]).toEqual([
        'Acme',
        undefined,
        custom_fields.slice(1),
      ]);
    },
  );

  test('an address that is only a LABEL is replaced', async () => {
    const { session, fill, idOf, home } = rig();
    await fill({ 'mira.vcf': card('3.0', 'LABEL;TYPE=HOME:4 Old Lane\\nAlby') });
    const addresses = [{ street: '9 Rue Neuve', locality: 'Lyon', replaces: '4 Old Lane' }];
    const { contact } = await session.call('update_contact', {
      id: await idOf('Mira Holt'),
      add: { addresses },
    });
    expect(contact.addresses).toEqual([{ street: '9 Rue Neuve', locality: 'Lyon', types: ['home'] }]);
    expect(await onlyCard(home)).not.toMatch(/Old Lane/);
  });
});
