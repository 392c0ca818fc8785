import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/demo/server/listen.ts';
import { requester } from './http.ts';
import { type LinkOptions, startLink } from './link.ts';

async function linkToServer(options?: LinkOptions) {
  const { origin, close } = await listen(({ path }, response) => {
    setTimeout(() => response.end('x'.repeat(50_000)), path === '/slow' ? 200 : 0);
  });
  const link = await startLink(origin, options);
  onTestFinished(() => link.stop().then(close));
  return link;
}

test('counts the longest chain of requests, however slow the client or the server', async () => {
  const link = await linkToServer();
  const client = `
    const get = (path) => fetch('${link.origin}' + path).then((reply) => reply.text());
    const first = get('/a');
    await new Promise((resolve) => setTimeout(resolve, 10));
    for (const until = Date.now() + 300; Date.now() < until; );
    await Promise.all([first.then(() => get('/b')), get('/slow').then(() => get('/c'))]);
    await get('/d');`;
  const counted = await link.count(() =>
    promisify(execFile)(process.execPath, ['--input-type=module', '--eval', client]),
  );
  expect(counted.log.map((trip) => trip.toSorted())).toEqual([
    ['GET /a', 'GET /slow'],
    ['GET /b', 'GET /c'],
    ['GET /d'],
  ]);
  expect(counted).toMatchObject({ trips: 3, requests: 5 });
  expect(counted.bytes).toBeGreaterThan(250_000);
});

test('delays each request, and a new connection as well', async () => {
  const link = await linkToServer({ roundTripMs: 50 });
  const get = () => requester(link.origin)('GET', '/');
  const started = performance.now();
  await Promise.all([get(), get()]);
  expect(performance.now() - started).toBeGreaterThan(95);
  expect(link.traffic()).toMatchObject({ requests: 2, connections: 2 });
});
