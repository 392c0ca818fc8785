import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { byUid, groupsNaming } from '../../books/account/uids.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { isUidReference, uidKey } from '../../vcard/read/groups.ts';
import type { Group } from '../../vcard/fields/model.ts';
import { explain, Failure, isFailure } from '../../messages/failure.ts';
import { counted, say, type Message } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';
import type { Located } from './locate-all.ts';
import type { OpenCard } from './open-card.ts';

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
    const refuse = (reason: Message): Failure => new Failure('bad_argument', say`${argument} ${reason}`);
    if (location.book.id !== contents.book.id)
      throw refuse(say`is in another address book. Members must be in the group's own.`);
    if (!card) throw refuse(say`is no readable card; it may have been deleted or moved.`);
    if (card.group) throw refuse(say`is a group. Only contacts can be members.`);
    if (!card.uid)
      throw refuse(say`has no UID, by which a group names its members. Save it once in a contacts app.`);
    return card.uid;
  });
}

/** The groups that will still name a contact after it has left its book. Failing to learn that stops nothing. */
export async function groupsLeftBehind(
  { location, card }: OpenCard,
  context: ToolContext,
): Promise<{ ids: string[]; warning: Message }> {
  try {
    const contents = await context.account.contents(location.book, context);
    const ids = groupsNaming(contents, readContact(card).uid).map((group) => group.location.id);
    return {
      ids,
      warning:
        ids.length > 0 ? say` ${counted(ids.length, 'group')} will list it as a missing member.` : say``,
    };
  } catch (error) {
    if (isFailure(error, 'cancelled')) throw error;
    context.note(say`still_in_groups is not known. ${explain(error)}`);
    return { ids: [], warning: say`` };
  }
}
