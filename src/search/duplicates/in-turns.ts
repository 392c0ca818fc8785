import { setImmediate } from 'node:timers/promises';

/** A new call has to wait for the step that is under way. */
const STEP_MS = 3;

type Visit<Item> = (item: Item, index: number) => unknown;

/** Visits each item. A step ends after a few milliseconds, or with a visit's promise, which is to be awaited. */
export function* inSteps<Item>(
  items: Iterable<Item>,
  visit: Visit<Item>,
): Generator<Promise<unknown> | undefined> {
  let index = 0;
  let until = performance.now() + STEP_MS;
  for (const item of items) {
    const visiting = visit(item, index++);
    if (visiting instanceof Promise) yield visiting;
    if (performance.now() < until) continue;
    yield undefined;
    until = performance.now() + STEP_MS;
  }
}

/** Takes those steps now, and lets requests and replies go between them. A large book takes half a second. */
export async function inTurns<Item>(items: Iterable<Item>, visit: Visit<Item>): Promise<void> {
  for (const visiting of inSteps(items, visit)) await (visiting ?? setImmediate());
}
