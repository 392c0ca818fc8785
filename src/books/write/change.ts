import { MAX_CARD_BYTES } from '../../limits.ts';
import { type Card, cardBytes } from '../../vcard/syntax/card.ts';
import { Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { type Book, bookName } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import type { CardLocation } from '../model/location.ts';
import type { StoredCard } from '../fetch/stored-card.ts';

/** A card as just read, which is known to be a vCard. */
export interface Subject {
  stored: StoredCard;
  card: Card;
}

export interface Creation {
  kind: 'create';
  book: Book;
  card: Card;
  /** Where the card was before it was deleted. */
  restoreAt?: CardLocation;
  /**
   * Throws if the book has a card that rules this one out. The handler has run it; the committer runs it again
   * when another write of ours may have come in between.
   */
  recheck?: () => Promise<void>;
}

interface Update {
  kind: 'update';
  subject: Subject;
  card: Card;
  /** The names of the fields that change, for the history. */
  fields: string[];
  /** Throws if other cards, on which the plan rests, have changed. The committer runs it just before the write. */
  recheck?: (scope: CallScope) => Promise<void>;
}

interface Deletion extends Pick<Update, 'subject' | 'recheck'> {
  kind: 'delete';
}

/** What one call does to one card. */
export type Change =
  | Creation
  | Update
  | Deletion
  | { kind: 'move'; subject: Subject; destination: Book }
  | { kind: 'none'; subject: Subject };

/** The card after the change as read back, or before it for a deletion. */
export interface Outcome {
  location: CardLocation;
  card: Card;
  serverChanged: string[];
  notes: Message[];
  /** The write's key in the history. */
  key?: string;
  /** For an update or a delete. */
  undoToken?: string;
}

/** Refuses a change that the cards themselves show to be unsafe. */
export function checkChange(change: Change): void {
  if (change.kind === 'none') return;
  if (change.kind === 'create') return checkSize(change.book, change.card);

  const { stored, card } = change.subject;
  if (stored.mayBeConverted && change.kind !== 'delete') {
    throw new Failure(
      'unsupported',
      say`The server converts this card on reading and does not show it as stored, so writing it back could damage it. Use a contacts app.`,
    );
  }
  if (change.kind === 'update') checkSize(stored.location.book, change.card);
  if (change.kind === 'move') checkSize(change.destination, card);
}

function checkSize(book: Book, card: Card): void {
  const maxBytes = Math.min(book.maxCardBytes ?? MAX_CARD_BYTES, MAX_CARD_BYTES);
  if (cardBytes(card).length <= maxBytes) return;
  throw new Failure(
    'too_large',
    say`The card would pass the ${maxBytes} bytes that ${bookName(book)} takes. Shorten it.`,
  );
}
