/** @module-tag slow */
import { expect, it } from 'vitest';
import { type DavReply, reply } from '../../../src/demo/server/replies.ts';
import { bookOf, openServer, openSession, vcard } from '../../support/account.ts';
import { loginOf, runProgram, type Variables } from '../../support/program.ts';

const HTML = reply(200, { 'content-type': 'text/html' }, '<!DOCTYPE html><html>Log in</html>');

/** The error and doctor both give `working`, nothing is in reach meanwhile, and `working` does work. */
async function expectDirections(login: Variables, pasted: string, working: string) {
  const session = await openSession({ ...login, CARDDAV_URL: pasted });
  const directions = `Set CARDDAV_URL to ${working} instead`;
  expect(await session.fail('list_address_books')).toContain(directions);
  expect(await session.fail('search_contacts', { query: 'ada' })).not.toMatch(/Ada|password/);
  for (const url of [pasted, `${pasted}#!/addressbooks`]) {
    const doctor = await runProgram(['doctor'], { ...login, CARDDAV_URL: url });
    expect(doctor).toMatchObject({ status: 1, stdout: expect.stringContaining(directions) });
  }
  expect((await runProgram(['doctor'], { ...login, CARDDAV_URL: working })).status).toBe(0);
}

/** A server with DAV under `root` and its own `/dav/`, which answers every other path with `page`. */
async function serverWith(root: string, page: (path: string) => DavReply) {
  const server = await openServer([bookOf('personal', { a: vcard('Ada Lovelace') })]);
  server.intercept((request, { answer }) => {
    if (request.path === root) return answer({ ...request, path: '/dav/' });
    return request.path.startsWith('/dav/') ? undefined : page(request.path);
  });
  return server;
}

const toLogin = (path: string) => (path === '/login' ? reply(405) : reply(303, { location: '/login' }));

it.each<[string, string, (path: string) => DavReply]>([
  ['/index.php/apps/contacts/All%20contacts', '/remote.php/dav/', () => reply(405)],
  ['/apps/contacts/', '/remote.php/dav/', toLogin],
  [
    '/cloud/index.php/apps/files/',
    '/cloud/remote.php/dav/',
    () => reply(302, { location: 'https://sso.example.org/' }),
  ],
  ['/admin/', '/dav.php/', () => HTML],
  ['/baikal/html/admin/index.php', '/baikal/html/dav.php/', () => HTML],
  ['/radicale/.web/', '/radicale/', () => reply(403)],
  ['/webmail/contacts', '/dav/', () => HTML],
])('names the address that works in place of %s', async (pasted, root, page) => {
  const server = await serverWith(root, page);
  await expectDirections(loginOf(server), server.origin + pasted, server.origin + root);
});

it("offers no wider address for a mistyped book's URL", async () => {
  const server = await serverWith('/dav/', () => reply(404));
  const { stdout } = await runProgram(['doctor'], {
    ...loginOf(server),
    CARDDAV_URL: `${server.url}books/demo/presonal/`,
  });
  expect(stdout).toMatch(/✗ Discovery +No CardDAV service/);
  expect(stdout).not.toContain(server.origin);
});

it('stops at the first rejection of the password, and names that', async () => {
  const server = await serverWith('/dav/', (path) => (path.startsWith('/admin/') ? HTML : reply(401)));
  const { stdout } = await runProgram(['doctor'], {
    ...loginOf(server),
    CARDDAV_URL: `${server.origin}/admin/`,
  });
  expect(stdout).toMatch(/✗ Sign-in/);
  expect(server.requests.filter(({ path }) => !path.startsWith('/admin/'))).toHaveLength(1);
});
