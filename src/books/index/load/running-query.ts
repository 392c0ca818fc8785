import { addressbookQuery } from '../../../dav/reports.ts';
import { addTo } from '../../../search/text/multimap.ts';
import type { CardEntry, EntriesEnd } from '../../fetch/entries.ts';
import { settlesBy } from '../../model/deadline.ts';
import type { CardState } from '../card-store.ts';
import type { CardSource } from './card-source.ts';

/** A query for a whole book, or for its first cards, that can be watched and given up. */
export class RunningQuery {
  readonly startedAt = performance.now();
  readonly limit: number | undefined;
  /** May be left unawaited. */
  readonly done: Promise<EntriesEnd>;
  readonly #controller = new AbortController();
  readonly #named = new Set<string>();
  /** Whom to wake at so many cards. */
  readonly #waiting = new Map<number, (() => void)[]>();

  constructor(
    source: CardSource,
    limit: number | undefined,
    visit: (entry: CardEntry, state?: CardState) => void,
  ) {
    const { signal } = this.#controller;
    this.limit = limit;
    this.done = source.read(addressbookQuery(source.properties, [], 1, limit), { signal }, (entry, state) => {
      if (signal.aborted) return;
      this.#named.add(entry.location.id);
      this.#waiting.get(this.cardsNamed)?.forEach((wake) => wake());
      visit(entry, state);
    });
    this.done.catch(() => {});
  }

  get cardsNamed(): number {
    return this.#named.size;
  }

  /** Most servers ignore a limit, and those that keep it do not say so. */
  get stoppedAtLimit(): boolean {
    return this.cardsNamed === this.limit;
  }

  /** Returns when so many cards have come, or the query has ended in any way. */
  async brings(cards: number): Promise<void> {
    if (this.cardsNamed >= cards) return;
    const brought = new Promise<void>((wake) => addTo(this.#waiting, cards, wake));
    await Promise.race([brought, this.done.catch(() => {})]);
  }

  beginsWithin(ms: number): Promise<boolean> {
    return settlesBy(this.brings(1), this.startedAt + ms);
  }

  endsWithin(ms: number): Promise<boolean> {
    return settlesBy(this.done, this.startedAt + ms);
  }

  stop(): void {
    this.#controller.abort();
  }
}
