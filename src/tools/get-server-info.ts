import type { BookAbilities, GetServerInfo } from '../../generated/handlers.ts';
import { readDavClasses, tryReports } from '../books/fetch/capabilities.ts';

export const getServerInfo: GetServerInfo = async (_args, context) => {
  const { http, registry } = context.account;
  const { books } = await registry.discover();
  const abilities: BookAbilities[] = [];
  for (const book of books) {
    const { reports, textFilter } = await tryReports(http, book, context);
    const directory = book.directory || undefined;
    abilities.push({
      id: book.id,
      vcard_versions: book.versions,
      reports,
      text_filter: textFilter,
      directory,
    });
  }
  const classes = books[0] && (await readDavClasses(http, books[0], context));
  return { sign_in: http.scheme, dav_classes: classes ?? [], address_books: abilities };
};
