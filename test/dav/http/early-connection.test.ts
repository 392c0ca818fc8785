import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectToHost } from '../../../src/dav/http/connect.ts';
import { connectEarly } from '../../../src/dav/http/early-connection.ts';
import { reservePorts } from '../../servers/ports.ts';

async function listen(onConnection: (socket: Socket, index: number) => void = () => {}) {
  const { port, release } = await reservePorts();
  onTestFinished(release);
  const accepted: Socket[] = [];
  const server = createServer((socket) => onConnection(socket.resume(), accepted.push(socket) - 1));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of accepted) socket.destroy();
    server.close();
  });
  const url = new URL(`http://127.0.0.1:${port}`);
  /** Which of the accepted connections this is. */
  const indexOf = (socket: Socket) =>
    vi.waitFor(() => {
      const index = accepted.findIndex(({ remotePort }) => remotePort === socket.localPort);
      expect(index).toBeGreaterThanOrEqual(0);
      return index;
    }, 10_000);
  return { server, url, accepted, indexOf };
}

test('the early connection is handed out once', async () => {
  const { url, accepted, indexOf } = await listen();
  const connect = connectEarly(url);
  expect(await indexOf(await connect())).toBe(0);
  expect(await indexOf(await connect())).toBe(1);
  expect(accepted).toHaveLength(2);
});

test('one that nobody takes is closed with nothing sent, and is not handed out', async () => {
  const { url, accepted, indexOf } = await listen();
  const connect = connectEarly(url);
  await vi.waitFor(() => expect(accepted[0]?.readableEnded).toBe(true), 10_000);
  expect(accepted[0]?.bytesRead).toBe(0);
  expect(await indexOf(await connect())).toBe(1);
});

test.for(['end', 'resetAndDestroy'] as const)(
  'one that the server closed (%s) is replaced',
  async (close) => {
    const { server, url, indexOf } = await listen((socket, index) => {
      if (index === 0) setTimeout(() => socket[close](), 20);
    });
    const connect = connectEarly(url);
    const [first] = await once(server, 'connection');
    await once(first, 'close');
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(await indexOf(await connect())).toBe(1);
  },
);

test('a refusal is reported to the one who asks for the connection', async () => {
  const { server, url } = await listen();
  await once(server.close(), 'close');
  await expect(connectEarly(url)()).rejects.toThrow(/cannot be reached: it refused/);
});

test('a refusal that came before anybody asked is forgotten', async () => {
  const { server, url, indexOf } = await listen();
  await once(server.close(), 'close');
  const connect = connectEarly(url);
  await expect(connectToHost(url)).rejects.toThrow(/refused/);
  await once(server.listen(Number(url.port), '127.0.0.1'), 'listening');
  expect(await indexOf(await connect())).toBe(0);
});
