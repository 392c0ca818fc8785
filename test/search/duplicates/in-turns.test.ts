import { expect, onTestFinished, test, vi } from 'vitest';
import { inTurns } from '../../../src/search/duplicates/in-turns.ts';

test('other work goes between the items once a turn is used up', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const log: string[] = [];
  setImmediate(() => log.push('other work'));
  await inTurns([0, 10, 0], (ms, index) => {
    now += ms;
    log.push(`item ${index}`);
  });
  expect(log).toEqual(['item 0', 'item 1', 'other work', 'item 2']);
});
