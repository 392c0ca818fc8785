import { expect, test } from 'vitest';
import { appleGroup } from '../../contract/cards.ts';
import { namesOf } from '../../contract/rig.ts';
import { bookOf, useSharedProcesses, vcard } from '../../support/account.ts';
import { todayIs } from './today.ts';

const openAccount = useSharedProcesses();
const CARDS = {
  ada: vcard(
    'Ada Okafor',
    'ORG:Acme\\, Inc.',
    'EMAIL:ada@example.org',
    'TEL;TYPE=HOME:030 5550100',
    'ADR:;;Am Markt 1;München;;80331;Deutschland',
    'ADR:;;2 Rue Haute;Lyon;;69001;France',
    'BDAY:29.12.1990',
    'X-ANNIVERSARY:2015-12-27',
    'REV:20251220T233000Z',
  ),
  ben: vcard(
    'Ben Lind',
    'ORG:ACME Inc',
    'TEL;TYPE=CELL:0151 5550101',
    'ADR:;;Münchener Straße 2;Muenchen;;80333;DE',
    'BDAY:in spring',
    'CATEGORIES:Family',
    'REV:2025-12-22',
  ),
  cy: vcard('Cy Old', 'BDAY:19311229', 'DEATHDATE:20190210', 'ADR:;;3 Lyon Road\\, München;;;;', 'REV:soon'),
  choir: appleGroup('Choir', 'Ada Okafor', 'Cy Old'),
  family: appleGroup('Family', 'Cy Old'),
};

async function open(variables = {}) {
  const { session } = await openAccount([bookOf('home', CARDS)], variables, {
    nodeArgs: todayIs('2025-12-26T12:00:00Z'),
  });
  const list = (args: object) => session.call('list_contacts', { show: ['name'], ...args });
  const groupId = async (name: string) =>
    (await session.call('list_groups')).groups.find((group: { name: string }) => group.name === name).id;
  return { session, list, groupId, names: async (args: object) => namesOf((await list(args)).contacts) };
}

const row = (name: string, fields = {}) => ({ id: expect.any(String), name, partial: true, ...fields });

test('a date written day first is read, the dead have no age, and what is no date is counted', async () => {
  const { contacts, notes } = await (await open()).list({ birthday_within_days: 7 });
  expect(contacts).toEqual([
    row('Ada Okafor', { birthday: { year: 1990, month: 12, day: 29 }, days_until: 3, turns: 35 }),
    row('Cy Old', { birthday: { year: 1931, month: 12, day: 29 }, days_until: 3, deceased: true }),
  ]);
  expect(notes).toEqual([expect.stringMatching(/^1 date could not be read/)]);
});

test('any occasion gives one row with both dates, counted to the sooner', async () => {
  const { contacts } = await (
    await open()
  ).list({ birthday_within_days: 7, occasion: 'any', group: 'choir' });
  expect(namesOf(contacts)).toEqual(['Ada Okafor', 'Cy Old']);
  expect(contacts[0]).toMatchObject({
    birthday: { day: 29 },
    anniversary: { day: 27 },
    days_until: 1,
    turns: 10,
  });
});

test('modified_since starts at local midnight, and counts the cards that do not say', async () => {
  const utc = await open({ TZ: 'UTC' });
  expect(await utc.list({ modified_since: '2025-12-21' })).toMatchObject({ total: 1, undated: 1 });
  const berlin = await open({ TZ: 'Europe/Berlin' });
  expect((await berlin.list({ modified_since: '2025-12-21' })).contacts).toEqual([
    row('Ben Lind', { modified: '2025-12-22' }),
    row('Ada Okafor', { modified: '2025-12-20T23:30:00Z' }),
  ]);
  for (const modified_since of ['last week', '2025-02-30', '01/02/2025', '2025-12']) {
    expect(await utc.session.fail('list_contacts', { modified_since })).toContain(
      'YYYY-MM-DD. Today is 2025-12-26.',
    );
  }
});

test('a group is named by its id, or by a name that a card and a category may share', async () => {
  const { names, groupId } = await open();
  expect(await names({ group: 'FAMILY' })).toEqual(['Ben Lind', 'Cy Old']);
  expect(await names({ group: await groupId('Family') })).toEqual(['Cy Old']);
});

test('a category that is a group card points to it', async () => {
  const { list, groupId } = await open();
  const expected = { total: 0, matching_groups: [await groupId('Choir')] };
  expect(await list({ category: 'choir' })).toMatchObject(expected);
  expect(await list({ group: 'the choir members' })).toMatchObject(expected);
});

test('a place is never a street, and addresses in one piece are counted', async () => {
  const { contacts, notes } = await (await open()).list({ place: 'lyon' });
  expect(namesOf(contacts)).toEqual(['Ada Okafor']);
  expect(notes).toEqual([expect.stringMatching(/^Not placed: 1 contact /)]);
});

test('a country counts the addresses that name none', async () => {
  const { total, notes } = await (await open()).list({ place: 'Germany' });
  expect([total, notes]).toEqual([2, [expect.stringContaining('1 contact whose address has no country')]]);
});

test('has and missing need every field, and can ask for a part of one', async () => {
  const { names } = await open();
  expect(await names({ has: ['phones', 'emails'] })).toEqual(['Ada Okafor']);
  expect(await names({ missing: ['phones', 'emails'] })).toEqual(['Cy Old']);
  expect(await names({ has: ['phone'], missing: ['mobile'] })).toEqual(['Ada Okafor']);
  expect(await names({ has: ['address'], missing: ['city'] })).toEqual(['Cy Old']);
});

test('counts join spellings, and under a place count only the addresses in it', async () => {
  const { list } = await open();
  expect(await list({ count_by: 'organization' })).toMatchObject({
    counts: [{ name: 'ACME Inc', count: 2 }],
    notes: ['Not counted: 1 contact with no organization.'],
  });
  expect((await list({ count_by: 'country' })).counts).toEqual([
    { name: 'DE', count: 2 },
    { name: 'France', count: 1 },
  ]);
  expect((await list({ count_by: 'locality', place: 'Germany' })).counts).toEqual([
    { name: 'Muenchen', count: 2 },
  ]);
});

test('an empty result says what to try next', async () => {
  const { list } = await open();
  for (const [args, advice] of [
    [{ group: 'Band' }, 'list_groups'],
    [{ category: 'Band' }, 'count_by: "category"'],
    [{ organization: 'Acm' }, 'count_by: "organization"'],
    [{ place: 'Ratisbon' }, 'local name'],
    [{ has: ['urls', 'note'] }, 'one at a time'],
    [{ month: 4 }, 'occasion: "any"'],
    [{ modified_since: '2026-01-01' }, 'earlier date'],
    [{ group: 'Family', place: 'France' }, 'leaving one out'],
    [{ duplicates: true }, 'No two cards'],
  ] as const) {
    const { total, notes } = await list(args);
    expect([total, notes.join()], JSON.stringify(args)).toEqual([0, expect.stringContaining(advice)]);
  }
});
