import type { GetGroup } from '../../generated/handlers.ts';
import { sortKeyOf } from '../books/index/indexed-card.ts';
import { shownFields } from '../search/field-names.ts';
import { say } from '../messages/message.ts';
import { Rows, textId } from './handler/rows.ts';
import { noteGaps } from './lookup/each-book.ts';
import { resolveMembers } from './groups/memberships.ts';
import { openGroupAt } from './lookup/open-card.ts';
import { groupRecord } from './records/records.ts';
import { summaryBuilder } from './records/summaries.ts';

export const getGroup: GetGroup = async ({ id, show }, context) => {
  const shown = shownFields(show);
  const location = await context.account.registry.locate(id, say`id`);
  const [opened, contents] = await Promise.all([
    openGroupAt(location, context),
    context.account.contentsSoFar(location.book, context),
  ]);
  noteGaps(contents, context);
  const { cards, others, missing } = resolveMembers(opened.group, contents);
  const members = [...cards.values()].flat();
  if (members.length > cards.size)
    context.note(say`Some cards share a member's UID, and all of them are listed.`);
  if (missing.length > 0 && !contents.exhaustive && !contents.loading) {
    context.note(say`Some cards of the book could not be read, so unresolved members may still exist.`);
  }
  const summary = summaryBuilder(shown, [contents], context);
  return {
    group: groupRecord(opened),
    members: new Rows(
      members.map((card) => ({ id: card.location.id, order: card.sortKey, load: () => summary(card) })),
    ),
    // A card that has not been loaded yet may have any URI as its UID.
    other_members: new Rows(
      contents.loading
        ? []
        : others.map((uri) => ({ id: textId(uri), order: sortKeyOf(uri), load: () => uri })),
    ),
    unresolved: contents.loading ? undefined : missing.length,
  };
};
