// Everyday questions about a messy book of 1,200 people: each is one call, right, and a few kilobytes.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { messyBook, type MessyContact } from '../../messy-book/book.ts';
import { type MemoryServer, startMemoryServer } from '../../servers/memory.ts';
import { bookOf } from '../../support/account.ts';
import { connect, type Session } from '../../support/client.ts';
import { readFrame } from '../../support/frame.ts';
import { loginOf } from '../../support/program.ts';
import { countsOf, selections, uidsOf } from './answers.ts';
import { duplicateShares, isCardOf, type Row, spokenNames } from './people.ts';

const book = messyBook();
let server: MemoryServer;
let session: Session;

beforeAll(async () => {
  server = await startMemoryServer([bookOf('home', book.cards)]);
  session = await connect(loginOf(server));
});
afterAll(async () => {
  await session.close();
  await server.stop();
});

/** The whole answer of one call, which must stay within this size. */
async function ask(args: Record<string, unknown>, maxKilobytes: number) {
  const { text } = await session.raw('list_contacts', args);
  const { data } = readFrame('list_contacts', text);
  expect(data.next_cursor).toBeUndefined();
  expect(data.count).toBeGreaterThan(0);
  expect(Buffer.byteLength(text), `for ${data.count} rows`).toBeLessThan(maxKilobytes * 1000);
  return data;
}

const those = (isAnswer: (contact: MessyContact) => unknown) => book.contacts.filter(isAnswer);

test.each(selections(book))('%j selects just the right people', async (args, isAnswer) => {
  const pages = await session.pages('list_contacts', { ...args, show: ['uid'], limit: 500 });
  expect(those(isAnswer)).not.toEqual([]);
  expect(uidsOf(pages.flatMap(({ contacts = [] }) => contacts))).toEqual(uidsOf(those(isAnswer)));
});

test('who lives in Berlin', async () => {
  const { total } = await ask({ place: 'Berlin', show: ['name'], limit: 500 }, 12);
  expect(total).toBe(those(({ address }) => address?.locality === 'Berlin').length);
});

test("the family's postal addresses", async () => {
  const { contacts } = await ask({ group: 'Großfamilie', show: ['addresses'] }, 10);
  const members = book.groups.find(({ name }) => name === 'Großfamilie')?.members ?? [];
  const streets = contacts.flatMap(
    ({ addresses }: { addresses?: { street: string }[] }) => addresses?.[0]?.street ?? [],
  );
  expect(streets.sort()).toEqual(members.flatMap(({ address }) => address?.street ?? []).sort());
});

test('who has no e-mail: under 10 KB for 60 people', async () => {
  const { text } = await session.raw('list_contacts', { missing: ['email'], show: ['name'], limit: 60 });
  expect(readFrame('list_contacts', text).data.count).toBe(60);
  expect(Buffer.byteLength(text)).toBeLessThan(10_000);
});

test('birthdays in November, by day: under 5 KB for 25 people', async () => {
  const { text } = await session.raw('list_contacts', { month: 11, show: ['name'], limit: 25 });
  expect(Buffer.byteLength(text)).toBeLessThan(5000);
  const { contacts, notes } = await ask({ month: 11, show: ['name'] }, 8);
  const days = those(({ birthday }) => birthday?.month === 11).map(({ birthday }) => birthday?.day ?? 0);
  expect(contacts.map(({ birthday }: MessyContact) => birthday?.day)).toEqual(days.sort((a, b) => a - b));
  const unreadable = those(({ birthdayText }) => birthdayText).length;
  expect(notes).toEqual([expect.stringMatching(`^${unreadable} dates could not be read`)]);
});

test('anniversaries in a month', async () => {
  const { contacts } = await ask({ month: 1, occasion: 'anniversary', show: ['name'] }, 2);
  for (const { anniversary } of contacts) expect(anniversary.month).toBe(1);
});

test('what changed lately, newest first', async () => {
  const times = book.contacts
    .flatMap(({ modified }) => modified ?? [])
    .sort()
    .reverse();
  const since = times[20]?.slice(0, 10) ?? '';
  const { contacts, undated } = await ask({ modified_since: `${since}T00:00Z`, show: ['name'] }, 5);
  expect(contacts.map(({ modified }: MessyContact) => modified)).toEqual(
    times.filter((time) => time >= since),
  );
  expect(undated).toBe(book.contacts.length - times.length);
});

test.each([
  ['organization', ({ organization }: MessyContact) => [organization]],
  ['locality', ({ address }: MessyContact) => [address?.locality]],
  ['category', ({ categories }: MessyContact) => categories],
])('how many by %s', async (count_by, valuesOf) => {
  const { counts, contacts } = await ask({ count_by }, 10);
  const expected = countsOf(book, valuesOf);
  expect(counts).toEqual(expected.map(({ count }) => ({ name: expect.any(String), count })));
  expect(counts).toEqual(expect.arrayContaining(expected));
  expect(contacts).toBeUndefined();
});

test('how many by country, however each card spells it', async () => {
  const { counts } = await ask({ count_by: 'country' }, 2);
  const expected = countsOf(book, ({ address }) => [address?.country && address.countryCode]);
  expect(counts).toEqual(expected.map(({ count }) => ({ name: expect.any(String), count })));
});

test('people are found by their short forms and Latin spellings', async () => {
  const lookUps = spokenNames(book);
  const missed: string[] = [];
  for (const { query, contact } of lookUps) {
    const { contacts = [] } = await session.call('search_contacts', { query, show: ['uid'] });
    if (!contacts.some((row: Row) => isCardOf(row, contact))) missed.push(query);
  }
  expect(lookUps.length).toBeGreaterThan(100);
  expect(missed).toEqual([]);
});

test('Bill finds every William, after the exact hits', async () => {
  const { contacts } = await session.call('search_contacts', { query: 'Bill', show: ['uid'], limit: 500 });
  const williams = those(({ given }) => given === 'William');
  expect(williams).not.toEqual([]);
  expect(uidsOf(contacts)).toEqual(expect.arrayContaining(uidsOf(williams)));
  const marks = contacts.map(({ approximate }: Row) => (approximate ? 'a' : 'e')).join('');
  expect(marks).toMatch(/^e*a+$/);
});

test('25 people are one call, titles and all', async () => {
  const people = those(({ name }) => those((other) => other.name === name).length === 1).slice(0, 25);
  const queries = [...people.map(({ name }) => `Dr. ${name}`), 'Quentin Nobody'];
  const { contacts, not_found } = await session.call('search_contacts', { queries, show: ['uid'] });
  const missed = people.filter(
    (contact, index) => !contacts.some((row: Row) => row.query_index === index && isCardOf(row, contact)),
  );
  expect([missed, not_found]).toEqual([[], [25]]);
});

test('who has allergies, however the note words it', async () => {
  const { contacts } = await session.call('search_contacts', { query: 'allerg', show: ['uid'], limit: 500 });
  expect(uidsOf(contacts)).toEqual(uidsOf(those(({ note = '' }) => /allerg/i.test(note))));
});

test("a search for a group's name gives its id", async () => {
  const { matching_groups } = await session.call('search_contacts', { query: 'my book club' });
  expect(matching_groups).toHaveLength(1);
  expect((await session.call('get_group', { id: matching_groups[0] })).group.name).toBe('Book Club');
});

test('90% of the high duplicates are real, 85% of the copies are high, and their sets come first', async () => {
  const pages = await session.pages('list_contacts', { duplicates: true, show: ['uid'], limit: 500 });
  const rows: Row[] = pages.flatMap(({ contacts }) => contacts);
  const { real, found } = duplicateShares(book, rows);
  expect(real).toBeGreaterThanOrEqual(0.9);
  expect(found).toBeGreaterThanOrEqual(0.85);
  const leaders = rows.filter((row, at) => row.duplicate_set !== rows[at - 1]?.duplicate_set);
  expect(leaders.map(({ confidence }) => confidence).join('')).toMatch(/^(high)+(low)+$/);
});
