// What a contact leaves behind when it is deleted or moved: groups that name it, and other cards with its numbers.
import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import type { Book } from '../../../books/model/book.ts';
import { Failure } from '../../../messages/failure.ts';
import { counted, say, type Message } from '../../../messages/message.ts';
import type { Contact } from '../../../vcard/fields/model.ts';
import type { ToolContext } from '../../contract/handler.ts';
import { contentsFor, type Reading } from '../hints.ts';
import { isHeldByOne } from '../same-card.ts';

export function groupWarnings(groups: readonly string[] = []): Message[] {
  return groups.length > 0 ? [say`${counted(groups.length, 'group')} will list it as a missing member.`] : [];
}

/** The books in which a card other than `id` holds all the contact's numbers and e-mails. Undefined where that is not known. */
export async function booksHolding(
  contact: Contact,
  id: string,
  readings: readonly Reading[],
  context: ToolContext,
): Promise<Book[] | undefined> {
  if (contact.phones.length + contact.emails.length === 0) return undefined;
  const hint = say`Whether another card holds its numbers`;
  const read = await Promise.all(readings.map((reading) => contentsFor(hint, reading, context)));
  const holding: Book[] = [];
  for (const contents of read)
    if (contents && (await isHeldByOne(contact, othersIn(contents, id)))) holding.push(contents.book);
  return holding.length > 0 || read.every((contents) => contents?.complete) ? holding : undefined;
}

/** Two duplicates whose deletions are asked about together each count on the other. */
export async function requireStillHeld(
  contact: Contact,
  id: string,
  books: readonly Book[],
  context: ToolContext,
): Promise<void> {
  const read = await Promise.all(books.map((book) => context.account.contents(book, context)));
  const others = read.flatMap((contents) => othersIn(contents, id));
  if (await isHeldByOne(contact, others)) return;
  throw new Failure(
    'conflict',
    say`Conflict: the plan said that another card holds all its numbers and e-mails, and none does now. Repeat the call if it is still wanted.`,
  );
}

function othersIn({ contacts }: Contents, id: string): IndexedCard[] {
  return contacts.filter(({ location }) => location.id !== id);
}

export function heldWarnings(held: boolean | undefined): Message[] {
  if (held === undefined) return [];
  return [say`${held ? 'Another' : 'No other'} card holds all its numbers and e-mails.`];
}
