import { expect, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { open, PEOPLE } from './rig.ts';

const LOCKED_OUT = Buffer.from(
  '<d:error xmlns:d="DAV:" xmlns:s="http://sabredav.org/ns"><s:exception>OCA\\DAV\\Connector\\Sabre\\Exception\\TooManyRequests</s:exception></d:error>',
);

test.concurrent("Nextcloud's lock-out is called that, and costs one request", async (context) => {
  const { server, session } = await open(context, { handlers: [() => reply(429, {}, LOCKED_OUT)] });
  for (const tool of ['list_contacts', 'list_address_books'])
    expect(await session.fail(tool)).toMatch(/locked out.*failed sign-ins \(429\).*app password/);
  expect(server.requests).toHaveLength(1);
});

test.concurrent('a bare 429 before any sign-in is named as a possible lock-out', async (context) => {
  const { session, names, heal } = await open(context, { handlers: [() => reply(429)] });
  expect(await session.fail('list_contacts')).toMatch(/limits requests \(429\).*locked out.*password/);
  heal();
  expect(await names()).toEqual(PEOPLE);
});

test.concurrent('a closed well-known path pauses nothing', async (context) => {
  const { names } = await open(context, {
    path: '/',
    handlers: [({ path }) => (path.startsWith('/.well-known') ? reply(403) : undefined)],
  });
  expect(await names()).toEqual(PEOPLE);
});

test.concurrent("a rejected password with a $ names the bundle's loader", async (context) => {
  const variables = { CARDDAV_PASSWORD: 'pa$word', CARDDAV_BUNDLE: 'true' };
  const { session } = await open(context, { variables });
  expect(await session.fail('list_contacts')).toContain("the bundle's loader turns $$ in a password into $");
});
