import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readConnection } from '../../../src/config/connection.ts';
import { Http } from '../../../src/dav/http/client.ts';
import { reply } from '../../../src/demo/server/replies.ts';
import type { Handler } from '../../servers/memory.ts';
import { openServer } from '../../support/account.ts';
import { loginOf } from '../../support/program.ts';

async function clientOf(handler: Handler) {
  const server = await openServer([]);
  server.intercept(handler);
  const http = new Http(readConnection(loginOf(server)));
  const get = (path = '/') => http.read({ method: 'GET', path }, async ({ status }) => status);
  return { server, http, get };
}

test('a path that names another origin is stopped before it is signed or sent', async () => {
  const { server, http, get } = await clientOf(() => reply(204));
  const other = await openServer([]);
  const { host } = new URL(other.origin);
  for (const path of [`http://${host}/a.vcf`, `//${host}/a.vcf`, `/\\${host}/a.vcf`, `/\t/${host}/a.vcf`]) {
    await expect(get(path)).rejects.toMatchObject({ code: 'other_origin' });
    await expect(http.write({ method: 'DELETE', path })).rejects.toMatchObject({ code: 'other_origin' });
  }
  expect([server.requests, other.requests]).toEqual([[], []]);
});

test.for([
  ['a redirect', reply(301)],
  ['a 404', reply(404)],
  ['a web page', reply(200, { 'content-type': 'text/html' })],
] as const)('after %s, which anybody gets, parallel requests send one wrong password', async ([, open]) => {
  const { server, get } = await clientOf(({ path }) => (path === '/open' ? open : sleep(50, reply(401))));
  await get('/open');
  const outcomes = await Promise.allSettled(Array.from({ length: 20 }, () => get()));
  expect(outcomes).toMatchObject(Array(20).fill({ reason: { code: 'sign_in' } }));
  expect(server.requests).toHaveLength(2);
});

test('a 403 leads to a pause only if no sign-in has worked', async () => {
  const forbidding: Handler = ({ path }) => reply(path === '/closed' ? 403 : 207);
  const [refused, signedIn] = [await clientOf(forbidding), await clientOf(forbidding)];
  for (const { get } of [refused, signedIn]) expect(await get('/closed')).toBe(403);
  await signedIn.get();
  for (const { http } of [refused, signedIn]) http.pauseIfForbidden();

  await expect(refused.get()).rejects.toThrow(/\(403\).*app password.*no request is sent/);
  expect(refused.server.requests).toHaveLength(1);
  expect(await signedIn.get()).toBe(207);
});

test('a write is not sent while a long Retry-After holds', async () => {
  const { server, http, get } = await clientOf(() => reply(429, { 'retry-after': '60' }));
  await expect(get()).rejects.toMatchObject({ code: 'busy' });
  await expect(http.write({ method: 'PUT', path: '/a.vcf' })).rejects.toMatchObject({ code: 'busy' });
  expect(server.requests).toHaveLength(1);
});
