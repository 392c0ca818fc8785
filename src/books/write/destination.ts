// Where a moved card goes, and whether an interrupted move has left it there already.
import { createHash } from 'node:crypto';
import { Failure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { differingProperties } from '../../vcard/read/compare.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { Account } from '../account/account.ts';
import { cardsWithUid } from '../account/uids.ts';
import type { StoredCard } from '../fetch/stored-card.ts';
import { formerIds } from '../history/entry.ts';
import type { HistoryReader } from '../history/history.ts';
import { type Book, bookName } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { parseCardId, uuidOf } from '../model/ids.ts';
import { CardLocation } from '../model/location.ts';
import type { Subject } from './change.ts';

export interface Sources {
  account: Account;
  history: HistoryReader;
}

export interface Destination {
  location: CardLocation;
  /** The whole copy that an interrupted move left at that place. */
  earlierCopy?: Subject;
}

/** Throws if another card is in the way. One trip, unless the book has a card with this UID. */
export async function surveyDestination(
  { account, history }: Sources,
  subject: Subject,
  book: Book,
  scope: CallScope,
): Promise<Destination> {
  const { uid } = readContact(subject.card);
  const derived = derivedLocation(subject, book);
  const former = await formerLocation(history, subject, book);
  const [twins, atDerived, atFormer] = await Promise.all([
    uid ? cardsWithUid(account, book, uid, scope) : [],
    account.read(derived, scope),
    former && account.read(former, scope),
  ]);
  const asCopy = (stored: StoredCard | undefined): Destination | undefined =>
    stored?.card && differingProperties(subject.card, stored.card).length === 0
      ? { location: stored.location, earlierCopy: { stored, card: stored.card } }
      : undefined;

  const readTwins = await Promise.all(twins.map((twin) => account.read(twin, scope)));
  const inTheWay = [...readTwins, atDerived].find((stored) => stored !== undefined);
  if (!inTheWay) return asCopy(atFormer) ?? { location: former && !atFormer ? former : derived };
  const copy = asCopy(inTheWay);
  if (copy) return copy;
  throw new Failure(
    'conflict',
    say`destination: ${bookName(book)} already has a card with this UID or from an earlier move, ${trusted(inTheWay.location.id)}, and its content differs. Compare the two, and delete the one that is not wanted.`,
  );
}

/** The copy's name follows from the original's id, so that a repeated move finds it even without a UID. */
function derivedLocation({ stored }: Subject, book: Book): CardLocation {
  return CardLocation.fresh(
    book,
    uuidOf(createHash('sha256').update(stored.location.id).digest().subarray(0, 16)),
  );
}

/** A card that is moved back gets its old id again. */
async function formerLocation(
  history: HistoryReader,
  { stored }: Subject,
  book: Book,
): Promise<CardLocation | undefined> {
  const { entries } = await history.list();
  const former = formerIds(entries, stored.location.id)
    .map(parseCardId)
    .find((id) => id?.book === book.id);
  return former && CardLocation.named(book, former.name);
}
