import { expect, onTestFinished, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { type Handler, startMemoryServer } from '../servers/memory.ts';
import { bookOf, vcard } from '../support/account.ts';
import { connect } from '../support/client.ts';
import { loginOf } from '../support/program.ts';

async function openAt(path: string, handler: Handler) {
  const server = await startMemoryServer([bookOf('home', { a: vcard('Ada Lovelace') }), bookOf('private')]);
  onTestFinished(() => server.stop());
  server.intercept(handler);
  const session = await connect({ ...loginOf(server), CARDDAV_URL: server.origin + path });
  onTestFinished(() => session.close());
  return { server, session };
}

test("a redirect from a book's URL to the root does not put the account in reach", async () => {
  const { session } = await openAt('/dav/books/demo/gone/', ({ path }) =>
    path.includes('/gone/') ? reply(302, { location: '/dav/' }) : undefined,
  );
  expect(await session.fail('list_address_books')).toContain('a folder above CARDDAV_URL');
});

test.each(['/dav/', '/dav/books/demo/home/'])(
  'a proxy that leaks its inner origin hides no card from %s',
  async (path) => {
    const { session } = await openAt(path, (_request, { answer }) => {
      const { body, ...rest } = answer();
      return { ...rest, body: Buffer.from(String(body).replaceAll('href>/', 'href>http://inner.invalid/')) };
    });
    expect(await session.call('list_contacts')).toMatchObject({ total: 1, unreadable: 0 });
  },
);

test('a 403 at the configured URL may be a rejected password, so no other path is tried', async () => {
  const { server, session } = await openAt('/dav/', () => reply(403));
  expect(await session.fail('list_contacts')).toMatch(/403.*password/);
  expect(server.requests).toHaveLength(1);
});

test('a sync token answered with 410 is refused with advice', async () => {
  const { server, session } = await openAt('/dav/books/demo/home/', () => undefined);
  const { sync_token } = await session.call('list_changes');
  server.intercept(({ method }) => (method === 'REPORT' ? reply(410) : undefined));
  expect(await session.fail('list_changes', { sync_token })).toContain('Call again without it');
});
