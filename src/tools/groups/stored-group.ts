// A server that converts on read lists every group in Apple's convention, whichever it stores.
import { multigetAsStored } from '../../books/fetch/stored-multiget.ts';
import { VERSIONS } from '../../books/fetch/stored-version.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import type { Group } from '../../vcard/fields/model.ts';
import { readGroup } from '../../vcard/read/groups.ts';
import { type Card, parseCard } from '../../vcard/syntax/card.ts';
import type { ToolContext } from '../handler/handler.ts';

/** The most that a page holds. Further groups are read one by one. */
const MAX_AT_ONCE = 500;

/** A changed card gets a new entry in the index, so what was read for an entry stays true. */
const storedGroups = new WeakMap<IndexedCard, Group>();

function isInDoubt(card: IndexedCard, { account }: ToolContext): boolean {
  return (
    card.group?.convention === 'apple' && account.mayConvert(card.location.book) && !storedGroups.has(card)
  );
}

function remember(card: IndexedCard, stored: Card | undefined): void {
  const group = stored && readGroup(stored);
  if (group) storedGroups.set(card, group);
}

/** The group as it is stored. */
export async function storedGroup(card: IndexedCard, context: ToolContext): Promise<Group | undefined> {
  if (isInDoubt(card, context)) {
    remember(card, (await unlessRefused(context.account.read(card.location, context)))?.card);
  }
  return storedGroups.get(card) ?? card.group;
}

/** Settles in one trip most of what `storedGroup` would ask about these groups one by one. */
export async function prefetchGroups(groups: readonly IndexedCard[], context: ToolContext): Promise<void> {
  const doubtful = groups.filter((card) => isInDoubt(card, context)).slice(0, MAX_AT_ONCE);
  const books = new Map(doubtful.map(({ location: { book } }) => [book.id, book]));
  await Promise.all(
    [...books.values()].map(async (book) => {
      const cards = doubtful.filter(({ location }) => location.book.id === book.id);
      const asked = cards.map(({ location }) => ({ location }));
      const found = await unlessRefused(
        multigetAsStored(context.account.http, book, asked, { versionsOf: () => VERSIONS }, context),
      );
      for (const card of cards) {
        const bytes = found?.get(card.location.id);
        if (bytes) remember(card, parseCard(bytes));
      }
    }),
  );
}
