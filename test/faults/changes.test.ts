import { expect, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { startLink } from '../servers/link.ts';
import { vcard } from '../support/account.ts';
import { connect } from '../support/client.ts';
import { loginOf } from '../support/program.ts';
import { bookWith, crowd, kindOf, on, open } from './rig.ts';

test('the pages of list_changes share one report, and what changes meanwhile comes next round', async (context) => {
  const { session, book, sentBy } = await open(context, { books: [bookWith(crowd(50))] });
  const pages = [await session.call('list_changes', { limit: 20 })];
  book.put('new.vcf', vcard('Zoe Quinn'));
  book.delete('0.vcf');
  const sent = await sentBy(async () => {
    for (let cursor; (cursor = pages.at(-1).next_cursor);)
      pages.push(await session.call('list_changes', { limit: 20, cursor }));
  });
  expect(sent.map(kindOf)).not.toContain('sync');
  expect(new Set(pages.flatMap(({ changed }) => changed)).size).toBe(50);
  const next = await session.call('list_changes', { sync_token: pages.at(-1).sync_token });
  expect([next.changed, next.removed]).toEqual([[await session.idOf('Zoe')], [expect.any(String)]]);
});

test('a cursor of list_changes works in another process', async (context) => {
  const { server, session } = await open(context, { books: [bookWith(crowd(30))] });
  const first = await session.call('list_changes', { limit: 20 });
  const other = await connect(loginOf(server));
  context.onTestFinished(() => other.close());
  const second = await other.call('list_changes', { cursor: first.next_cursor });
  expect(new Set([...first.changed, ...second.changed]).size).toBe(30);
});

test('a server that insists on Depth 0 for a sync gets it', async (context) => {
  const strict = on('sync', ({ headers }) => (headers.depth === '0' ? undefined : reply(400)));
  const { session, book } = await open(context, { handlers: [strict] });
  const { sync_token } = await session.call('list_changes');
  book.delete('0.vcf');
  expect((await session.call('list_changes', { sync_token })).removed).toHaveLength(1);
});

test('get_server_info probes six books side by side', async (context) => {
  const books = ['a', 'b', 'c', 'd', 'e', 'f'].map((segment) => bookWith(undefined, segment));
  const { server } = await open(context, { books });
  const link = await startLink(server.url);
  context.onTestFinished(() => link.stop());
  const session = await connect(loginOf({ ...server, url: link.url }));
  context.onTestFinished(() => session.close());
  const { result, trips, log } = await link.count(() => session.call('get_server_info'));
  expect(result.address_books).toMatchObject(Array(6).fill({ text_filter: true, reports: { length: 3 } }));
  expect(trips, JSON.stringify(log)).toBeLessThanOrEqual(6);
});
