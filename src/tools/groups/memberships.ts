import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { byUid } from '../../books/account/uids.ts';
import { isUidReference, uidKey } from '../../vcard/read/groups.ts';
import type { Group } from '../../vcard/fields/model.ts';
import { badArgument, type Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import type { Located } from '../lookup/open-card.ts';

export interface Members {
  /** By `uidKey`. Several cards may share a UID. */
  cards: Map<string, IndexedCard[]>;
  /** References that are not cards, such as `mailto:` addresses. */
  others: string[];
  /** References to cards that the book does not have. */
  missing: string[];
}

export function resolveMembers({ members }: Group, contents: Contents): Members {
  const inBook = byUid(contents);
  const resolved: Members = { cards: new Map(), others: [], missing: [] };
  for (const [key, member] of new Map(members.map((uri) => [uidKey(uri), uri]))) {
    const cards = inBook.get(key);
    if (cards) resolved.cards.set(key, cards);
    else (isUidReference(member) ? resolved.missing : resolved.others).push(member);
  }
  return resolved;
}

/** The UIDs of the contacts that are to be members of a group in this book. */
export function memberUids(members: readonly Located[], contents: Contents): string[] {
  const cards = new Map([...contents.contacts, ...contents.groups].map((card) => [card.location.id, card]));
  return members.map(({ location, argument }) => {
    const card = cards.get(location.id);
    const refuse = (reason: Message): Failure => badArgument(say`${argument} ${reason}`);
    if (location.book.id !== contents.book.id)
      throw refuse(say`is in another address book. Members must be in the group's own.`);
    if (!card) throw refuse(say`is no readable card; it may have been deleted or moved.`);
    if (card.group) throw refuse(say`is a group. Only contacts can be members.`);
    if (!card.uid)
      throw refuse(say`has no UID, by which a group names its members. Save it once in a contacts app.`);
    return card.uid;
  });
}
