import { describe, expect, test } from 'vitest';
import { uidOf, vcard } from '../../support/account.ts';
import { YES } from '../../support/client.ts';
import { groupCard, overlapping, TOKENS, useOpenWith } from './rig.ts';

const openWith = useOpenWith();
const SINGERS = Array.from({ length: 8 }, (_, index) => `Singer ${index}`);
const CARDS = {
  ...Object.fromEntries(SINGERS.map((name, index) => [`singer${index}`, vcard(name)])),
  ada: vcard('Ada Byron', 'TITLE:Countess', 'EMAIL;TYPE=PREF:ada@example.org', 'CATEGORIES:Maths'),
  choir: groupCard('Choir', 'Ada Byron'),
};
const OURS = /^Conflict: an earlier change through.*Nothing was written/;
const email = (value: string, preferred?: true) => ({ add: { emails: [{ value, preferred }] } });

test.each([
  ['dialog', {}, {}],
  ['command', {}, { CARDDAV_CONFIRM_COMMAND: 'exit 0' }],
  ['token', {}, TOKENS],
])('eight parallel additions to one group all succeed, approved by %s', async (way, options, variables) => {
  const { session, idOf, textOf, writes, withToken } = await openWith(CARDS, options, variables);
  let calls = SINGERS.map((_, index) => ({ id: idOf('choir'), add_members: [idOf(`singer${index}`)] }));
  if (way === 'token')
    calls = await Promise.all(
      calls.map(async (args) => ({ ...args, ...(await withToken('update_group', args)) })),
    );
  const results = await Promise.all(calls.map((args) => session.call('update_group', args)));

  expect(results.map(({ added, removed }) => [added, removed])).toEqual(SINGERS.map(() => [1, 0]));
  for (const name of [...SINGERS, 'Ada Byron']) expect(textOf('choir')).toContain(uidOf(name));
  expect([session.questions.length, writes()]).toEqual([way === 'dialog' ? 8 : 0, 8]);
});

describe('an update that was approved before another of ours was written', () => {
  test.each([
    ['other fields', { title: 'Analyst' }, { role: 'Lead' }, /TITLE:Analyst.*ROLE:Lead/s],
    ['two entries', email('a@example.net'), email('b@example.net'), /a@example.net.*b@example.net/s],
    ['two categories', { add: { categories: ['A'] } }, { add: { categories: ['B'] } }, /Maths,A,B/],
    ['two additions to the note', { append_note: 'One' }, { append_note: 'Two' }, /NOTE:One.*Two/],
    ['two parts of the name', { family_name: 'King' }, { given_name: 'Ida' }, /FN:Ida King/],
    ['after a renaming', { family_name: 'King' }, { expected_name: 'Ada Byron', role: 'Lead' }, /ROLE:Lead/],
    ['the same change', { title: 'Analyst' }, { title: 'Analyst' }, /TITLE:Analyst/],
  ])('goes ahead without a second question: %s', async (_, first, second, expected) => {
    const { session, idOf, textOf } = await openWith(CARDS);
    const calls = [first, second].map((edit) => ['update_contact', { id: idOf('ada'), ...edit }] as const);
    const results = await overlapping(session, calls);
    expect(results.filter(({ isError }) => isError)).toEqual([]);
    expect(textOf('ada')).toMatch(expected);
    expect(session.questions).toHaveLength(2);
  });

  test.each([
    ['the same field', { title: 'Analyst' }, { title: 'Poet' }],
    ['a field that was empty', { role: 'Lead' }, { role: 'Guest' }],
    ['a field that was cleared', { clear: ['title'] }, { title: 'Poet' }],
    ['a field that needed no change before', { title: 'Analyst' }, { title: 'Countess', role: 'Lead' }],
    ['a note that was added to', { append_note: 'One' }, { note: 'Two' }],
    ['a list that has grown', email('a@example.net'), { clear: ['emails'] }],
    ['the preferred entry', email('a@example.net', true), email('b@example.net', true)],
    ['a display name that was set', { formatted_name: 'Ada the Great' }, { given_name: 'Ida' }],
    [
      'an entry that is gone',
      { clear: ['emails'] },
      { remove: { emails: ['ada@example.org'] }, role: 'Lead' },
    ],
  ])('is a conflict where it would overwrite the other: %s', async (_, first, second) => {
    const { session, idOf, writes } = await openWith(CARDS);
    const calls = [first, second].map((edit) => ['update_contact', { id: idOf('ada'), ...edit }] as const);
    const [, late] = await overlapping(session, calls);
    expect(late?.text).toMatch(OURS);
    expect(writes()).toBe(1);
  });

  test('does not drop a member that the other added', async () => {
    const { session, idOf, textOf } = await openWith(CARDS);
    const [, late] = await overlapping(session, [
      ['update_group', { id: idOf('choir'), add_members: [idOf('singer0')] }],
      ['update_group', { id: idOf('choir'), set_members: [idOf('singer1')] }],
    ]);
    expect(late?.text).toMatch(OURS);
    expect(textOf('choir')).toContain(uidOf('Singer 0'));
  });

  test('reports what it did to the new card, and its token undoes just that', async () => {
    const { session, idOf, textOf, withToken } = await openWith(CARDS, {}, TOKENS);
    const id = idOf('ada');
    const late = await withToken('update_contact', { id, append_note: 'Two' });
    await session.call('update_contact', await withToken('update_contact', { id, append_note: 'One' }));
    const { previous, undo_token } = await session.call('update_contact', late);
    expect(previous).toEqual({ note: 'One' });
    await session.call('update_contact', await withToken('update_contact', { id, undo: undo_token }));
    expect(textOf('ada')).toContain('NOTE:One\r\n');
  });

  test.each(['before', 'after'])('is a conflict when another client wrote %s ours', async (when) => {
    const { book, session, idOf, textOf, withToken } = await openWith(CARDS, {}, TOKENS);
    const id = idOf('ada');
    const foreignWrite = () => book.put('ada', textOf('ada').replace('Maths', 'Poetry'));
    const late = await withToken('update_contact', { id, role: 'Lead' });
    if (when === 'before') foreignWrite();
    await session.call('update_contact', await withToken('update_contact', { id, title: 'Analyst' }));
    if (when === 'after') foreignWrite();
    expect(await session.fail('update_contact', late)).toMatch(/^Conflict: another client/);
    expect(textOf('ada')).not.toContain('ROLE');
  });
});

test.each([
  ['delete_contact', {}],
  ['move_contact', { destination: 'work' }],
])('any change before %s is a conflict', async (tool, args) => {
  const { session, idOf, writes } = await openWith(CARDS);
  const [, late] = await overlapping(session, [
    ['update_contact', { id: idOf('ada'), title: 'Analyst' }],
    [tool, { id: idOf('ada'), expected_name: 'Ada Byron', ...args }],
  ]);
  expect(late?.text).toMatch(OURS);
  expect(writes()).toBe(1);
});

test('prune_missing keeps a member whose card arrives while the person is asked', async () => {
  const { book, session, idOf, writes } = await openWith({ choir: groupCard('Choir', 'Late Comer') });
  session.answerWith(() => (book.put('late', vcard('Late Comer')), YES));
  expect(await session.fail('update_group', { id: idOf('choir'), prune_missing: true })).toMatch(
    /now has a card/,
  );
  expect(writes()).toBe(0);
});

describe('a deletion that was said to leave another card with all that it has', () => {
  const twins = Object.fromEntries(
    ['Ann', 'Ben', 'Cy'].map((name) => [
      name,
      vcard('Ann Roe', 'TEL:07700 900123').replace('UID:', `UID:${name}`),
    ]),
  );
  const GONE = /^Conflict: another card was to hold.*Nothing was written/;

  test('is refused for the last of several duplicates, which is then asked about truly', async () => {
    const { session, idOf, writes } = await openWith(twins);
    const argsOf = (name: string) => ({ id: idOf(name), expected_name: 'Ann Roe' });
    const calls = Object.keys(twins).map((name) => ['delete_contact', argsOf(name)] as const);
    const results = await overlapping(session, calls);
    expect(results.map(({ text }) => GONE.test(text))).toEqual([false, false, true]);
    expect(writes()).toBe(2);

    await session.call('delete_contact', argsOf('Cy'));
    expect(session.questions.at(-1)).toContain('No other card holds');
  });

  test('is refused when another client takes the number off the others meanwhile', async () => {
    const { book, session, idOf, writes } = await openWith(twins);
    session.answerWith(() => {
      book.delete('Ben');
      book.put('Cy', vcard('Ann Roe'));
      return YES;
    });
    expect(await session.fail('delete_contact', { id: idOf('Ann'), expected_name: 'Ann Roe' })).toMatch(GONE);
    expect(writes()).toBe(0);
  });
});
