import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { readGroup } from '../../vcard/read/groups.ts';
import type { Group } from '../../vcard/fields/model.ts';
import type { ToolContext } from '../contract/handler.ts';

/** A changed card gets a new entry in the index, so what was read for an entry stays true. */
const storedGroups = new WeakMap<IndexedCard, Group>();

/** A server that converts on read lists every group in Apple's convention, whichever it stores. */
export async function storedGroup(card: IndexedCard, context: ToolContext): Promise<Group | undefined> {
  const { location, group } = card;
  if (group?.convention === 'rfc' || !context.account.mayConvert(location.book)) return group;
  if (!storedGroups.has(card)) {
    const stored = (await unlessRefused(context.account.read(location, context)))?.card;
    const read = stored && readGroup(stored);
    if (read) storedGroups.set(card, read);
  }
  return storedGroups.get(card) ?? group;
}
