// What a contact leaves behind when it is deleted or moved: groups that name it, and other cards with its numbers.
import { counted, say, type Message } from '../../../messages/message.ts';
import type { Contact } from '../../../vcard/fields/model.ts';
import type { ToolContext } from '../../contract/handler.ts';
import { contentsFor, type Reading } from '../hints.ts';
import { isHeldByOne } from '../same-card.ts';

export function groupWarnings(groups: readonly string[] = []): Message[] {
  return groups.length > 0 ? [say`${counted(groups.length, 'group')} will list it as a missing member.`] : [];
}

/** Whether a card other than `id` holds all the contact's numbers and e-mails. Undefined where that is not known. */
export async function isHeldElsewhere(
  contact: Contact,
  id: string,
  readings: readonly Reading[],
  context: ToolContext,
): Promise<boolean | undefined> {
  if (contact.phones.length + contact.emails.length === 0) return undefined;
  const hint = say`Whether another card holds its numbers`;
  const books = await Promise.all(readings.map((reading) => contentsFor(hint, reading, context)));
  const others = books.flatMap((book) => book?.contacts ?? []).filter(({ location }) => location.id !== id);
  if (await isHeldByOne(contact, others)) return true;
  return books.every((book) => book?.complete) ? false : undefined;
}

export function heldWarnings(held: boolean | undefined): Message[] {
  if (held === undefined) return [];
  return [say`${held ? 'Another' : 'No other'} card holds all its numbers and e-mails.`];
}
