import type { GetGroup } from '../../generated/handlers.ts';
import { sortKeyOf } from '../books/index/indexed-card.ts';
import { say } from '../messages/message.ts';
import { Rows, textId } from './contract/rows.ts';
import { noteGaps } from './resolve/each-book.ts';
import { resolveMembers } from './resolve/memberships.ts';
import { openGroup } from './resolve/open-card.ts';
import { groupRecord, summaryRecord } from './records/records.ts';

export const getGroup: GetGroup = async ({ id }, context) => {
  const opened = await openGroup(id, 'read', context);
  const contents = noteGaps(await context.account.contents(opened.location.book, context), context);
  const { cards, others, missing } = resolveMembers(opened.group, contents);
  const members = [...cards.values()].flat();
  if (members.length > cards.size)
    context.note(say`Some cards share a member's UID, and all of them are listed.`);
  if (missing.length > 0 && !contents.exhaustive) {
    context.note(say`Some cards of the book could not be read, so unresolved members may still exist.`);
  }
  return {
    group: groupRecord(opened),
    members: new Rows(
      members.map((card) => ({ id: card.location.id, order: card.sortKey, load: () => summaryRecord(card) })),
    ),
    other_members: new Rows(
      others.map((uri) => ({ id: textId(uri), order: sortKeyOf(uri), load: () => uri })),
    ),
    unresolved: missing.length,
  };
};
