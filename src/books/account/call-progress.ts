import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';

type Advance = NonNullable<CallScope['advance']>;

interface Tally {
  read: number;
  /** By book id. */
  remaining: Map<string, number | undefined>;
}

/** Adds up the books that one call waits for, so that its progress has one total. */
export class CallProgress {
  readonly #tallies = new WeakMap<Advance, Tally>();

  listenerFor({ id }: Book, advance: Advance): (remaining: number | undefined) => void {
    const tally = this.#tallies.get(advance) ?? { read: 0, remaining: new Map() };
    this.#tallies.set(advance, tally);
    return (remaining) => {
      let total = ++tally.read;
      for (const count of tally.remaining.set(id, remaining).values()) total += count ?? 0;
      advance(remaining === undefined ? undefined : total);
    };
  }
}
