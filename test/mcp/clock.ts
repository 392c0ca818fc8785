// Moves the program's clock from outside, so that no test waits for a limit and the program needs no knob.
import assert from 'node:assert/strict';
import { expect } from 'vitest';
import type { Session } from '../support/client.ts';

/** Node's arguments for a clock that jumps by the next of these seconds at each `jump`. */
export function clockWithJumps(...seconds: number[]) {
  const source = `
    const jumps = ${JSON.stringify(seconds)};
    const real = { now: Date.now, elapsed: performance.now.bind(performance), setTimeout, clearTimeout };
    const timers = new Map();
    let ahead = 0;
    Date.now = () => real.now() + ahead;
    performance.now = () => real.elapsed() + ahead;
    globalThis.clearTimeout = (timer) => (timers.delete(timer), real.clearTimeout(timer));
    globalThis.setTimeout = (run, delay, ...args) => {
      const fire = () => (clearTimeout(timer), run(...args));
      const timer = real.setTimeout(delay >= 10_000 ? fire : run, delay, ...args);
      if (delay >= 10_000) timers.set(timer, { fire, due: Date.now() + delay });
      return timer;
    };
    process.on('SIGUSR2', () => {
      ahead += jumps.shift() * 1000;
      for (const { fire, due } of [...timers.values()]) if (due <= Date.now()) fire();
      process.stderr.write('jumped\\n');
    });`;
  return ['--import', `data:text/javascript,${encodeURIComponent(source)}`];
}

export async function jump(session: Session) {
  const before = session.stderr();
  assert.ok(session.pid);
  process.kill(session.pid, 'SIGUSR2');
  await eventually(session.stderr).toBe(`${before}jumped\n`);
}

/** Polls for long enough that a busy machine does not matter. */
export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}
