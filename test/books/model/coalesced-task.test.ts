import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CoalescedTask } from '../../../src/books/model/coalesced-task.ts';
import type { CallScope } from '../../../src/books/model/call-scope.ts';

const CANCELLED = { code: 'cancelled' };

/** A shared run whose rounds the test ends by hand. */
function manualRun() {
  const rounds: (CallScope & { resolve: (value: string) => void; reject: (error: unknown) => void })[] = [];
  const shared = new CoalescedTask(
    (scope) =>
      new Promise<string>((resolve, reject) => {
        rounds.push({ ...scope, resolve, reject });
        scope.signal?.addEventListener('abort', () => reject(new Error('stopped')));
      }),
  );
  async function call() {
    const controller = new AbortController();
    const outcome = shared.run({ signal: controller.signal }).catch((error: unknown) => error);
    await settle();
    return { outcome, cancel: () => controller.abort() };
  }
  return { shared, rounds, call };
}

test('callers who come during a round share the next one, and never get the older result', async () => {
  const { rounds, call } = manualRun();
  const callers = [await call(), await call(), await call()];
  expect(rounds).toHaveLength(1);
  rounds[0]?.resolve('old');
  await settle();
  rounds[1]?.resolve('new');
  expect(await Promise.all(callers.map(({ outcome }) => outcome))).toEqual(['old', 'new', 'new']);
  expect(rounds).toHaveLength(2);
});

test('a round stops only when its last waiting caller cancels', async () => {
  const { rounds, call } = manualRun();
  const [first, second] = [await call(), await call()];
  first.cancel();
  expect(await first.outcome).toMatchObject(CANCELLED);
  expect(rounds[0]?.signal?.aborted).toBe(false);
  second.cancel();
  expect(rounds[0]?.signal?.aborted).toBe(true);
  await settle();
  expect(rounds).toHaveLength(1);
});

test('a caller who comes just after a cancellation gets a round of its own', async () => {
  const { rounds, call } = manualRun();
  (await call()).cancel();
  const { outcome } = await call();
  rounds[1]?.resolve('fresh');
  expect(await outcome).toBe('fresh');
});

test('a failure reaches all who waited through it, and nobody later', async () => {
  const { rounds, call } = manualRun();
  const [first, second] = [await call(), await call()];
  rounds[0]?.reject('broken');
  expect([await first.outcome, await second.outcome]).toEqual(['broken', 'broken']);
  const later = await call();
  rounds[1]?.resolve('mended');
  expect(await later.outcome).toBe('mended');
});

test('a call that is already cancelled starts nothing', async () => {
  const { shared, rounds } = manualRun();
  await expect(shared.run({ signal: AbortSignal.abort() })).rejects.toMatchObject(CANCELLED);
  expect(rounds).toEqual([]);
});
