import { describe, expect, test } from 'vitest';
import { TOOLS } from '../../../generated/tools.ts';
import { tolerateArguments } from '../../../src/tools/arguments/tolerance.ts';
import { bookOf, uidOf, useSharedProcesses, vcard } from '../../support/account.ts';

type Args = Record<string, unknown>;

function read(name: string, args: Args) {
  const [tool] = TOOLS.filter((each) => each.name === name);
  return tolerateArguments(tool, args).args;
}

test.each<[string, Args, Args]>([
  [
    'list_contacts',
    { limit: '10', duplicates: 'True', month: ' 3 ' },
    { limit: 10, duplicates: true, month: 3 },
  ],
  ['list_contacts', { duplicates: 'false', limit: 9000 }, { duplicates: false, limit: 500 }],
  ['list_contacts', { limit: 0, month: 0, birthday_within_days: 0 }, { birthday_within_days: 0 }],
  ['list_contacts', { limit: '0', cursor: '', category: null, has: [], show: [''], month: 'null' }, {}],
  ['list_contacts', { address_books: 'home', show: '["note"]' }, { address_books: ['home'], show: ['note'] }],
  ['list_contacts', { count_by: 'COUNTRY', place: 10115 }, { count_by: 'country', place: '10115' }],
  ['search_contacts', { query: 5550100, wait_for_previous: true }, { query: '5550100' }],
  ['search_contacts', { queries: ['a', '', 7] }, { queries: ['a', '', '7'] }],
  ['list_address_books', { reason: 'to see', limit: 5 }, {}],
  ['create_contact', { emails: 'a@example.org' }, { emails: [{ value: 'a@example.org' }] }],
  ['create_contact', { phones: ['030 1', 4930123] }, { phones: [{ value: '030 1' }, { value: '4930123' }] }],
  [
    'create_contact',
    { phones: '{"value":"1","types":"cell"}' },
    { phones: [{ value: '1', types: ['cell'] }] },
  ],
  ['create_contact', { addresses: { postal_code: 10115 } }, { addresses: [{ postal_code: '10115' }] }],
  [
    'create_contact',
    { birthday: '{"year":0,"month":"4","day":15,"text":""}' },
    { birthday: { month: 4, day: 15 } },
  ],
  [
    'create_contact',
    { birthday: { year: 0, month: 0, day: 0 }, anniversary: '2001-02-03' },
    { anniversary: '2001-02-03' },
  ],
  ['create_contact', { emails: [{ value: '', types: [], label: '', preferred: false }], urls: [{}] }, {}],
  [
    'create_contact',
    { note: '{"a":1}', title: '[1]', role: 'null' },
    { note: '{"a":1}', title: '[1]', role: 'null' },
  ],
  ['create_contact', { categories: '[old] friends' }, { categories: ['[old] friends'] }],
  ['create_contact', { categories: ['{"a":1}', '[1]'] }, { categories: ['{"a":1}', '[1]'] }],
  [
    'update_contact',
    { add: '{"emails":"a@b.example"}', remove: { urls: [] } },
    { add: { emails: [{ value: 'a@b.example' }] } },
  ],
  ['update_contact', { clear: 'Note', confirm_token: '', add: [] }, { clear: ['note'] }],
  [
    'update_contact',
    { add: { urls: [{ value: 'x', preferred: false }] } },
    { add: { urls: [{ value: 'x', preferred: false }] } },
  ],
  ['update_group', { set_members: '[]', add_members: null }, { set_members: [] }],
  ['update_group', { name: 'H', set_members: [], add_members: null, remove_members: null }, { name: 'H' }],
  ['update_group', { set_members: [], prune_missing: true }, { prune_missing: true }],
  ['update_group', { set_members: [], clear: ['note'] }, { clear: ['note'] }],
  ['update_group', { set_members: [], undo: 'u' }, { undo: 'u' }],
  ['update_group', { set_members: [], prune_missing: false }, { set_members: [], prune_missing: false }],
])('%s reads %j as %j', (tool, given, expected) => {
  expect(read(tool, given)).toEqual(expected);
});

test.each([{ set_members: [''] }, { set_members: [], add_members: [''] }, { set_members: [], name: '' }])(
  '%j empties no group, and says what would',
  (given) => expect(() => read('update_group', given)).toThrow(/send it as the only change/),
);

test.each<[string, Args, string]>([
  ['create_contact', { addresses: [{ city: 'Alby' }] }, '"city" in addresses[0]; you may mean locality.'],
  ['create_contact', { city: 'Alby' }, 'you may mean addresses[].locality.'],
  ['create_contact', { firstName: 'Ann' }, 'you may mean given_name.'],
  ['create_contact', { email: 'a@b.example' }, 'you may mean emails.'],
  ['create_contact', { phones: [{ number: '1' }] }, 'you may mean value.'],
  ['create_contact', { birthdya: '--01-01' }, 'you may mean birthday.'],
  ['update_contact', { phones: ['1'] }, 'you may mean add.phones.'],
  ['update_contact', { deceased: true }, 'A date labelled "Died"'],
  ['create_contact', { uid: 'u' }, 'uid never changes'],
  ['list_contacts', { city: 'Alby' }, 'you may mean place.'],
  ['search_contacts', { address_book: 'home' }, 'you may mean address_books.'],
  ['get_contact', { constructor: 1 }, 'Unknown argument "constructor". Known there: id.'],
])('%s refuses %j and says what to send', (tool, given, advice) => {
  expect(() => read(tool, given)).toThrow(advice);
});

describe('through the program', () => {
  const openAccount = useSharedProcesses();
  const [ANN, CHOIR] = ['bb5f48f930-v616e6e', 'bb5f48f930-v63686f6972'];

  async function open() {
    const member = `X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:${uidOf('Ann Roe')}`;
    const book = bookOf('home', {
      'ann.vcf': vcard('Ann Roe', 'NOTE:Sings alto'),
      'choir.vcf': vcard('Choir', 'X-ADDRESSBOOKSERVER-KIND:group', member),
    });
    return (await openAccount([book])).session;
  }

  test('an empty field removes nothing, and a note says so', async () => {
    const session = await open();
    const args = { id: ANN, title: 'Chief', note: '', confirm_token: '', wait_for_previous: true };
    expect(await session.call('update_contact', args)).toMatchObject({
      contact: { title: 'Chief', note: 'Sings alto' },
      notes: [expect.stringMatching(/empty field removed nothing: note.*clear/)],
    });
  });

  test.each([
    { ids: [] },
    { ids: [''] },
    { ids: '[]' },
    { ids: ' ' },
    { address_book: '' },
    { ids: [], address_book: null },
  ])('an export of %j is refused', async (args) => {
    expect(await (await open()).fail('export_contacts', args)).toMatch(/Nothing is selected/);
  });

  test('an empty filter is ignored, and a note names it', async () => {
    const session = await open();
    const calls: [string, Args, string][] = [
      [
        'list_contacts',
        { address_books: [], category: ' ', has: ['', ', '], month: 0, place: null, show: [], cursor: '' },
        'address_books, category, has, month',
      ],
      ['search_contacts', { query: 'ann', queries: [], fields: [] }, 'fields'],
      ['list_groups', { member: '' }, 'member'],
      ['list_changes', { sync_token: '' }, 'sync_token'],
      ['export_contacts', { ids: [], address_book: 'home' }, 'ids'],
    ];
    for (const [tool, args, names] of calls) {
      const { count, notes } = await session.call(tool, args);
      expect(count).toBeGreaterThan(0);
      expect(notes).toContain(`An empty filter was ignored: ${names}.`);
    }
  });

  test('the date that the hint asks for marks a person as deceased', async () => {
    const add = { dates: [{ label: 'Died', year: 2020 }] };
    expect((await (await open()).call('update_contact', { id: ANN, add })).contact.deceased).toBe(true);
  });

  test('a call that holds only placeholders is refused', async () => {
    const session = await open();
    expect(await session.fail('update_contact', { id: ANN, note: '', add: { emails: [] } })).toMatch(
      /Nothing to change.*clear/,
    );
    const lists = { add_members: [], remove_members: [], set_members: [] };
    expect(await session.fail('update_group', { id: CHOIR, ...lists })).toMatch(/Nothing to change/);
    expect(session.questions).toEqual([]);
  });

  test('a rename sent with empty member lists keeps the members, and set_members alone empties the group', async () => {
    const session = await open();
    const lists = { add_members: [], remove_members: [], set_members: [] };
    const renamed = await session.call('update_group', { id: CHOIR, name: 'Singers', ...lists });
    expect(renamed.group).toMatchObject({ name: 'Singers', member_count: 1 });
    const nulls = { set_members: [], add_members: null, remove_members: null };
    expect(await session.call('update_group', { id: CHOIR, name: 'Voices', ...nulls })).toMatchObject({
      group: { name: 'Voices', member_count: 1 },
      notes: [expect.stringContaining('empty set_members removed nothing')],
    });
    expect(await session.fail('update_group', { id: CHOIR, note: '', ...nulls })).toMatch(
      /Nothing to change/,
    );
    expect((await session.call('update_group', { id: CHOIR, set_members: [] })).group.member_count).toBe(0);
  });
});
