import { randomUUID } from 'node:crypto';
import { type Book, versionForNewCards } from '../../books/model/book.ts';
import { requireWritable } from '../../books/registry/registry.ts';
import { say } from '../../messages/message.ts';
import type { Stamp } from '../../vcard/fields/model.ts';
import type { ToolContext } from '../handler/handler.ts';

/** The book for a new card: the one that `address_book` names, else the user's default, else the only writable one. */
export async function targetBook(reference: string | undefined, context: ToolContext): Promise<Book> {
  const book = await context.account.registry.bookOrOnly(reference, 'writable');
  requireWritable(book, say`address_book`);
  return book;
}

export async function writableBooks({ account }: ToolContext): Promise<Book[]> {
  return (await account.registry.books()).filter(({ readOnly }) => !readOnly);
}

export function stampFor(book: Book): Stamp {
  return { uid: randomUUID(), now: new Date(), version: versionForNewCards(book) };
}
