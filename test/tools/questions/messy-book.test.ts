// Everyday questions about a messy book of 1,200 people: each is one call, right, and a few kilobytes.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { messyBook, type MessyContact } from '../../messy-book/book.ts';
import { type MemoryServer, startMemoryServer } from '../../servers/memory.ts';
import { bookOf } from '../../support/account.ts';
import { connect, type Session } from '../../support/client.ts';
import { readFrame } from '../../support/frame.ts';
import { loginOf } from '../../support/program.ts';
import { countsOf, selections, uidsOf } from './answers.ts';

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
