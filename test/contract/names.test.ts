import { beforeAll, expect, test } from 'vitest';
import { messyBook } from '../messy-book/book.ts';
import { startMemoryServer } from '../servers/memory.ts';
import { bookOf } from '../support/account.ts';
import { connect, type Session } from '../support/client.ts';
import { loginOf } from '../support/program.ts';
import { uidsOf } from '../tools/questions/answers.ts';
import { duplicateShares, isCardOf, type Row, spokenNames } from '../tools/questions/people.ts';
import { onEachServer } from './rig.ts';

const book = messyBook({ people: 50, copies: 0.3, lookAlikes: 0.3 });
const lookUps = spokenNames(book).slice(0, 45);
const queries = [
  ...lookUps.map(({ query }) => query),
  `Dr. ${book.contacts[0]?.name}`,
  'Quentin Nobody',
  'choir',
];

async function answersOf(session: Session) {
  const args = { address_books: ['home'], show: ['uid'], limit: 500 };
  const search = await session.call('search_contacts', { ...args, queries });
  const duplicates = await session.call('list_contacts', { ...args, duplicates: true });
  return { search, duplicates };
}

/** Without ids, which differ from server to server and settle the order of equals. */
function comparable(rows: readonly (Row & { id: string })[]) {
  const setOf = (row: Row) => uidsOf(rows.filter(({ duplicate_set }) => duplicate_set === row.duplicate_set));
  return rows
    .map((row) => {
      const duplicate_set = row.duplicate_set && setOf(row);
      return JSON.stringify({ ...row, id: undefined, uid: uidsOf([row]), duplicate_set });
    })
    .sort();
}

let expected: Awaited<ReturnType<typeof answersOf>>;

beforeAll(async () => {
  const server = await startMemoryServer([bookOf('home', book.cards)]);
  const session = await connect(loginOf(server), { ownProcess: true });
  expected = await answersOf(session);
  await session.close();
  await server.stop();
});

onEachServer('names and duplicates', (rig) => {
  let answers: typeof expected;
  beforeAll(async () => {
    await rig().fill(book.cards);
    answers = await answersOf(rig().session);
  });

  test('names as people say them find the same cards as on the in-memory server', () => {
    const { contacts, not_found, matching_groups } = answers.search;
    const missed = lookUps.filter(
      ({ contact }, index) =>
        !contacts.some((row: Row) => row.query_index === index && isCardOf(row, contact)),
    );
    expect(missed).toEqual([]);
    expect(comparable(contacts)).toEqual(comparable(expected.search.contacts));
    expect(not_found).toEqual(expected.search.not_found);
    expect(matching_groups).toHaveLength(1);
  });

  test('duplicates have the same sets, reasons and confidence', () => {
    const { contacts } = answers.duplicates;
    const { real, found } = duplicateShares(book, contacts);
    expect(real).toBeGreaterThanOrEqual(0.9);
    expect(found).toBeGreaterThanOrEqual(0.85);
    expect(comparable(contacts)).toEqual(comparable(expected.duplicates.contacts));
  });
});
