// A move is a copy, a check of the copy, and a deletion. At every step a whole card exists somewhere.
import { differingProperties } from '../../vcard/read/compare.ts';
import { explain, Failure, isFailure } from '../../messages/failure.ts';
import { counted, say, trusted, type Message } from '../../messages/message.ts';
import type { StoredCard } from '../fetch/stored-card.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import type { CardLocation } from '../model/location.ts';
import type { CardWriter, Written } from './card-writer.ts';
import type { Subject } from './change.ts';
import { type Destination, type Sources, surveyDestination } from './destination.ts';
import { conflict, WriteNotSeen } from './failures.ts';

type Presence = 'there' | 'gone' | 'unknown';

interface Copy extends Written {
  stored: StoredCard;
  /** False for a card that may have been there before this call, which is never deleted. */
  ours: boolean;
}

/** The whole copy that an interrupted move left in the destination. Throws if another card is in the way. */
export async function findEarlierCopy(
  sources: Sources,
  subject: Subject,
  destination: Book,
  scope: CallScope,
): Promise<Subject | undefined> {
  return (await surveyDestination(sources, subject, destination, scope)).earlierCopy;
}

export async function moveCard(
  writer: CardWriter,
  subject: Subject,
  { location, earlierCopy }: Destination,
): Promise<Written> {
  const original = subject.stored;
  const copy: Copy = earlierCopy
    ? { ...earlierCopy, location, serverChanged: [], notes: [], ours: false }
    : await makeCopy(writer, subject, location);

  let copyLeft: Presence;
  try {
    const guard = await writer.guard(original);
    if (!guard) throw conflict();
    const answer = await writer.sendDeletion(guard);
    const [notes, left] = await Promise.all([
      writer.confirmDeletion(guard, answer),
      presence(writer, copy.stored),
    ]);
    copy.notes.push(...notes);
    copyLeft = left;
  } catch (error) {
    await requireGone(writer, original, copy, error);
    copyLeft = await presence(writer, copy.stored);
  }
  // Another client that saw the contact twice may have deleted the copy while we deleted the original.
  if (copyLeft === 'gone') throw await putBack(writer, subject);
  return copy;
}

/** A copy that was read back whole. Anything less throws, and the original stays. */
async function makeCopy(
  writer: CardWriter,
  { stored: original, card }: Subject,
  target: CardLocation,
): Promise<Copy> {
  const { stored, ...written } = await writer.put(target, card).catch(async (error: unknown) => {
    const left = isFailure(error, 'unconfirmed') && (await writer.read(target).catch(() => undefined));
    if (left && !left.card)
      throw notMoved(
        say`The destination stored no vCard. ${await takeBack(writer, original, { stored: left, ours: true })}`,
      );
    const message = say`Copying the contact failed. ${explain(error)} ${stays(original)}`;
    throw error instanceof Failure && error.code !== 'unconfirmed'
      ? new Failure(error.code, message)
      : new WriteNotSeen(message);
  });
  if (!stored) {
    throw notMoved(
      say`The copy at ${trusted(written.location.id)} could not be read back. ${stays(original)} Repeat the call to finish the move.`,
    );
  }
  const copy = { ...written, stored, ours: !written.relocated };
  const lost = differingProperties(card, copy.card).length;
  if (lost === 0) return copy;
  throw notMoved(
    say`The destination dropped or altered ${counted(lost, 'field')} of the card. ${await takeBack(writer, original, copy)}`,
  );
}

/** After a failed deletion. If the original is gone all the same, the copy is the only card and the move is done. */
async function requireGone(
  writer: CardWriter,
  original: StoredCard,
  copy: Copy,
  error: unknown,
): Promise<void> {
  const left = await presence(writer, original);
  if (left === 'gone') return;
  // A server that takes no request for the original's name would refuse a repeated move too.
  const cannotFinish =
    isFailure(error, 'conflict') || (original.source === 'multiget' && isFailure(error, 'refused'));
  if (left === 'there' && cannotFinish)
    throw notMoved(say`${explain(error)} ${await takeBack(writer, original, copy)}`);
  const where =
    left === 'there' ? stays(original) : say`The original may still be at ${trusted(original.location.id)}.`;
  throw new Failure(
    'unconfirmed',
    say`The move is half done: a whole copy is at ${trusted(copy.location.id)}, but deleting the original failed. ${explain(error)} ${where} Repeat the call to finish the move.`,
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
  const left = await presence(writer, original);
  if (left === 'gone')
    return say`Another client has removed the original, so the copy was kept at ${copyId}.`;
  if (left === 'unknown')
    return say`${stays(original)} It could not be read again, so the copy was kept at ${copyId}; compare the two.`;
  try {
    const guard = await writer.guard(copy);
    if (!guard) throw conflict();
    await writer.delete(guard);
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

function presence(writer: CardWriter, stored: StoredCard): Promise<Presence> {
  return writer.exists(stored).then(
    (exists) => (exists ? 'there' : 'gone'),
    () => 'unknown',
  );
}

function stays({ location }: StoredCard): Message {
  return say`The original stays at ${trusted(location.id)}.`;
}

function notMoved(message: Message): Failure {
  return new WriteNotSeen(say`The contact was not moved. ${message}`);
}
