/** @module-tag slow */
import { expect, onTestFinished, test } from 'vitest';
import { appleGroup } from '../../contract/cards.ts';
import { namesOf } from '../../contract/rig.ts';
import { bookOf, openAccount, openSession, vcard } from '../../support/account.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { loginOf } from '../../support/program.ts';

test('a part of the books gives rows, but no count, no duplicates and no word of absence', async () => {
  const ada = vcard('Ada Okafor', 'ORG:Acme', 'CATEGORIES:Chess', 'BDAY:in spring');
  const { server, session: first } = await openAccount([
    bookOf('quick', { ada, again: ada.replace('UID:', 'UID:2') }),
    bookOf('slow', {
      ben: vcard('Ben Lind', 'ORG:Acme'),
      choir: appleGroup('Choir', 'Ben Lind', 'Long Gone'),
    }),
  ]);
  const [choir] = (await first.call('list_groups')).groups;
  const clock = await startClock();
  const session = await openSession({ ...loginOf(server), ...clock.variables });
  await session.call('list_contacts', { address_books: ['quick'] });

  let release = () => {};
  const released = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  onTestFinished(release);
  let isHeld = false;
  server.intercept(({ method, path }) =>
    method === 'REPORT' && path.includes('/slow/') ? ((isHeld = true), released) : undefined,
  );
  const calls = [
    ['list_contacts', { organization: 'Acme' }],
    ['list_contacts', { count_by: 'organization' }],
    ['list_contacts', { duplicates: true }],
    ['list_contacts', { group: 'Choir' }],
    ['list_contacts', { month: 4, modified_since: '2020-01-01' }],
    ['list_groups', {}],
    ['get_group', { id: choir.id }],
  ] as const;
  const asked = Promise.all(calls.map(([tool, args]) => session.call(tool, args)));
  await eventually(() => isHeld).toBe(true);
  await session.call('list_contacts', { address_books: ['quick'] });
  await clock.skip(21);

  const early = await asked;
  const bare = {
    loading: true,
    next_cursor: expect.any(String),
    notes: [expect.stringContaining('still loading')],
  };
  expect(early).toEqual([
    { ...bare, count: 2, contacts: expect.any(Array) },
    ...Array.from({ length: 5 }, () => ({ ...bare, count: 0 })),
    { ...bare, count: 0, group: choir },
  ]);

  release();
  const [atAcme, counted, duplicates, inChoir, dated, groups, group] = await Promise.all(
    calls.map(([tool, args], index) => session.call(tool, { ...args, cursor: early[index].next_cursor })),
  );
  expect(namesOf(atAcme.contacts)).toEqual(['Ben Lind']);
  expect(counted.counts).toEqual([{ name: 'Acme', count: 3 }]);
  expect([duplicates.total, inChoir.total, dated.undated]).toEqual([2, 1, 0]);
  expect(groups).toMatchObject({ groups: [choir], categories: [{ name: 'Chess', count: 2 }] });
  expect(group).toMatchObject({ members: [{ name: 'Ben Lind' }], unresolved: 1 });
});
