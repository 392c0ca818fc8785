// A move is a copy, a check of the copy, and a deletion. At every step a whole card exists somewhere.
import { createHash } from 'node:crypto';
import type { Card } from '../../vcard/syntax/card.ts';
import { differingProperties } from '../../vcard/read/compare.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { explain, Failure, isFailure } from '../../messages/failure.ts';
import { counted, say, trusted, type Message } from '../../messages/message.ts';
import type { Account } from '../account/account.ts';
import { type Book, bookName } from '../model/book.ts';
import { type CardWriter, conflict, type Written } from './card-writer.ts';
import type { Outcome, Subject } from './change.ts';
import { uuidOf } from '../model/ids.ts';
import { CardLocation } from '../model/location.ts';
import type { StoredCard } from '../fetch/stored-card.ts';
import { cardsWithUid } from '../account/uids.ts';
import type { CallScope } from '../model/call-scope.ts';

type Copy = Written & { stored: StoredCard };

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
  scope: CallScope,
): Promise<Subject | undefined> {
  const { uid } = readContact(subject.card);
  const twins = uid ? await cardsWithUid(account, destination, uid, scope) : [];
  for (const location of [...twins, copyLocation(subject, destination)]) {
    const stored = await account.read(location, scope);
    if (!stored) continue;
    if (stored.card && isWhole(subject.card, stored.card)) return { stored, card: stored.card };
    throw new Failure(
      'conflict',
      say`destination: ${bookName(destination)} already has a card with this UID or from an earlier move, ${trusted(location.id)}, and its content differs. Compare the two, and delete the one that is not wanted.`,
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
  const earlier = await findEarlierCopy(account, subject, destination, {});
  const copy: Copy = earlier
    ? { ...earlier, location: earlier.stored.location, serverChanged: [], notes: [], ours: false }
    : await makeCopy(writer, subject, copyLocation(subject, destination));
  const copyId = trusted(copy.location.id);

  try {
    const now = await writer.read(original.location);
    if (now && now.fingerprint() !== original.fingerprint()) throw conflict();
    if (now) copy.notes = [...copy.notes, ...(await writer.delete(original))];
  } catch (error) {
    // A conflict may also mean that the original is gone, and then the copy is the only card.
    const left = await presence(writer, original.location);
    if (left === 'there' && isFailure(error, 'conflict')) {
      throw notMoved(say`${error.explanation} ${await takeBack(writer, original, copy)}`);
    }
    if (left !== 'gone') {
      const where =
        left === 'there'
          ? stays(original)
          : say`The original may still be at ${trusted(original.location.id)}.`;
      throw new Failure(
        'unconfirmed',
        say`The move is half done: a whole copy is at ${copyId}, but deleting the original failed. ${explain(error)} ${where} Repeat the call to finish the move.`,
      );
    }
  }
  // Another client that saw the contact twice may have deleted the copy while we deleted the original.
  if ((await presence(writer, copy.location)) === 'gone') throw await putBack(writer, subject);
  return copy;
}

/** A copy that was read back whole. Anything less throws, and the original stays. */
async function makeCopy(
  writer: CardWriter,
  { stored: original, card }: Subject,
  target: CardLocation,
): Promise<Copy> {
  const { stored, ...copy } = await writer.put(target, card).catch(async (error: unknown) => {
    const left = isFailure(error, 'unconfirmed') && (await writer.read(target).catch(() => undefined));
    if (left && !left.card)
      throw notMoved(
        say`The destination stored no vCard. ${await takeBack(writer, original, { stored: left, ours: true })}`,
      );
    throw new Failure(
      error instanceof Failure ? error.code : 'unconfirmed',
      say`Copying the contact failed. ${explain(error)} ${stays(original)}`,
    );
  });
  if (!stored) {
    throw notMoved(
      say`The copy at ${trusted(copy.location.id)} could not be read back. ${stays(original)} Repeat the call to finish the move.`,
    );
  }
  if (copy.serverChanged.length === 0) return { ...copy, stored };
  const lost = counted(copy.serverChanged.length, 'field');
  throw notMoved(
    say`The destination dropped or altered ${lost} of the card. ${await takeBack(writer, original, { ...copy, stored })}`,
  );
}

/** Deletes only a copy that this call made, while the original is seen to be there. Says where each is. */
async function takeBack(
  writer: CardWriter,
  original: StoredCard,
  { stored: copy, ours }: Pick<Copy, 'stored' | 'ours'>,
): Promise<Message> {
  const copyId = trusted(copy.location.id);
  if (!ours)
    return say`${stays(original)} The card at ${copyId} may be an earlier one, so it remains; compare the two.`;
  const left = await presence(writer, original.location);
  if (left === 'gone')
    return say`Another client has removed the original, so the copy was kept at ${copyId}.`;
  if (left === 'unknown')
    return say`${stays(original)} It could not be read again, so the copy was kept at ${copyId}; compare the two.`;
  try {
    await writer.requireUnchanged(copy);
    await writer.delete(copy);
    return say`${stays(original)} The copy was taken back.`;
  } catch {
    return say`${stays(original)} The copy could not be taken back and may remain at ${copyId}; compare the two, and delete that one.`;
  }
}

async function putBack(writer: CardWriter, { stored, card }: Subject): Promise<Failure> {
  const end = await writer.put(stored.location, card).then(
    ({ location }) => say`The original was put back at ${trusted(location.id)}.`,
    (error: unknown) =>
      say`Putting the original back failed. ${explain(error)} Restore the contact from the server's trash or a backup.`,
  );
  return notMoved(say`Another client deleted the copy while the original was being deleted. ${end}`);
}

function presence(writer: CardWriter, location: CardLocation): Promise<'there' | 'gone' | 'unknown'> {
  return writer.read(location).then(
    (stored) => (stored ? 'there' : 'gone'),
    () => 'unknown',
  );
}

function stays({ location }: StoredCard): Message {
  return say`The original stays at ${trusted(location.id)}.`;
}

function notMoved(message: Message): Failure {
  return new Failure('unconfirmed', say`The contact was not moved. ${message}`);
}
