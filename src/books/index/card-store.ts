import { MAX_CARD_BYTES } from '../../limits.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import type { Marker } from '../fetch/marker.ts';
import type { CardLocation } from '../model/location.ts';
import { IndexedCard } from './indexed-card.ts';

/**
 * Why a card is not in the index: it is `pending` (still to be fetched), `foreign` (no vCard, such as a SOGo
 * list), `oversized`, `failed` or `missing` (listed, yet not found). The last two are tried again at each call.
 */
export type Gap = 'pending' | 'foreign' | 'oversized' | 'failed' | 'missing';

/** Has either `card` or `gap`. It is replaced and never changed, so a fetch can tell that it has been overtaken. */
export interface CardState {
  readonly location: CardLocation;
  readonly etag?: string;
  readonly size?: number;
  readonly card?: IndexedCard;
  readonly gap?: Gap;
  /** It is pending because the last fetch did not find it. */
  readonly wasMissing?: boolean;
}

/** What the last check found out about the book as a whole. */
export interface BookState {
  /** With it, the cards are those of the state that it stands for. Without it, the next check lists the book. */
  readonly marker?: Marker;
  /** False when the server held cards back. */
  readonly complete: boolean;
  /** How many entries pointed outside the book. */
  readonly strays: number;
}

export function pending({ location, etag, size }: CardState): CardState {
  return { location, etag, size, gap: 'pending' };
}

export function fetched({ location, etag }: CardState, size: number, card: Card | undefined): CardState {
  if (size > MAX_CARD_BYTES) return { location, etag, gap: 'oversized' };
  return card
    ? { location, etag, card: new IndexedCard(location, card) }
    : { location, etag, gap: 'foreign' };
}

/** What is known of one book, and of each of its cards by id. */
export class CardStore {
  readonly #cards = new Map<string, CardState>();
  readonly #pending = new Set<CardState>();
  #state: BookState = { complete: false, strays: 0 };
  /** Grows with every change. */
  revision = 0;
  /** How many fetches have shown that the check before them does not hold, mostly as the book changed in between. */
  contradictions = 0;
  /** Set while it is left to the load to find out which cards there are. The marker was read before that. */
  unlisted?: { marker?: Marker };

  get state(): BookState {
    return this.#state;
  }

  set state(state: BookState) {
    if (JSON.stringify(state) !== JSON.stringify(this.#state)) this.revision++;
    this.#state = state;
  }

  get cards(): ReadonlyMap<string, CardState> {
    return this.#cards;
  }

  get pending(): ReadonlySet<CardState> {
    return this.#pending;
  }

  get needsLoad(): boolean {
    return this.#pending.size > 0 || this.unlisted !== undefined;
  }

  find(test: (card: CardState) => boolean): CardState | undefined {
    for (const card of this.#cards.values()) if (test(card)) return card;
    return undefined;
  }

  set(card: CardState): void {
    const replaced = this.#cards.get(card.location.id);
    if (replaced) this.#pending.delete(replaced);
    this.#cards.set(card.location.id, card);
    if (card.gap === 'pending') this.#pending.add(card);
    this.revision++;
  }

  delete(id: string): void {
    const card = this.#cards.get(id);
    if (!card) return;
    this.#cards.delete(id);
    this.#pending.delete(card);
    this.revision++;
  }

  /**
   * Takes what a fetch of a pending card gave, unless a check has marked the card again meanwhile. If it is not
   * what was reported, the marker goes: the book may return to that marker while we hold a card from in between.
   */
  settle(wanted: CardState, result: CardState): boolean {
    if (!this.#pending.has(wanted)) return false;
    const isOtherVersion =
      wanted.etag !== undefined && result.etag !== undefined && result.etag !== wanted.etag;
    if (isOtherVersion || (result.gap === 'missing' && !wanted.wasMissing)) {
      this.contradictions++;
      this.forgetMarker();
    }
    this.set(result.etag === undefined ? { ...result, etag: wanted.etag } : result);
    return true;
  }

  /** Without a `wholeReply` the book still has to be listed, which the contradiction brings about. */
  endUnlisted(wholeReply: { strays: number } | undefined): void {
    if (!this.unlisted) return;
    if (wholeReply) this.state = { marker: this.unlisted.marker, complete: true, strays: wholeReply.strays };
    else this.contradictions++;
    this.unlisted = undefined;
  }

  retryGaps(): void {
    for (const card of this.#cards.values()) {
      if (card.gap === 'failed' || card.gap === 'missing')
        this.set({ ...pending(card), wasMissing: card.gap === 'missing' });
    }
  }

  forgetMarker(): void {
    this.state = { ...this.#state, marker: undefined };
  }
}
