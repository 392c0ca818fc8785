// Which books an export covers, and which of their cards.
import type { Account } from '../../books/account/account.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { Failure } from '../../messages/failure.ts';
import { counted, quoted, say } from '../../messages/message.ts';
import { groupMembers } from '../../tools/groups/named-groups.ts';
import type { Tally } from './tally.ts';

interface Scope {
  book?: string;
  group?: string;
  /** Leaves out the books that the server generates. */
  ownContactsOnly: boolean;
}

export interface Selected {
  book: Book;
  /** Absent where every card is wanted. */
  ids?: ReadonlySet<string>;
}

export async function select(account: Account, scope: Scope, tally: Tally): Promise<Selected[]> {
  const books = await chooseBooks(account, scope, tally);
  if (scope.group === undefined) return books.map((book) => ({ book }));

  tally.status = say`Reading the contacts to find the group's members...`;
  const contents = await Promise.all(books.map((book) => account.contents(book, {})));
  const members = scope.group.trim() ? groupMembers(scope.group, contents) : undefined;
  for (const { book, complete, unreadable } of contents) {
    if (!complete) tally.fault(say`The server lists only a part of ${bookName(book)}.`);
    if (unreadable > 0)
      tally.tell(
        say`${counted(unreadable, 'unreadable card')} of ${bookName(book)} may belong to the group.`,
      );
  }
  if (!members) throw new Failure('not_found', say`No group or category is named ${quoted(scope.group)}.`);
  if (members.size === 0) tally.tell(say`The group has no members.`);
  const locations = [...members].map(({ location }) => location);
  return books.flatMap((book) => {
    const ids = locations.flatMap((location) => (location.book.id === book.id ? location.id : []));
    return ids.length > 0 ? { book, ids: new Set(ids) } : [];
  });
}

async function chooseBooks({ registry }: Account, scope: Scope, tally: Tally): Promise<Book[]> {
  if (scope.book !== undefined) return [await registry.book(scope.book, say`BOOK`)];
  const books = await registry.books();
  if (books.length === 0)
    throw new Failure('not_found', say`No address book is in reach. Run carddav-mcp doctor.`);
  return books.filter((book) => {
    const kind = book.directory
      ? 'a directory'
      : scope.ownContactsOnly && book.generated && 'a generated book';
    if (kind) tally.tell(say`Skipped ${bookName(book)}, ${kind}. Name it to export what it lists.`);
    return !kind;
  });
}
