// Turns an undo token into the change that brings the old card back.
import { cardsWithUid } from '../../books/account/uids.ts';
import { type CardKind, contentDigest, type Entry, undoTokenOf } from '../../books/history/entry.ts';
import { formerIds } from '../../books/history/former-ids.ts';
import type { HistoryReader } from '../../books/history/history.ts';
import { HISTORY_DAYS, MAX_HISTORY_BYTES, MAX_HISTORY_WRITES } from '../../limits.ts';
import { bookName } from '../../books/model/book.ts';
import type { CardLocation } from '../../books/model/location.ts';
import { requireWritable } from '../../books/registry/registry.ts';
import type { Change, Creation, Subject } from '../../books/write/change.ts';
import { holdsJust } from '../../books/write/read-back.ts';
import { Failure } from '../../messages/failure.ts';
import { advice, say, trusted, type Message } from '../../messages/message.ts';
import { withRevision } from '../../vcard/edit/revise.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import type { ToolContext } from '../contract/handler.ts';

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

export async function undoUpdate(
  token: string,
  kind: CardKind,
  subject: Subject,
  context: ToolContext,
): Promise<Extract<Change, { kind: 'update' | 'none' }>> {
  const { history } = context;
  const { entry, location, old } = await redeem(token, 'update', kind, context);
  const { id, book } = subject.stored.location;
  const sameCard =
    id === entry.id ||
    (book.id === location.book.id && formerIds((await history.list()).entries, id).includes(entry.id));
  if (!sameCard) throw refusal(say`belongs to another card, ${trusted(location.id)}.`);

  const isAsBefore = contentDigest(subject.card) === contentDigest(old);
  const isAsWritten = await isAsLeftBy(entry, subject.card, history);
  if (isAsBefore && (isAsWritten || entry.outcome !== 'written')) return { kind: 'none', subject };
  if (isAsBefore) throw refusal(say`has nothing left to undo: the card has changed back to what it was.`);
  if (!isAsWritten) {
    throw new Failure(
      'conflict',
      say`undo: the card has changed since that write, and undoing it would lose the later change. Undo later writes first, newest first, or set the old values with an ordinary update.${SEE_WRITES}`,
    );
  }
  const hasRevision = old.lines.some(({ name }) => name === 'REV');
  return { kind: 'update', subject, card: hasRevision ? withRevision(old, new Date()) : old };
}

export async function undoDelete(
  token: string,
  kind: CardKind,
  addressBook: string | undefined,
  context: ToolContext,
): Promise<Creation> {
  const { entry, location, old } = await redeem(token, 'delete', kind, context);
  const { book } = location;
  const named = addressBook && (await context.account.registry.book(addressBook, say`address_book`));
  if (named && named.id !== book.id)
    throw refusal(say`restores a card to its own book, ${bookName(book)}. Leave out address_book.`);
  const recheck = async (): Promise<void> => {
    await Promise.all([requireFreePlace(location, old, context), requireNotRestored(entry, context)]);
  };
  await recheck();
  return { kind: 'create', book, card: old, restoreAt: location, recheck };
}

/** The allowlist comes before all else that the entry could tell. */
async function redeem(
  token: string,
  action: 'update' | 'delete',
  kind: CardKind,
  { account, history }: ToolContext,
): Promise<{ entry: Entry; location: CardLocation; old: Card }> {
  const entry = await history.find(token.trim());
  if (entry === 'damaged') throw damaged();
  if (!entry || !undoTokenOf(entry)) throw unknownToken(history);
  const location = await account.registry.locate(entry.id, ARGUMENT);
  if (entry.action !== action || entry.kind !== kind) {
    const given = entry.action === 'update' ? 'update' : 'delete';
    throw refusal(say`is the token of a ${entry.kind}'s ${given}.${USE_INSTEAD[given][entry.kind]}`);
  }
  requireWritable(location.book, ARGUMENT);
  const old = await history.oldCard(entry);
  if (!old) throw damaged();
  return { entry, location, old };
}

/** Where the write was never read back, the card must hold just what was sent. */
async function isAsLeftBy(entry: Entry, card: Card, history: HistoryReader): Promise<boolean> {
  if (entry.after) return contentDigest(card) === entry.after;
  const sent = await history.sentCard(entry);
  return sent !== undefined && holdsJust(sent, card);
}

/** SOGo ignores If-None-Match, and most servers let two cards share a UID. */
async function requireFreePlace(location: CardLocation, card: Card, context: ToolContext): Promise<void> {
  const { uid } = readContact(card);
  const [occupant, [twin]] = await Promise.all([
    context.account.read(location, context),
    uid ? cardsWithUid(context.account, location.book, uid, context) : [],
  ]);
  const inTheWay = occupant?.location ?? twin;
  if (!inTheWay) return;
  throw new Failure(
    'conflict',
    say`undo: the book already has a card with that ${occupant ? 'id' : 'UID'}, ${trusted(inTheWay.id)}. The deleted card may be back already; read that one.`,
  );
}

/** A card that came back under another id and UID, as on Google, leaves its old ones free. */
async function requireNotRestored(deletion: Entry, context: ToolContext): Promise<void> {
  const { account, history } = context;
  const restoration = (await history.list()).entries.find(
    ({ action, from, id, key }) =>
      action === 'create' && from === deletion.id && id !== from && key > deletion.key,
  );
  const location = restoration && (await account.registry.locate(restoration.id, ARGUMENT));
  if (location && (await account.read(location, context)))
    throw new Failure('conflict', say`undo: the card is back already, as ${trusted(location.id)}.`);
}

function unknownToken({ durable }: HistoryReader): Failure {
  const kept = durable
    ? say`The history is kept for ${HISTORY_DAYS} days.`
    : say`Without CARDDAV_STATE_DIR the history ends when this server stops, and holds the last ${MAX_HISTORY_WRITES} writes or ${MAX_HISTORY_BYTES / 1024 / 1024} MB.`;
  return refusal(say`is not an undo_token in this account's history. ${kept}${SEE_WRITES}`);
}

function damaged(): Failure {
  return new Failure(
    'unreadable',
    say`undo: this token's files in CARDDAV_STATE_DIR are damaged, missing or from a later release. What is left of the old card is in the .vcf file named like the token.`,
  );
}

function refusal(reason: Message): Failure {
  return new Failure('bad_argument', say`undo ${reason}`);
}
