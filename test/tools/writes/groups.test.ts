import { describe, expect, test } from 'vitest';
import { appleGroup, rfcGroup } from '../../contract/cards.ts';
import { bookOf, openAccount, uidOf, vcard } from '../../support/account.ts';
import { textsOf, useAccount } from './rig.ts';

const [ADA, BO, GONE, MAIL] = ['Ada Lovelace', 'Bo Diddley', 'Long Gone', 'mailto:seeds@example.org'];

const { home, away, add, call, fail, writes, questions } = useAccount();
const newest = () =>
  textsOf(home)
    .at(-1)
    ?.replace(/REV:.*\r\n/, '')
    .replaceAll('\r\n ', '');

async function expectRefusal(tool: string, args: object, words: RegExp) {
  expect(await fail(tool, args)).toMatch(words);
  expect([questions(), writes()]).toEqual([[], []]);
}

describe.for([
  ['apple', appleGroup],
  ['rfc', rfcGroup],
] as const)('a group in the %s convention', ([convention, group]) => {
  async function start() {
    const [ada, bo] = [await add(vcard(ADA)), await add(vcard(BO))];
    return { ada, bo, id: await add(group('Seed Exchange', ADA, GONE, MAIL)) };
  }

  test('is read by get_contact as the group that it is', async () => {
    expect(await call('get_contact', { id: (await start()).id })).toMatchObject({
      contact: { name: 'Seed Exchange' },
      notes: [expect.stringContaining('is a group')],
    });
  });

  test('is refused by the contact tools', async () => {
    const args = { id: (await start()).id, expected_name: 'Seed Exchange' };
    await expectRefusal('update_contact', { ...args, note: 'Hello' }, /is a group/);
    await expectRefusal('delete_contact', args, /is a group/);
    await expectRefusal('move_contact', { ...args, destination: 'away' }, /is a group/);
    await expectRefusal(
      'create_contact',
      { address_book: 'away', raw_vcard: group('New One') },
      /is a group/,
    );
  });

  test('keeps mailto: and unresolved members through add, remove and set', async () => {
    const { id, ada, bo } = await start();
    expect(await call('update_group', { id, add_members: [bo, bo, ada] })).toMatchObject({
      added: 1,
      removed: 0,
    });
    expect(newest()).toBe(group('Seed Exchange', ADA, GONE, MAIL, BO));
    const removal = await call('update_group', { id, remove_members: [ada] });
    expect(removal).toMatchObject({ added: 0, removed: 1, previous: { removed_members: [ada] } });
    expect(newest()).toBe(group('Seed Exchange', GONE, MAIL, BO));
    expect(await call('update_group', { id, set_members: [ada] })).toMatchObject({ added: 1, removed: 1 });
    expect(newest()).toBe(group('Seed Exchange', GONE, MAIL, ADA));
    await call('update_group', { id, set_members: [] });
    expect(newest()).toBe(group('Seed Exchange', GONE, MAIL));
  });

  test('loses an unresolved or mailto: member only when that is asked for', async () => {
    const { id } = await start();
    const pruned = await call('update_group', { id, prune_missing: true });
    expect(pruned.previous.removed_references).toEqual([`urn:uuid:${uidOf(GONE)}`]);
    expect(newest()).toBe(group('Seed Exchange', ADA, MAIL));
    await call('update_group', { id, remove_members: [MAIL] });
    expect(newest()).toBe(group('Seed Exchange', ADA));
  });

  test('is not written when it would not change', async () => {
    const { id, ada } = await start();
    await call('update_group', { id, name: 'Seed Exchange', add_members: [ada] });
    expect([questions(), writes()]).toEqual([[], []]);
  });

  test('is deleted alone', async () => {
    const result = await call('delete_group', { id: (await start()).id, expected_name: 'Seed Exchange' });
    expect(result).toMatchObject({ deleted: true, vcard: group('Seed Exchange', ADA, GONE, MAIL) });
    expect(textsOf(home)).toEqual([vcard(ADA), vcard(BO)]);
  });

  test('sets the convention of a new group where it is in the majority', async () => {
    const minority = convention === 'rfc' ? appleGroup : rfcGroup;
    for (const card of [minority('A First'), group('B Second'), group('C Third')]) await add(card);
    const members = [await add(vcard(ADA))];
    expect((await call('create_group', { name: 'New', members })).group.convention).toBe(convention);
    const [version, prefix] = convention === 'rfc' ? ['4.0', ''] : ['3.0', 'X-ADDRESSBOOKSERVER-'];
    expect(newest()?.split('\r\n')).toEqual(
      expect.arrayContaining([
        `VERSION:${version}`,
        `${prefix}KIND:group`,
        `${prefix}MEMBER:urn:uuid:${uidOf(ADA)}`,
      ]),
    );
  });
});

test('the group tools refuse a contact', async () => {
  const args = { id: await add(vcard(ADA)), expected_name: ADA };
  await expectRefusal('update_group', { ...args, name: 'Renamed' }, /is a contact/);
  await expectRefusal('delete_group', args, /is a contact/);
});

test.for([
  ['without a UID', () => add(vcard(BO).replace(/UID:.*\r\n/, '')), /members\[0\] has no UID/],
  ['from another book', () => add(vcard(BO), away), /members\[0\] is in another address book/],
  ['that is a group', () => add(appleGroup('Inner Circle')), /members\[0\] is a group/],
] as const)('a member %s is refused with the reason', async ([, addMember, words]) => {
  const [id, members] = [await add(appleGroup('Seed Exchange')), [await addMember()]];
  await expectRefusal('create_group', { address_book: 'home', name: 'New', members }, words);
  await expectRefusal('update_group', { id, add_members: members }, words);
  await expectRefusal('update_group', { id, set_members: members }, words);
});

test('prune_missing is refused while a card of the book is unreadable for now', async () => {
  const book = bookOf('home', { 'ada.vcf': vcard(ADA), 'group.vcf': appleGroup('Seed Exchange', ADA) });
  const { server, session } = await openAccount([book]);
  server.intercept(({ path }, { answer }) => {
    const real = answer();
    if (path.endsWith('/ada.vcf')) return { ...real, status: 500 };
    return {
      ...real,
      body: Buffer.from(String(real.body).replace(/BEGIN:VCARD(?:(?!END:)[^])*?FN:Ada[^<]*/, '')),
    };
  });
  const [{ id }] = (await session.call('list_groups')).groups;
  expect(await session.fail('update_group', { id, prune_missing: true })).toMatch(/could not be read/);
  expect(session.questions).toEqual([]);
});

test("a book's first group is Apple's kind, with a note where the book uses categories alone", async () => {
  const create = (address_book: string) => call('create_group', { address_book, name: 'New' });
  await add(vcard(ADA, 'CATEGORIES:Chess'));
  expect(await create('home')).toMatchObject({ notes: [expect.stringMatching(/categories/)] });
  expect(await create('away')).toEqual({ group: expect.objectContaining({ convention: 'apple' }) });
});

test("a book that takes only 4.0 gets a first group of the RFC's kind", async () => {
  const book = bookOf('home');
  const { server, session } = await openAccount([book]);
  server.intercept((_request, { answer }) => {
    const real = answer();
    return { ...real, body: Buffer.from(String(real.body).replaceAll('version="3.0"', 'version="4.0"')) };
  });
  expect((await session.call('create_group', { name: 'New' })).group.convention).toBe('rfc');
  expect(textsOf(book)).toEqual([expect.stringMatching(/VERSION:4\.0.*\nKIND:group/s)]);
});
