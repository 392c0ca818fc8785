// What a write does while the index of its book has not loaded.
import { expect, onTestFinished, test } from 'vitest';
import { openSession, uidOf, vcard } from '../../support/account.ts';
import { loginOf } from '../../support/program.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { groupCard, openWith } from './rig.ts';

const ADA = { expected_name: 'Ada Byron' };
const CARDS = {
  ada: vcard('Ada Byron', 'EMAIL:ada@example.org'),
  ben: vcard('Ben Okafor', 'EMAIL:ben@example.org'),
  choir: groupCard('Choir', 'Ada Byron', 'Ben Okafor'),
};

/** A new process, whose loading of `home` stands still. Its ids come from another. */
async function openLoading() {
  const first = await openWith(CARDS);
  const clock = await startClock();
  const session = await openSession({ ...loginOf(first.server), ...clock.variables });
  const account = { ...first, session };
  let release = () => {};
  const released = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  onTestFinished(release);
  let held = false;
  account.server.intercept(({ path, body }) =>
    path.includes('/home/') && body.includes('<card:prop name="EMAIL"')
      ? ((held = true), released)
      : undefined,
  );
  const passDeadline = async () => {
    await eventually(() => held).toBe(true);
    await clock.skip(21);
  };
  return { ...account, release, passDeadline };
}

test.each([
  ['create_contact', { address_book: 'work', emails: [{ value: 'ada@example.org' }] }, /possible_duplicates/],
  ['update_contact', { title: 'Analyst' }, /count of groups/],
  ['delete_contact', ADA, /still_in_groups/],
  ['move_contact', { ...ADA, destination: 'work' }, /still_in_groups/],
])('%s goes ahead at the deadline, without its hints', async (tool, args, hint) => {
  const { session, idOf, passDeadline } = await openLoading();
  const call = session.call(tool, { ...args, ...(tool !== 'create_contact' && { id: idOf('ada') }) });
  await passDeadline();
  const { loading, notes, possible_duplicates, still_in_groups } = await call;
  expect([loading, possible_duplicates, still_in_groups]).toEqual([true, undefined, undefined]);
  expect(notes).toContainEqual(expect.stringMatching(hint));
  expect(session.questions.join()).not.toMatch(/group|other card/);
});

test('part of a book decides no write', async () => {
  const { session, idOf, textOf, writes, release, passDeadline } = await openLoading();
  const home = { address_book: 'home' };
  const refusals = [
    session.fail('create_contact', { ...home, emails: [{ value: 'ben@example.org' }], only_if_new: true }),
    session.fail('create_contact', { ...home, raw_vcard: CARDS.ben }),
    session.fail('create_group', { ...home, name: 'Choir', only_if_new: true }),
  ];
  const pruned = session.call('update_group', { id: idOf('choir'), prune_missing: true });
  const narrowed = session.call('update_group', { id: idOf('choir'), set_members: [idOf('ben')] });
  await passDeadline();
  await session.call('list_address_books');
  expect([session.questions, writes()]).toEqual([[], 0]);

  release();
  for (const refusal of refusals) expect(await refusal).toMatch(/already/);
  expect([(await pruned).removed, (await narrowed).removed, writes()]).toEqual([0, 1, 1]);
  expect(textOf('choir')).not.toContain(uidOf('Ada Byron'));
});

test('set_members says how many members without a card it leaves', async () => {
  const { session, idOf } = await openWith({
    ann: vcard('Ann'),
    club: groupCard('Club', 'Ann', 'Long Gone'),
  });
  const args = { id: idOf('club'), set_members: [] };
  expect((await session.raw('update_group', args)).text).toContain('leaves 1 member without a card');
  expect((await session.raw('update_group', { ...args, prune_missing: true })).text).not.toContain('leaves');
});
