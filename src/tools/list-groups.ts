import type { Group, ListGroups } from '../../generated/handlers.ts';
import type { IndexedCard } from '../books/index/indexed-card.ts';
import { groupsNaming } from '../books/account/uids.ts';
import { readContact } from '../vcard/read/contact.ts';
import { advice, say } from '../messages/message.ts';
import type { ToolContext } from './handler/handler.ts';
import { Rows } from './handler/rows.ts';
import { isLoading, listableContents, unreadableIn } from './lookup/each-book.ts';
import { openCardById } from './lookup/open-card.ts';
import { prefetchGroups, storedGroup } from './groups/stored-group.ts';
import { categoryRows } from './records/counts.ts';
import { groupSummaryRecord } from './records/records.ts';

export const listGroups: ListGroups = async ({ address_books, member }, context) => {
  // A bad id is refused before any book is loaded.
  if (member !== undefined) await context.account.registry.locate(member, say`member`);
  const [opened, contents] = await Promise.all([
    member === undefined ? undefined : openCardById(member, context, say`member`),
    listableContents(address_books, context),
  ]);
  const person = opened && readContact(opened.card);
  const groups = contents.flatMap((each) => {
    if (!person) return each.groups;
    return each.book.id === opened.location.book.id ? groupsNaming(each, person.uid) : [];
  });
  await prefetchGroups(groups, context);
  if (isLoading(contents)) return { groups: groupRows(groups, context), categories: new Rows([]) };

  const contacts = contents.flatMap((each) => each.contacts.map(({ outline }) => outline));
  const categories = categoryRows(contacts, person?.categories);
  if (groups.length + categories.rows.length === 0) {
    context.note(
      person
        ? say`This contact is in no group or category of the listed books. Leave out member to see them all.`
        : say`The listed books have no groups or categories.${advice('list_contacts', say`list_contacts can select by organization or place instead.`)}`,
    );
  }
  return { groups: groupRows(groups, context), categories, unreadable: unreadableIn(contents) || undefined };
};

function groupRows(groups: readonly IndexedCard[], context: ToolContext): Rows<Group> {
  return new Rows(
    groups.map((card) => ({
      id: card.location.id,
      order: card.sortKey,
      load: async () =>
        groupSummaryRecord({
          location: card.location,
          contact: card.read(),
          group: await storedGroup(card, context),
        }),
    })),
  );
}
