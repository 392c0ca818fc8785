import { randomUUID } from 'node:crypto';
import { type Book, versionForNewCards } from '../../books/model/book.ts';
import { requireWritable } from '../../books/registry/registry.ts';
import type { Stamp } from '../../vcard/fields/model.ts';
import { say } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';

/** The book that the `address_book` argument names for a new card, or else the only writable one. */
export async function targetBook(reference: string | undefined, context: ToolContext): Promise<Book> {
  const book = await context.account.registry.bookOrOnly(reference, 'writable');
  requireWritable(book, say`address_book`);
  return book;
}

export function stampFor(book: Book): Stamp {
  return { uid: randomUUID(), now: new Date(), version: versionForNewCards(book) };
}
