import { MAX_CARD_BYTES, MAX_INDEXED_CARDS } from '../../limits.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { type CardEntry, tooManyCards } from '../fetch/entries.ts';
import type { Listing } from '../fetch/listing.ts';
import type { CardLocation } from '../model/location.ts';
import { IndexedCard } from './indexed-card.ts';

/**
 * Why a card is not in the index: it is `pending` (still to be fetched), `foreign` (no vCard, such as a SOGo
 * list), `oversized`, `failed` or `missing` (listed, yet not found). The last two are worth another try.
 */
export type Gap = 'pending' | 'foreign' | 'oversized' | 'failed' | 'missing';

/** Has either `card` or `gap`. It is replaced and never changed, so a fetch can tell that it has been overtaken. */
export interface CardState {
  readonly location: CardLocation;
  readonly etag?: string;
  readonly size?: number;
  readonly card?: IndexedCard;
  readonly gap?: Gap;
}

type Named = Pick<CardEntry, 'location' | 'etag' | 'size'>;

export function pending({ location, etag, size }: Named): CardState {
  return { location, etag, size, gap: 'pending' };
}

export function fetched({ location, etag }: Named, size: number, card: Card | undefined): CardState {
  if (size > MAX_CARD_BYTES) return { location, etag, gap: 'oversized' };
  return card
    ? { location, etag, card: new IndexedCard(location, card) }
    : { location, etag, gap: 'foreign' };
}

/** What is known of each card of one book, by card id. */
export class CardStore {
  readonly #states = new Map<string, CardState>();
  readonly #pending = new Set<CardState>();
  /** Grows with every change. */
  revision = 0;

  get size(): number {
    return this.#states.size;
  }

  get pending(): ReadonlySet<CardState> {
    return this.#pending;
  }

  get(id: string): CardState | undefined {
    return this.#states.get(id);
  }

  values(): IterableIterator<CardState> {
    return this.#states.values();
  }

  find(test: (state: CardState) => boolean): CardState | undefined {
    for (const state of this.#states.values()) if (test(state)) return state;
    return undefined;
  }

  set(state: CardState): void {
    this.#touch(state.location.id);
    this.#states.set(state.location.id, state);
    if (state.gap === 'pending') this.#pending.add(state);
    if (this.size > MAX_INDEXED_CARDS) throw tooManyCards();
  }

  delete(id: string): void {
    if (!this.#states.has(id)) return;
    this.#touch(id);
    this.#states.delete(id);
  }

  clear(): void {
    this.#states.clear();
    this.#pending.clear();
    this.revision++;
  }

  /** Drops what the listing does not name, and makes pending what it names with another ETag. */
  match({ entries }: Listing): void {
    for (const id of this.#states.keys()) if (!entries.has(id)) this.delete(id);
    for (const entry of entries.values()) {
      const state = this.get(entry.location.id);
      const isNews = entry.etag === undefined || state?.etag !== entry.etag;
      if (isNews || (state?.gap === 'pending' && state.size === undefined)) this.set(pending(entry));
    }
  }

  #touch(id: string): void {
    const state = this.#states.get(id);
    if (state) this.#pending.delete(state);
    this.revision++;
  }
}
