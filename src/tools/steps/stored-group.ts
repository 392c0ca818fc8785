import type { IndexedCard } from '../../books/indexed-card.ts';
import { ifAnswered } from '../../dav/faults.ts';
import { readGroup } from '../../vcard/groups.ts';
import type { Group } from '../../vcard/model.ts';
import type { ToolContext } from '../contract/handler.ts';

/** A server that converts on read lists every group in Apple's convention, whichever it stores. */
export async function storedGroup(
  { location, group }: IndexedCard,
  context: ToolContext,
): Promise<Group | undefined> {
  if (group?.convention === 'rfc' || !context.account.mayConvert(location.book)) return group;
  const stored = await ifAnswered(context.account.read(location, context));
  return (stored?.card && readGroup(stored.card)) ?? group;
}
