import { addressbookQuery } from '../../../dav/reports.ts';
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
  readonly #begun: Promise<unknown>;
  readonly #named = new Set<string>();

  constructor(
    source: CardSource,
    limit: number | undefined,
    visit: (entry: CardEntry, state?: CardState) => void,
  ) {
    const { signal } = this.#controller;
    let begin = (): void => {};
    const firstCard = new Promise<void>((resolve) => (begin = resolve));
    this.limit = limit;
    this.done = source.read(addressbookQuery(source.properties, [], 1, limit), { signal }, (entry, state) => {
      if (signal.aborted) return;
      begin();
      this.#named.add(entry.location.id);
      visit(entry, state);
    });
    this.#begun = Promise.race([firstCard, this.done.catch(() => {})]);
  }

  get cardsNamed(): number {
    return this.#named.size;
  }

  /** Most servers ignore a limit, and those that keep it do not say so. */
  get stoppedAtLimit(): boolean {
    return this.cardsNamed === this.limit;
  }

  beginsWithin(ms: number): Promise<boolean> {
    return settlesBy(this.#begun, this.startedAt + ms);
  }

  endsWithin(ms: number): Promise<boolean> {
    return settlesBy(this.done, this.startedAt + ms);
  }

  stop(): void {
    this.#controller.abort();
  }
}
