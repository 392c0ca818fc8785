// Answers that say whether somebody has a card, through the built program on a real server.
import { beforeAll, describe, expect, test } from 'vitest';
import { namesOf, onEachServer } from './rig.ts';
import { vcard } from '../support/account.ts';

const CARDS = [
  vcard('Ben Nagy', 'NOTE:lives abroad\\, met with Li', 'TITLE:Marketing'),
  vcard('Lisa Nash', 'ORG:Acme', 'NOTE:allergic to nuts'),
  vcard('Ann Meier', 'BDAY:1904-03-02'),
  vcard('Joe Pipe', 'ORG:Quickfix Plumbing & Heating', 'BDAY:1900-03-01'),
  vcard('Una Web', 'URL:https://www.initech.example/una', 'BDAY:0001-03-03'),
  vcard('Ivo Chat', 'IMPP:xmpp:ivo@initech.example', 'BDAY:1980-03-04'),
  vcard('Lea Post', 'LABEL;TYPE=WORK:Initech\\n1 Main Street'),
  vcard('Lou Both', 'ADR;TYPE=WORK:;;1 Main Street;Austin;;;', 'LABEL;TYPE=WORK:Initech\\n1 Main Street'),
  vcard('Cy Other', 'X-FORMER-EMPLOYER:Globex'),
  vcard('Jo Jobs', 'item1.ORG:Harbour School', 'item2.ORG:Acme', 'item2.TITLE:Adviser'),
  vcard('Zebedee Quill', 'TEL;TYPE=CELL:+44 7700 900123').replace('FN:Zebedee Quill', 'FN:Quill\\, Zebedee'),
  vcard('Tom Lind', 'EMAIL:linds@example.org', 'TEL;TYPE=HOME:+44 20 7946 0958'),
  vcard('Thomas Lind', 'EMAIL:linds@example.org'),
  vcard('Eva Lind', 'TEL;TYPE=HOME:020 7946 0958'),
  vcard('Sam Roth', 'TEL;TYPE=HOME:+49 30 901820'),
  vcard('Ita Roth'),
  vcard('Ida Roth', 'TEL;TYPE=HOME:+49 30 901820'),
];

onEachServer('finding people', (rig) => {
  const address_books = ['home'];
  const search = (args: object) => rig().session.call('search_contacts', { address_books, ...args });
  const list = (args: object) => rig().session.call('list_contacts', { address_books, ...args });
  beforeAll(() => rig().fill(Object.fromEntries(CARDS.map((card, index) => [`${index}.vcf`, card]))));

  test('a word is found in a URL, a messaging address and a printed address', async () => {
    const { contacts } = await search({ query: 'initech' });
    expect(namesOf(contacts).sort()).toEqual(['Ivo Chat', 'Lea Post', 'Lou Both', 'Una Web']);
  });

  test.each([{ query: 'globex' }, { query: 'cy globex' }, { queries: ['globex'] }])(
    '%j says which fields were not searched',
    async (args) => {
      expect((await search(args)).notes).toEqual([expect.stringMatching(/Not searched: .*custom fields/)]);
    },
  );

  test.each([
    ['Mayer', 'Ann Meier', 'FN'],
    ['plumber', 'Joe Pipe', 'ORG'],
    ['Tim Lind', 'Tom Lind', 'FN'],
    ['Lisa Nahs', 'Lisa Nash', 'FN'],
  ])('%s offers %s, which does not make a look-up found', async (query, name, property) => {
    const contacts = [{ name, approximate: true, matched: expect.arrayContaining([property]) }];
    expect(await search({ query })).toMatchObject({ contacts });
    expect(await search({ queries: [query] })).toMatchObject({ contacts, not_found: [0] });
  });

  test('a look-up that is found is offered nobody who only sounds alike', async () => {
    expect(namesOf((await search({ query: 'Ida Roth' })).contacts)).toEqual(['Ida Roth', 'Ita Roth']);
    expect(namesOf((await search({ queries: ['Ida Roth'] })).contacts)).toEqual(['Ida Roth']);
  });

  test.each([
    ['Lis Nash', 'Lisa Nash'],
    ['Ben Nag', 'Ben Nagy'],
    ['Zebedee Qu', 'Quill, Zebedee'],
  ])('the look-up %s is offered the longer name %s, and is not found', async (query, name) => {
    expect(await search({ queries: [query] })).toMatchObject({
      contacts: [{ name, approximate: true }],
      not_found: [0],
    });
  });

  test('parts of other words do not answer a look-up', async () => {
    const queries = ['Li Na', 'Mark Nagy', 'Mark', 'Road'];
    const { contacts, not_found } = await search({ queries });
    expect([contacts, not_found]).toEqual([undefined, [0, 1, 2, 3]]);
  });

  test.each(['Lisa Nash', 'L. Nash', 'Nas', 'Lisa Acme', 'L Nash Acme', 'allerg'])(
    'the look-up %s is found',
    async (query) => {
      const { contacts, not_found } = await search({ queries: [query] });
      expect([namesOf(contacts), not_found]).toEqual([['Lisa Nash'], undefined]);
    },
  );

  test('filters, counts and search see every job', async () => {
    expect(namesOf((await list({ organization: 'acme' })).contacts)).toEqual(['Jo Jobs', 'Lisa Nash']);
    expect(namesOf((await list({ has: ['title'] })).contacts)).toEqual(['Ben Nagy', 'Jo Jobs']);
    expect(namesOf((await list({ has: ['other_jobs'] })).contacts)).toEqual(['Jo Jobs']);
    expect((await list({ count_by: 'organization' })).counts[0]).toEqual({ name: 'Acme', count: 2 });
    expect(namesOf((await search({ query: 'acme adviser' })).contacts)).toEqual(['Jo Jobs']);
  });

  test('a printed address alone is an address', async () => {
    expect(namesOf((await list({ has: ['addresses'] })).contacts)).toEqual(['Lea Post', 'Lou Both']);
    expect(namesOf((await list({ missing: ['addresses'] })).contacts)).not.toContain('Lea Post');
  });

  test.each([{ month: 3 }, { birthday_within_days: 366 }])(
    '%j gives no age for a year that stands for "unknown"',
    async (args) => {
      const { contacts } = await list(args);
      expect(contacts).toHaveLength(4);
      expect(namesOf(contacts.filter((row: object) => 'turns' in row))).toEqual(['Ivo Chat']);
    },
  );

  test('confidence high lists one person in each set, and nobody else', async () => {
    expect((await list({ duplicates: true })).total).toBe(5);
    for (const args of [{ duplicates: true, confidence: 'high' }, { confidence: 'high' }]) {
      expect((await list(args)).contacts).toMatchObject(
        ['Thomas Lind', 'Tom Lind'].map((name) => ({ name, duplicate_set: 1, confidence: 'high' })),
      );
    }
  });

  describe('only_if_new', () => {
    const create = { address_book: 'home', only_if_new: true };
    const emails = [{ value: 'linds@example.org' }];

    test.each(['Zebedee Quill', 'Dr. Zebedee Quill', 'QUILL Zebedee'])('knows %s', async (formatted_name) => {
      const { session } = rig();
      const args = { ...create, formatted_name, phones: [{ value: '07700 900123' }] };
      expect(await session.fail('create_contact', args)).toMatch(
        new RegExp(`already a card.*${await session.idOf('Quill')}.*update_contact`),
      );
    });

    test('says so when only the e-mail is shared, and does not advise adding to that card', async () => {
      const { session } = rig();
      const text = await session.fail('create_contact', { ...create, formatted_name: 'Mia Lind', emails });
      expect(text).toMatch(/only the e-mail.*names differ.*without only_if_new/);
      expect(text).toContain(await session.idOf('Thomas Lind'));
      expect(text).not.toContain('update_contact');
    });

    test.each(['Tom Lind Jr.', 'Tom Lynd', 'T. Lind'])('takes %s on the same line as new', async (name) => {
      const args = { ...create, formatted_name: name, phones: [{ value: '+44 20 7946 0958' }] };
      expect((await rig().session.call('create_contact', args)).contact.name).toBe(name);
    });
  });
});
