import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { open } from '../faults/rig.ts';
import { startClock } from './clock.ts';

test('a skip moves every clock, and fires the timers that fall due in their order', async () => {
  const clock = await startClock();
  const source = `
    import { setTimeout as sleep } from 'node:timers/promises';
    const start = [Date.now(), new Date().getTime(), performance.now()];
    setTimeout(() => console.log('too late'), 9e6).unref();
    clearTimeout(setTimeout(() => console.log('cleared'), 1e6));
    setTimeout(() => console.log('timer'), 2e6);
    const signal = AbortSignal.timeout(1e6);
    await sleep(9e6, undefined, { signal }).catch(({ name }) => console.log(name));
    await sleep(2e6);
    const end = [Date.now(), new Date().getTime(), performance.now()];
    console.log(end.map((time, index) => Math.round((time - start[index]) / 1e6)).join());`;
  const running = promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], {
    env: clock.variables,
  });
  await clock.skip(3100);
  expect((await running).stdout).toBe('AbortError\ntimer\n3,3,3\n');
});

test('a skip counts towards the limit on a silent server', async (context) => {
  const clock = await startClock();
  const { session } = await open(context, {
    handlers: [() => clock.skip(32).then(() => 'handled')],
    variables: clock.variables,
  });
  expect(await session.fail('list_address_books')).toMatch(/sent nothing for 30 seconds/);
}, 25_000);
