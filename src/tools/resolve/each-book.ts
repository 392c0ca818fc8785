import { type Book, bookName } from '../../books/model/book.ts';
import type { Contents } from '../../books/index/contents.ts';
import { explain, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';

const BOOKS_AT_ONCE = 6;

/** Reads several books. One that fails is named in the notes; the call fails only when all do. */
export async function eachBook<T extends Contents>(
  books: readonly Book[],
  context: ToolContext,
  read: (book: Book) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  const errors: unknown[] = [];
  for (let start = 0; start < books.length; start += BOOKS_AT_ONCE) {
    const batch = books.slice(start, start + BOOKS_AT_ONCE);
    const outcomes = await Promise.all(
      batch.map((book) =>
        read(book).then(
          (contents) => ({ book, contents }),
          (error: unknown) => ({ book, error }),
        ),
      ),
    );
    for (const outcome of outcomes) {
      if ('contents' in outcome) {
        results.push(noteGaps(outcome.contents, context));
        continue;
      }
      if (isFailure(outcome.error, 'sign_in', 'secret_command', 'cancelled')) throw outcome.error;
      errors.push(outcome.error);
      context.note(say`The result lacks ${bookName(outcome.book)}. ${explain(outcome.error)}`);
    }
  }
  if (results.length === 0 && errors.length > 0) throw errors[0];
  return results;
}

export function noteGaps<T extends Contents>(contents: T, context: ToolContext): T {
  if (!contents.complete) {
    context.note(
      say`The server cut short its reply for ${bookName(contents.book)}, so the result is incomplete.`,
    );
  }
  return contents;
}

/** The contents of the named books, or of all that can be listed. */
export async function listableContents(
  references: readonly string[] | undefined,
  context: ToolContext,
): Promise<Contents[]> {
  const books = await context.account.registry.books(references);
  const chosen =
    references?.length || books.length === 1 ? books : books.filter(({ directory }) => !directory);
  for (const book of books.filter(({ directory }) => directory)) {
    const effect = chosen.includes(book)
      ? 'it may list only some of its entries'
      : 'it is searched but not listed';
    context.note(say`The ${bookName(book)} is a directory, so ${effect}.`);
  }
  return eachBook(chosen, context, (book) => context.account.contents(book, context));
}

export function unreadableIn(contents: readonly Contents[]): number {
  return contents.reduce((sum, { unreadable }) => sum + unreadable, 0);
}
