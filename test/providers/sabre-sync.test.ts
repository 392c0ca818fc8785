// sabre/dav 4 accepts every sync token. Simulated from its source.
import { expect, test, type TestContext } from 'vitest';
import type { MemoryBook } from '../../src/demo/server/store.ts';
import { encodeToken } from '../../src/text/opaque-token.ts';
import { bookWith, crowd, edited, PEOPLE } from '../faults/rig.ts';
import { type Product, pruneChanges } from '../imitations/sabre.ts';
import { startMemoryServer } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';
import { connect } from '../support/client.ts';
import { loginOf } from '../support/program.ts';

const ADVICE = /no longer knows all changes.*Call again without it/;

async function openSabre({ onTestFinished }: TestContext, book: MemoryBook, imitate: Product = 'nextcloud') {
  const books = [book];
  const server = await startMemoryServer(books, { imitate });
  onTestFinished(() => server.stop());
  const session = await connect(loginOf(server));
  onTestFinished(() => session.close());
  const { sync_token } = await session.call('list_changes');
  return { server, books, session, sync_token };
}

test.concurrent('a good token gives the changes, round after round', async (context) => {
  const book = bookWith(crowd(20));
  const { session, sync_token } = await openSabre(context, book);
  for (const title of ['One', 'Two']) book.put('0.vcf', vcard('Ada', `TITLE:${title}`));
  book.put('new.vcf', vcard('Zoe Quinn'));
  book.delete('1.vcf');
  const first = await session.call('list_changes', { sync_token });
  expect([first.changed.length, first.removed.length, first.notes]).toEqual([2, 1, undefined]);
  const quiet = await session.call('list_changes', { sync_token: first.sync_token });
  expect(quiet.total).toBe(0);
  book.delete('new.vcf');
  expect(await session.call('list_changes', { sync_token: quiet.sync_token })).toMatchObject({ total: 1 });
});

test.concurrent.for([2, 10, 14])(
  'a token of a book of 10 cards is refused once that is made anew with %i',
  async (size, context) => {
    const { books, session, sync_token } = await openSabre(context, bookWith(crowd(10)));
    books[0] = bookWith(crowd(size));
    expect(await session.fail('list_changes', { sync_token })).toMatch(ADVICE);
    expect(await session.call('list_changes')).toMatchObject({ total: size });
  },
);

test.concurrent.for([0, 1])(
  'a token older than the pruned log is refused, with %i changes left in it',
  async (left, context) => {
    const book = bookWith(crowd(10));
    const { session, sync_token } = await openSabre(context, book);
    for (const name of ['0', '1', '2', '3', '4', '5']) book.put(`${name}.vcf`, vcard(`Edited ${name}`));
    pruneChanges(book);
    if (left) book.put('new.vcf', vcard('Zoe Quinn'));
    expect(await session.fail('list_changes', { sync_token })).toMatch(ADVICE);
  },
);

test.concurrent("a token without a checksum works, and is still judged by the server's count", async (context) => {
  const book = bookWith();
  const { session } = await openSabre(context, book);
  const [{ id }] = (await session.call('list_address_books')).address_books;
  const at = (count: number) => ({
    sync_token: encodeToken(`sync 1 ${id}`, `http://sabre.io/ns/sync/${count}`),
  });
  book.delete('0.vcf');
  expect((await session.call('list_changes', at(PEOPLE.length + 1))).removed).toHaveLength(1);
  expect(await session.fail('list_changes', at(99))).toMatch(ADVICE);
  pruneChanges(book);
  expect(await session.fail('list_changes', at(PEOPLE.length + 1))).toMatch(ADVICE);
});

test.concurrent('a token with a checksum from an earlier release stays valid', async (context) => {
  const book = bookWith();
  const { server, session } = await openSabre(context, book, 'baikal');
  server.intercept(edited((xml) => xml.replace(/[\da-f]{8}-(?=\d+(?:"|&quot;))/g, '')));
  book.delete('0.vcf');
  const sync_token =
    '45cade60gxJBAocPpJ-VQ9faDKenYjFfCPf9xFdeb8HmSfzJo6WxzDibovxGEzbXX0YmNXfuFoL1Ybv0NRtRzF5W7AxCZ2nZgTNICxtW9JUwowjTZUB-UP7RBcmel49fIM61obSghBbH8w8THW8HHTIXjSn63fEv';
  expect((await session.call('list_changes', { sync_token })).removed).toHaveLength(1);
});
