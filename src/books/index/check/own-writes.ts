import type { StoredCard } from '../../fetch/stored-card.ts';
import type { CardLocation } from '../../model/location.ts';
import { type CardState, type CardStore, fetched, pending } from '../card-store.ts';

interface Write {
  location: CardLocation;
  /** Undefined for a card that is gone. */
  state: CardState | undefined;
  /** A check that overlapped the write may have seen something newer than the write's own read-back. */
  overlapsCheck: boolean;
}

export interface AppliedWrites {
  ids: ReadonlySet<string>;
  locations: readonly CardLocation[];
  /** One card may have been written several times. */
  count: number;
}

/** Our writes since the last check. They show at once, also on a server that is slow to report them. */
export class OwnWrites {
  readonly #writes = new Map<string, Write>();
  #count = 0;

  sent(location: CardLocation, duringCheck: boolean): void {
    this.#writes.set(location.id, { location, state: pending({ location }), overlapsCheck: duringCheck });
    this.#count++;
  }

  /** Saves the next check from fetching the card. */
  readBack(location: CardLocation, stored: StoredCard | undefined): void {
    const write = this.#writes.get(location.id);
    if (!write || write.overlapsCheck) return;
    const etag = stored?.etag?.replace(/^W\//, '');
    write.state = stored && fetched({ location, etag }, stored.bytes.length, stored.card);
  }

  applyTo(store: CardStore): AppliedWrites {
    const locations = Array.from(this.#writes.values(), ({ location }) => location);
    const applied = { ids: new Set(this.#writes.keys()), locations, count: this.#count };
    for (const [id, { state }] of this.#writes) {
      if (state) store.set(state);
      else store.delete(id);
    }
    this.clear();
    return applied;
  }

  clear(): void {
    this.#writes.clear();
    this.#count = 0;
  }
}
