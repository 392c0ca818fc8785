import dns from 'node:dns';
import { Socket } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { connectToHost } from '../../../src/dav/http/connect.ts';

/** What each address does, and after how long. One that is not named never answers. */
const network = new Map<string, [afterMs: number, errorCode?: string]>();
const dialled = new Map<string, Socket>();

vi.mock('node:net', async (original) => ({
  ...(await original<object>()),
  connect({ host }: { host: string }) {
    const socket = new Socket();
    const [afterMs, code] = network.get(host) ?? [];
    const answer = () =>
      code ? socket.destroy(Object.assign(new Error(), { code })) : socket.emit('connect');
    if (afterMs !== undefined) setTimeout(answer, afterMs);
    dialled.set(host, socket);
    return socket;
  },
}));

function connectTo(...addresses: string[]) {
  const found = addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
  vi.spyOn(dns, 'lookup').mockImplementation((...args: unknown[]) => {
    const callback = args.at(-1);
    if (typeof callback === 'function') callback(null, found);
  });
  return connectToHost(new URL('https://contacts.test'));
}

afterEach(() => {
  network.clear();
  dialled.clear();
});

test('a slow address is waited for when the other family does not work', async () => {
  network.set('127.0.0.1', [600]).set('::1', [0, 'ENETUNREACH']);
  expect(await connectTo('127.0.0.1', '::1')).toBe(dialled.get('127.0.0.1'));
});

test('the other family is tried next while the first is silent, and the loser is closed', async () => {
  network.set('127.0.0.1', [0]);
  expect(await connectTo('::1', '::2', '127.0.0.1')).toBe(dialled.get('127.0.0.1'));
  expect([...dialled].map(([host, { destroyed }]) => [host, destroyed])).toEqual([
    ['::1', true],
    ['127.0.0.1', false],
  ]);
});

test.for([
  ['ETIMEDOUT', /cannot be reached: nothing answers/],
  ['ECONNREFUSED', /cannot be reached: it refused/],
] as const)('with no address working (%s), the server is called unreachable', async ([code, message]) => {
  network.set('::1', [0, 'ENETUNREACH']).set('127.0.0.1', [0, code]);
  await expect(connectTo('::1', '127.0.0.1')).rejects.toThrow(message);
});
