import { setImmediate } from 'node:timers/promises';

const TURN_MS = 4;

/** Visits each item, and every few milliseconds lets requests and replies go by. A large book takes half a second. */
export async function inTurns<Item>(
  items: Iterable<Item>,
  visit: (item: Item, index: number) => unknown,
): Promise<void> {
  let index = 0;
  let until = performance.now() + TURN_MS;
  for (const item of items) {
    const visiting = visit(item, index++);
    if (visiting instanceof Promise) await visiting;
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + TURN_MS;
  }
}
