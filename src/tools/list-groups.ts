import type { Category, Group, ListGroups } from '../../generated/handlers.ts';
import { type IndexedCard, sortKeyOf } from '../books/index/indexed-card.ts';
import type { Outline } from '../search/filters/outline.ts';
import { groupsNaming } from '../books/account/uids.ts';
import { readContact } from '../vcard/read/contact.ts';
import { say } from '../messages/message.ts';
import type { ToolContext } from './contract/handler.ts';
import { Rows, textId } from './contract/rows.ts';
import { categoryKey } from './resolve/categories.ts';
import { listableContents, unreadableIn } from './resolve/each-book.ts';
import { openCard } from './resolve/open-card.ts';
import { groupSummaryRecord } from './records/records.ts';
import { storedGroup } from './resolve/stored-group.ts';

export const listGroups: ListGroups = async ({ address_books, member }, context) => {
  const opened = member === undefined ? undefined : await openCard(member, 'read', context, say`member`);
  const contents = await listableContents(address_books, context);
  const contacts = contents.flatMap((each) => each.contacts.map(({ contact }) => contact));
  const unreadable = unreadableIn(contents) || undefined;
  if (!opened) {
    const groups = contents.flatMap((each) => each.groups);
    return { groups: groupRows(groups, context), categories: categoryRows(contacts), unreadable };
  }

  const { uid, categories } = readContact(opened.card);
  const ownBook = contents.filter(({ book }) => book.id === opened.location.book.id);
  return {
    groups: groupRows(
      ownBook.flatMap((each) => groupsNaming(each, uid)),
      context,
    ),
    categories: categoryRows(contacts, new Set(categories.map(categoryKey))),
    unreadable,
  };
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

function categoryRows(contacts: readonly Outline[], only?: ReadonlySet<string>): Rows<Category> {
  const found = new Map<string, { name: string; count: number }>();
  for (const { categories } of contacts) {
    for (const [key, name] of new Map(categories.map((each) => [categoryKey(each), each]))) {
      if (!key || only?.has(key) === false) continue;
      const seen = found.get(key) ?? { name, count: 0 };
      // Of several spellings the same one is shown, in whatever order the server sent the cards.
      found.set(key, { name: name < seen.name ? name : seen.name, count: seen.count + 1 });
    }
  }
  return new Rows(
    [...found].map(([key, { name, count }]) => ({
      id: textId(key),
      order: sortKeyOf(name),
      load: () => ({ name, count, signals: { names: [name], texts: [name] } }),
    })),
  );
}
