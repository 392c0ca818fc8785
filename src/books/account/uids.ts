import { unlessRefused } from '../../dav/http/failures.ts';
import { uidKey } from '../../vcard/read/groups.ts';
import { badArgument, isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import type { Account } from './account.ts';
import { type Book, bookName } from '../model/book.ts';
import type { Contents } from '../index/contents.ts';
import type { IndexedCard } from '../index/indexed-card.ts';
import type { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';

/** The book's cards by `uidKey`. Most servers let two cards share a UID. */
export function byUid({ contacts, groups }: Contents): Map<string, IndexedCard[]> {
  const cards = new Map<string, IndexedCard[]>();
  for (const card of [...contacts, ...groups]) {
    if (!card.uid) continue;
    const key = uidKey(card.uid);
    if (!cards.get(key)?.push(card)) cards.set(key, [card]);
  }
  return cards;
}

export async function cardsWithUid(
  account: Account,
  book: Book,
  uid: string,
  scope: CallScope,
): Promise<CardLocation[]> {
  const key = uidKey(uid);
  const filtered = (): Promise<Contents> => account.filtered(book, [{ property: 'UID', text: key }], scope);
  const contents = await account.contents(book, scope).catch((error: unknown) => {
    if (isFailure(error, 'too_many')) return filtered();
    throw error;
  });
  const known = byUid(contents).get(key);
  if (known || contents.exhaustive) return (known ?? []).map(({ location }) => location);
  // The card may be one of those that could not be read. The server's filter can still name it.
  const hits = await unlessRefused(filtered());
  if (!hits) return [];
  const unread = hits.contacts.length + hits.groups.length === 0 ? hits.unreadableAt : [];
  return [...(byUid(hits).get(key) ?? []).map(({ location }) => location), ...unread];
}

export async function requireNewUid(
  account: Account,
  book: Book,
  uid: string,
  scope: CallScope,
): Promise<void> {
  const [twin] = await cardsWithUid(account, book, uid, scope);
  if (!twin) return;
  throw badArgument(
    say`raw_vcard: ${bookName(book)} already has a card with this UID, ${trusted(twin.id)}. Change that card, or leave out the UID line to make a second one.`,
  );
}

/** The groups of a book that name a UID. */
export function groupsNaming({ groups }: Contents, uid: string | undefined): IndexedCard[] {
  const key = uid && uidKey(uid);
  return key ? groups.filter(({ group }) => group?.members.some((member) => uidKey(member) === key)) : [];
}
