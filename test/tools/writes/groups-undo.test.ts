import { expect, test } from 'vitest';
import { uidOf, vcard } from '../../support/account.ts';
import { textsOf, useAccount } from './rig.ts';

const { home, add, call, fail } = useAccount();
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
