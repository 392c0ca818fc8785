// A move is a copy, a check of the copy, and a deletion. At every step a whole card exists somewhere.
import { createHash } from 'node:crypto';
import type { Card } from '../vcard/card.ts';
import { differingProperties } from '../vcard/compare.ts';
import { readContact } from '../vcard/contact.ts';
import { explain, Failure, isFailure } from '../voice/failure.ts';
import { counted, say, vouched, type Words } from '../voice/words.ts';
import type { Account } from './account.ts';
import { type Book, bookName } from './book.ts';
import { type CardWriter, conflict } from './card-writer.ts';
import type { Outcome, Subject } from './change.ts';
import { uuidOf } from './ids.ts';
import { CardLocation } from './location.ts';
import type { StoredCard } from './stored-card.ts';
import { cardsWithUid } from './uids.ts';
import type { Work } from './work.ts';

/** The copy's name follows from the original's id, so that a repeated move finds it even without a UID. */
function copyLocation({ stored }: Subject, destination: Book): CardLocation {
  return CardLocation.fresh(
    destination,
    uuidOf(createHash('sha256').update(stored.location.id).digest().subarray(0, 16)),
  );
}

/** The whole copy that an interrupted move left in the destination. Throws if another card is in the way. */
export async function findEarlierCopy(
  account: Account,
  subject: Subject,
  destination: Book,
  work: Work,
): Promise<Subject | undefined> {
  const { uid } = readContact(subject.card);
  const twins = uid ? await cardsWithUid(account, destination, uid, work) : [];
  for (const location of [...twins, copyLocation(subject, destination)]) {
    const stored = await account.read(location, work);
    if (!stored) continue;
    if (stored.card && isWhole(subject.card, stored.card)) return { stored, card: stored.card };
    throw new Failure(
      'conflict',
      say`destination: ${bookName(destination)} already has a card with this UID or from an earlier move, ${vouched(location.id)}, and its content differs. Compare the two, and delete the one that is not wanted.`,
    );
  }
  return undefined;
}

function isWhole(original: Card, copy: Card): boolean {
  return differingProperties(original, copy).length === 0;
}

export async function moveCard(
  account: Account,
  writer: CardWriter,
  subject: Subject,
  destination: Book,
): Promise<Outcome> {
  const original = subject.stored;
  const stays = say`The original stays at ${vouched(original.location.id)}.`;
  const earlier = await findEarlierCopy(account, subject, destination, {});
  const copy = earlier
    ? { ...earlier, location: earlier.stored.location, serverChanged: [], notes: [] }
    : await writer.put(copyLocation(subject, destination), subject.card).catch((error: unknown) => {
        const words = say`The copy could not be made. ${explain(error)} ${stays}`;
        throw new Failure(error instanceof Failure ? error.code : 'unconfirmed', words);
      });
  const copyId = vouched(copy.location.id);
  const halt = (words: Words): Failure =>
    new Failure('unconfirmed', say`The contact was not moved. ${words}`);
  const takeBack = async (stored: StoredCard): Promise<Words> => {
    if (earlier) return say`An earlier copy remains at ${copyId}.`;
    try {
      await writer.requireUnchanged(stored);
      await writer.delete(stored);
      return say`The copy was taken back.`;
    } catch {
      return say`The copy could not be taken back and remains at ${copyId}; delete that one.`;
    }
  };

  if (!copy.stored) {
    throw halt(
      say`The copy at ${copyId} could not be read back. ${stays} Repeat the call to finish the move.`,
    );
  }
  if (copy.serverChanged.length > 0) {
    const lost = counted(copy.serverChanged.length, 'field');
    throw halt(
      say`The destination dropped or altered ${lost} of the card. ${stays} ${await takeBack(copy.stored)}`,
    );
  }

  try {
    const now = await writer.read(original.location);
    if (now && now.fingerprint() !== original.fingerprint()) throw conflict();
    const notes = now ? await writer.delete(original) : [];
    return { ...copy, notes: [...copy.notes, ...notes] };
  } catch (error) {
    // A conflict may also mean that the original is gone, and then the copy is the only card.
    const [check] = await Promise.allSettled([writer.read(original.location)]);
    if (check.status === 'fulfilled' && !check.value) return copy;
    if (check.status === 'fulfilled' && isFailure(error, 'conflict')) {
      throw halt(say`${error.words} ${stays} ${await takeBack(copy.stored)}`);
    }
    const where =
      check.status === 'fulfilled'
        ? stays
        : say`The original may still be at ${vouched(original.location.id)}.`;
    throw new Failure(
      'unconfirmed',
      say`The move is half done: a whole copy is at ${copyId}, but deleting the original failed. ${explain(error)} ${where} Repeat the call to finish the move.`,
    );
  }
}
