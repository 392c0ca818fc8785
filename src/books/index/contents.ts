import type { Book } from '../model/book.ts';
import type { BookState, CardState } from './card-store.ts';
import type { IndexedCard } from './indexed-card.ts';
import type { CardLocation } from '../model/location.ts';

/** A book's cards at one moment. */
export interface Contents {
  book: Book;
  contacts: readonly IndexedCard[];
  groups: readonly IndexedCard[];
  /** What could not be read as a card. */
  unreadableAt: readonly CardLocation[];
  /** Those, and entries that point outside the book. */
  unreadable: number;
  /** False when the server held cards back. */
  complete: boolean;
  /** Every vCard of the book is here, so a UID that is not here is not in the book. */
  exhaustive: boolean;
  /** The index is still being loaded, so this is a part of the book, which must decide nothing. */
  loading?: boolean;
}

export function contentsOf(
  book: Book,
  cards: Iterable<CardState>,
  { complete, strays }: BookState,
): Contents {
  const contacts: IndexedCard[] = [];
  const groups: IndexedCard[] = [];
  const unreadableAt: CardLocation[] = [];
  let exhaustive = complete && strays === 0;
  for (const { location, card, gap } of cards) {
    if (card) (card.group ? groups : contacts).push(card);
    else if (gap !== 'pending') unreadableAt.push(location);
    if (gap && gap !== 'foreign') exhaustive = false;
  }
  const unreadable = unreadableAt.length + strays;
  return { book, contacts, groups, unreadableAt, unreadable, complete, exhaustive };
}

/** What has been loaded so far. */
export function partOf(book: Book, cards: Iterable<CardState>): Contents {
  return { ...contentsOf(book, cards, { complete: true, strays: 0 }), exhaustive: false, loading: true };
}
