// Moves the program's clock from outside, so that no test waits out a limit and the program needs no setting.
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { expect } from 'vitest';

/** A clock for one process: start the program with `variables`, and call `skip` where the test would sleep. */
export async function startClock() {
  const server = createServer().unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const connected = new Promise<Socket>((resolve) => {
    server.once('connection', (socket) => {
      server.close();
      resolve(socket.on('error', () => {}).resume());
    });
  });
  let last = Promise.resolve();

  async function move(how: 'skip' | 'sleep', seconds: number) {
    const program = await connected;
    if (program.closed) return;
    await new Promise((resolve) => {
      program.once('data', () => resolve(program.off('close', resolve))).once('close', resolve);
      program.write(`${how} ${seconds * 1000}\n`);
    });
  }

  return {
    variables: {
      NODE_OPTIONS: `--import=${new URL('clock-preload.js', import.meta.url).href}`,
      TEST_CLOCK_PORT: String(Object(server.address()).port),
    },
    /** Lets this much time pass in the program at once. Returns when the timers that fell due have fired. */
    skip: (seconds: number) => (last = last.then(() => move('skip', seconds))),
    /** As when a laptop sleeps: the date moves on, and the timers do not. */
    sleep: (seconds: number) => (last = last.then(() => move('sleep', seconds))),
  };
}

/** Polls for long enough that a busy machine does not matter. */
export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}
