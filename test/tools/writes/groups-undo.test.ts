import { expect, test } from 'vitest';
import { uidOf, vcard } from '../../support/account.ts';
import { textsOf, useAccount } from './rig.ts';

const { home, away, add, call, fail, writes } = useAccount();
const linesOfGroup = () =>
  textsOf(home)
    .filter((text) => text.includes('KIND:group'))
    .flatMap((text) => text.split('\r\n').filter((line) => !line.startsWith('REV:')))
    .toSorted();

test('a group update can be undone from its result', async () => {
  await add(vcard('Ada Lovelace'));
  const ben = await add(vcard('Ben Okafor'));
  const members = [`urn:uuid:${uidOf('Ada Lovelace')}`, 'mailto:club@example.org'];
  const lines = members.map((uri) => `X-ADDRESSBOOKSERVER-MEMBER:${uri}`);
  const id = await add(vcard('Club', 'X-ADDRESSBOOKSERVER-KIND:group', ...lines));
  const before = linesOfGroup();

  const first = await call('update_group', { id, note: 'Mondays', set_members: [ben] });
  const second = await call('update_group', { id, remove_members: ['mailto:club@example.org'] });
  expect(linesOfGroup()).not.toEqual(before);
  await call('update_group', {
    id,
    clear: ['note'],
    add_members: [...first.previous.removed_members, ...second.previous.removed_references],
    remove_members: first.added_members,
  });
  expect(linesOfGroup()).toEqual(before);
});

test.each(['urn:uuid:elsewhere', 'https://dav.example.org/withheld/a.vcf', 'mailto:a\nFN:b'])(
  '%j cannot be added as a member',
  async (member) => {
    const id = await add(vcard('Club', 'X-ADDRESSBOOKSERVER-KIND:group'));
    expect(await fail('update_group', { id, add_members: [member] })).toContain(
      'add_members[0] is not an id',
    );
  },
);

const club = (...names: string[]) =>
  vcard(
    'Club',
    'X-ADDRESSBOOKSERVER-KIND:group',
    ...names.map((name) => `X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:${uidOf(name)}`),
  );

test("create_group takes a deleted group's vcard, and members outside the book stay unresolved", async () => {
  const ada = await add(vcard('Ada Lovelace'));
  await add(vcard('Ben Okafor'), away);
  const card = club('Ada Lovelace', 'Ben Okafor');
  const deleted = await call('delete_group', { id: await add(card), expected_name: 'Club' });
  const args = { address_book: 'home', raw_vcard: deleted.vcard };
  const { group, notes } = await call('create_group', args);
  expect(textsOf(home)).toContain(card);
  expect(notes).toEqual([expect.stringMatching(/no card for 1 of the members/)]);
  expect(await call('get_group', { id: group.id })).toMatchObject({ members: [{ id: ada }], unresolved: 1 });
  expect(await fail('create_group', args)).toMatch(/already has a card with this UID/);
});

test.each([
  [{ raw_vcard: vcard('Ada Lovelace') }, /^raw_vcard is a contact/],
  [{ raw_vcard: club(), name: 'Other' }, /^raw_vcard cannot be combined/],
  [{ note: 'Mondays' }, /^name is required/],
])('create_group refuses %j', async (args, words) => {
  expect(await fail('create_group', { address_book: 'home', ...args })).toMatch(words);
  expect(writes()).toEqual([]);
});

test('only_if_new makes no second group of a name, also when the calls come at once', async () => {
  const args = { address_book: 'home', only_if_new: true };
  const id = await add(club());
  expect(await fail('create_group', { ...args, name: ' CLUB ' })).toMatch(new RegExp(`^only_if_new.*${id}`));
  await Promise.allSettled([1, 2, 3].map(() => call('create_group', { ...args, name: 'Chess' })));
  expect(writes()).toEqual(['PUT']);
});

test('set_members: [] empties a group only when add_members and remove_members are not sent', async () => {
  await add(vcard('Ada Lovelace'));
  const id = await add(club('Ada Lovelace'));
  const placeholders = { id, add_members: [], remove_members: [], set_members: [], prune_missing: false };
  expect(await fail('update_group', placeholders)).toMatch(/^Nothing to change/);
  expect((await call('update_group', { ...placeholders, name: 'Chess' })).group.member_count).toBe(1);
  expect((await call('update_group', { id, set_members: [] })).group.member_count).toBe(0);
});
