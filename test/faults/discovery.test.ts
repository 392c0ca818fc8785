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

test('a 403 at the configured URL may be a rejected password, so it is sent only once more', async () => {
  const { server, session } = await openAt('/dav/', () => reply(403));
  expect(await session.fail('list_contacts')).toMatch(/403.*path.*password/);
  await session.fail('list_contacts');
  expect(server.requests.map(({ path }) => path)).toEqual(['/dav/', '/.well-known/carddav']);
});

test.each([
  ['an entry beside the books', '/dav/books/demo/hoem/', /no address book/],
  ['a folder inside a book', '/dav/books/demo/home/sub/', /Set CARDDAV_URL to \S+\/demo\/home\/ instead/],
])('%s reaches nothing, on a server that names the account at every address', async (_, path, error) => {
  const { session } = await openAt(path, (request, { answer }) =>
    request.path.startsWith(path) ? answer({ ...request, path: '/dav/' }) : undefined,
  );
  expect(await session.fail('list_address_books')).toMatch(error);
});

test("a card that is shared without its book does not open the user's own account", async () => {
  const card = '/dav/books/other/shared/a.vcf';
  const { session } = await openAt(card, (request, { answer }) => {
    if (request.path === card) return answer({ ...request, path: '/dav/books/demo/home/a' });
    return request.path.startsWith('/dav/books/other/') ? reply(403) : undefined;
  });
  expect(await session.fail('list_address_books')).toContain('CARDDAV_URL');
});

test('a sync token answered with 410 is refused with advice', async () => {
  const { server, session } = await openAt('/dav/books/demo/home/', () => undefined);
  const { sync_token } = await session.call('list_changes');
  server.intercept(({ method }) => (method === 'REPORT' ? reply(410) : undefined));
  expect(await session.fail('list_changes', { sync_token })).toContain('Call again without it');
});
