import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';

// Below the range that the kernel hands out, so no outgoing connection takes a port before its server does.
const FIRST_PORT = 21_000;
const BLOCKS = 3_000;
const ATTEMPTS = 50;

/**
 * Reserves `port` and `port + 1`. Listening on the third port of their block is the lock, which holds
 * across processes and ends with its owner.
 */
export async function reservePorts(): Promise<{ port: number; release: () => Promise<void> }> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = FIRST_PORT + 3 * randomInt(BLOCKS);
    const lock = await bind(port + 2);
    if (!lock) continue;
    if ((await isFree(port)) && (await isFree(port + 1))) return { port, release: () => close(lock) };
    await close(lock);
  }
  throw new Error('Found no free loopback ports.');
}

async function bind(port: number) {
  const server = createServer((socket) => socket.destroy()).unref();
  return once(server.listen(port, '127.0.0.1'), 'listening').then(
    () => server,
    () => undefined,
  );
}

async function isFree(port: number): Promise<boolean> {
  const server = await bind(port);
  if (server) await close(server);
  return server !== undefined;
}

function close(server: Server): Promise<void> {
  return new Promise((resolve) => server.close(() => resolve()));
}
