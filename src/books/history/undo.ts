// What an undo token brings back, and whether that is still safe.
import { HISTORY_DAYS, MAX_HISTORY_BYTES, MAX_HISTORY_WRITES } from '../../limits.ts';
import { badArgument, Failure } from '../../messages/failure.ts';
import { advice, say, trusted, type Message } from '../../messages/message.ts';
import { withRevision } from '../../vcard/edit/revise.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { holdsJust } from '../../vcard/read/read-back.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import type { Account } from '../account/account.ts';
import { cardsWithUid } from '../account/uids.ts';
import { bookName } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import type { CardLocation } from '../model/location.ts';
import { requireWritable } from '../registry/registry.ts';
import { type CardKind, contentDigest, type Entry, formerIds, undoTokenOf } from './entry.ts';
import type { HistoryReader } from './history.ts';

interface UndoContext extends CallScope {
  account: Account;
  history: HistoryReader;
}

const ARGUMENT = say`undo`;
const SEE_WRITES = advice('list_changes', say`list_changes with own_writes has the tokens, newest first.`);
const USE_INSTEAD = {
  update: {
    contact: advice('update_contact', say`Give it to update_contact, with the card's id.`),
    group: advice('update_group', say`Give it to update_group, with the group's id.`),
  },
  delete: {
    contact: advice('create_contact', say`Give it to create_contact.`),
    group: advice('create_group', say`Give it to create_group.`),
  },
};

/** The card as it was before the token's update. Undefined where that update never took effect. */
export async function cardBeforeUpdate(
  token: string,
  kind: CardKind,
  now: { location: CardLocation; card: Card },
  context: UndoContext,
): Promise<Card | undefined> {
  const { history } = context;
  const { entry, location, old } = await redeem(token, 'update', kind, context);
  const { id, book } = now.location;
  const sameCard =
    id === entry.id ||
    (book.id === location.book.id && formerIds((await history.list()).entries, id).includes(entry.id));
  if (!sameCard) throw refusal(say`belongs to another card, ${trusted(location.id)}.`);

  const isAsBefore = contentDigest(now.card) === contentDigest(old);
  const isAsWritten = await isAsLeftBy(entry, now.card, history);
  if (isAsBefore && (isAsWritten || entry.outcome !== 'written')) return undefined;
  if (isAsBefore)
    throw badArgument(say`There is nothing left to undo: the card has changed back to what it was.`);
  if (!isAsWritten) {
    throw new Failure(
      'conflict',
      say`The card has changed since that write, and undoing it would lose the later change. Undo later writes first, newest first.${advice(`update_${kind}`, say`Or set the old values with an ordinary update.`)}${SEE_WRITES}`,
    );
  }
  const hasRevision = old.lines.some(({ name }) => name === 'REV');
  return hasRevision ? withRevision(old, new Date()) : old;
}

/** The card that the token's delete removed, and where it was. `recheck` throws if that place is no longer free. */
export async function deletedCard(
  token: string,
  kind: CardKind,
  addressBook: string | undefined,
  context: UndoContext,
): Promise<{ card: Card; location: CardLocation; recheck: () => Promise<void> }> {
  const { entry, location, old } = await redeem(token, 'delete', kind, context);
  const { book } = location;
  const named = addressBook && (await context.account.registry.book(addressBook, say`address_book`));
  if (named && named.id !== book.id)
    throw refusal(say`restores a card to its own book, ${bookName(book)}. Leave out address_book.`);
  const recheck = async (): Promise<void> => {
    await Promise.all([requireFreePlace(location, old, context), requireNotRestored(entry, context)]);
  };
  await recheck();
  return { card: old, location, recheck };
}

/** The allowlist comes before all else that the entry could tell. */
async function redeem(
  token: string,
  action: 'update' | 'delete',
  kind: CardKind,
  { account, history }: UndoContext,
): Promise<{ entry: Entry; location: CardLocation; old: Card }> {
  const key = token.trim();
  const entry = await history.find(key);
  if (entry === 'damaged') throw damaged(key);
  if (!entry || !undoTokenOf(entry)) throw unknownToken(history);
  const location = await account.registry.locate(entry.id, ARGUMENT);
  if (entry.action !== action || entry.kind !== kind) {
    const given = entry.action === 'update' ? 'update' : 'delete';
    throw refusal(say`is the token of a ${entry.kind}'s ${given}.${USE_INSTEAD[given][entry.kind]}`);
  }
  requireWritable(location.book, ARGUMENT);
  const old = await history.oldCard(entry);
  if (!old) throw damaged(key);
  return { entry, location, old };
}

/** Where the write was never read back, the card must hold just what was sent. */
async function isAsLeftBy(entry: Entry, card: Card, history: HistoryReader): Promise<boolean> {
  if (entry.after) return contentDigest(card) === entry.after;
  const sent = await history.sentCard(entry);
  return sent !== undefined && holdsJust(sent, card);
}

/** SOGo ignores If-None-Match, and most servers let two cards share a UID. */
async function requireFreePlace(location: CardLocation, card: Card, context: UndoContext): Promise<void> {
  const { uid } = readContact(card);
  const [occupant, [twin]] = await Promise.all([
    context.account.read(location, context),
    uid ? cardsWithUid(context.account, location.book, uid, context) : [],
  ]);
  const inTheWay = occupant?.location ?? twin;
  if (!inTheWay) return;
  throw new Failure(
    'conflict',
    say`The deleted card may be back: the book already has a card with that ${occupant ? 'id' : 'UID'}, ${trusted(inTheWay.id)}.`,
  );
}

/** A card that came back under another id and UID, as on Google, leaves its old ones free. */
async function requireNotRestored(deletion: Entry, context: UndoContext): Promise<void> {
  const { account, history } = context;
  const restoration = (await history.list()).entries.find(
    ({ action, from, id, key }) =>
      action === 'create' && from === deletion.id && id !== from && key > deletion.key,
  );
  const location = restoration && (await account.registry.locate(restoration.id, ARGUMENT));
  if (location && (await account.read(location, context)))
    throw new Failure('conflict', say`The card is back already, as ${trusted(location.id)}.`);
}

function unknownToken({ durable }: HistoryReader): Failure {
  const kept = durable
    ? say`The history is kept for ${HISTORY_DAYS} days.`
    : say`Without CARDDAV_STATE_DIR the history ends when this server stops, and holds the last ${MAX_HISTORY_WRITES} writes or ${MAX_HISTORY_BYTES / 1024 / 1024} MB.`;
  return refusal(say`is not an undo_token in this account's history. ${kept}${SEE_WRITES}`);
}

/** The history has found a record under this key, so it is one of our own making. */
function damaged(key: string): Failure {
  return new Failure(
    'unreadable',
    say`This write's files in CARDDAV_STATE_DIR are damaged, missing or from a later release. What is left of the old card is in ${trusted(key)}.vcf there.`,
  );
}

function refusal(reason: Message): Failure {
  return badArgument(say`undo ${reason}`);
}
