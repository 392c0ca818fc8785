// Hints are what the index adds to a result, such as possible_duplicates or a contact's groups. They decide nothing,
// so one that is late or fails is left out with a note.
import { groupsNaming } from '../../books/account/uids.ts';
import type { Contents } from '../../books/index/contents.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { explain, isFailure } from '../../messages/failure.ts';
import { duplicatesOf } from '../../search/duplicates/sets.ts';
import { counted, say, type Message } from '../../messages/message.ts';
import type { Contact } from '../../vcard/fields/model.ts';
import type { ToolContext } from '../handler/handler.ts';
import { noteGaps } from '../lookup/each-book.ts';

/** A look at a book's index that is under way. It never rejects, so it may be left unawaited. */
export type Reading = Promise<{ book: Book; contents: Contents } | { book: Book; error: unknown }>;

/** Call this before awaiting the card's own GET, so that the two requests go out together. */
export function startReading(book: Book, context: ToolContext): Reading {
  return context.account.contentsSoFar(book, context).then(
    (contents) => ({ book, contents }),
    (error: unknown) => ({ book, error }),
  );
}

/** The whole book, or undefined with a note on why `hint` goes without it. */
export async function contentsFor(
  hint: Message,
  reading: Reading,
  context: ToolContext,
): Promise<Contents | undefined> {
  const read = await reading;
  if ('error' in read) {
    if (isFailure(read.error, 'cancelled', 'sign_in', 'secret_command')) throw read.error;
    context.note(say`${hint} is not known for ${bookName(read.book)}. ${explain(read.error)}`);
    return undefined;
  }
  if (!read.contents.loading) return read.contents;
  context.markLoading();
  context.note(say`${hint} is left out for ${bookName(read.book)}, which is still loading.`);
  return undefined;
}

/** The ids of the groups that name a contact. Undefined where that is not known. */
export async function groupsOf(
  { uid }: Contact,
  hint: Message,
  reading: Reading,
  context: ToolContext,
): Promise<string[] | undefined> {
  const contents = await contentsFor(hint, reading, context);
  return contents && groupsNaming(contents, uid).map(({ location }) => location.id);
}

export async function possibleDuplicates(
  contact: Contact,
  books: readonly Book[],
  context: ToolContext,
): Promise<string[]> {
  const read = await Promise.all(
    books.map((book) => contentsFor(say`possible_duplicates`, startReading(book, context), context)),
  );
  const cards = read.flatMap((contents) => (contents ? noteGaps(contents, context).contacts : []));
  return (await duplicatesOf(contact, cards)).map(({ location }) => location.id).toSorted();
}

export function groupWarnings(groups: readonly string[] = []): Message[] {
  return groups.length > 0 ? [say`${counted(groups.length, 'group')} will list it as a missing member.`] : [];
}
