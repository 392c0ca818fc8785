import type { ListAddressBooks } from '../../generated/handlers.ts';
import { readable } from '../books/model/paths.ts';

export const listAddressBooks: ListAddressBooks = async (_args, { account, note }) => {
  const { books, withheld, unmatched } = await account.registry.discover();
  for (const why of unmatched) note(why);
  return {
    address_books: books.map(({ id, canonicalPath, name, segment, readOnly }) => ({
      id,
      path: readable(canonicalPath),
      name: name || segment,
      read_only: readOnly,
    })),
    withheld,
    unmatched: unmatched.length,
  };
};
