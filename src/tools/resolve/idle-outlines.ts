import type { Contents } from '../../books/index/contents.ts';
import { runInSteps } from '../contract/idle-work.ts';

/** An assistant takes longer than this between two questions, and a program that calls in a loop less. */
const IDLE_MS = 250;
/** A few milliseconds' work, which is the longest that a new call has to wait. */
const CARDS_AT_ONCE = 50;

const outlined = new WeakSet<Contents>();
let stop: (() => void) | undefined;

/**
 * Reads the cards' outlines in the pause after a call. Doing so while loading would hold up the first search,
 * and leaving it would hold up the first filter. A further call puts the work off again.
 */
export function outlineWhenIdle(contents: readonly Contents[]): void {
  stop?.();
  stop = runInSteps(outlineInSteps(contents), IDLE_MS);
}

function* outlineInSteps(contents: readonly Contents[]): Generator<void> {
  for (const each of contents) {
    if (each.loading || outlined.has(each)) continue;
    for (const [index, card] of each.contacts.entries()) {
      card.keepOutline();
      if (index % CARDS_AT_ONCE === 0) yield;
    }
    outlined.add(each);
  }
}
