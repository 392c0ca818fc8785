import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runInSteps } from '../../../src/tools/contract/idle-work.ts';

test('a step that gives a promise ends with it', async () => {
  const log: string[] = [];
  function* steps() {
    yield sleep(30).then(() => log.push('first'));
    log.push('second');
  }
  runInSteps(steps(), 0);
  await vi.waitFor(() => expect(log).toEqual(['first', 'second']), 10_000);
});

test('no step follows a stop', async () => {
  const log: string[] = [];
  function* steps() {
    yield log.push('first');
    yield stop();
    log.push('after the stop');
  }
  const stop = runInSteps(steps(), 0);
  await vi.waitFor(() => expect(log).not.toEqual([]), 10_000);
  await sleep(50);
  expect(log).toEqual(['first']);
});

test('a fault ends the work and leaves a trace', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const next = vi.fn(() => {
    throw new Error('fault');
  });
  runInSteps({ next }, 0);
  await vi.waitFor(() => expect(next).toHaveBeenCalled(), 10_000);
  await sleep(50);
  expect(next).toHaveBeenCalledOnce();
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('unexpected Error'));
});
