import type { BookAbilities, GetServerInfo } from '../../generated/handlers.ts';
import { readDavClasses, tryReports } from '../books/fetch/capabilities.ts';
import type { Book } from '../books/model/book.ts';

export const getServerInfo: GetServerInfo = async (_args, context) => {
  const { http, registry } = context.account;
  const { books } = await registry.discover();
  const describe = async (book: Book): Promise<BookAbilities> => {
    const { reports, textFilter } = await tryReports(http, book, context);
    const directory = book.directory || undefined;
    return { id: book.id, vcard_versions: book.versions, reports, text_filter: textFilter, directory };
  };
  const [abilities, classes] = await Promise.all([
    Promise.all(books.map(describe)),
    books[0] && readDavClasses(http, books[0], context),
  ]);
  return { sign_in: http.scheme, dav_classes: classes ?? [], address_books: abilities };
};
