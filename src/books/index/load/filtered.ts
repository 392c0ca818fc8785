import type { HttpReader } from '../../../dav/http/client.ts';
import { addressbookQuery, type TextCondition } from '../../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../../limits.ts';
import { Failure, isFailure } from '../../../messages/failure.ts';
import { say } from '../../../messages/message.ts';
import type { Book } from '../../model/book.ts';
import type { CallScope } from '../../model/call-scope.ts';
import { CardStore, pending } from '../card-store.ts';
import { type Contents, contentsOf } from '../contents.ts';
import { CardSource } from './card-source.ts';
import { fetchPending } from './multiget.ts';

/** The cards that the server's own filter finds, apart from any index. */
export async function filteredContents(
  http: HttpReader,
  book: Book,
  anyOf: readonly TextCondition[],
  { signal }: CallScope,
): Promise<Contents> {
  const source = new CardSource(http, book);
  const store = new CardStore();
  try {
    const { capped, strays } = await source.read(
      addressbookQuery(source.properties, anyOf),
      { signal },
      (entry, state) => store.set(state && state.gap !== 'foreign' ? state : pending(entry)),
    );
    await fetchPending(source, store, { signal });
    return contentsOf(book, store.values(), { complete: !capped, strays });
  } catch (error) {
    if (!isFailure(error, 'too_many')) throw error;
    throw new Failure(
      'too_many',
      say`The server's filter finds more than ${MAX_INDEXED_CARDS} cards. Search for something more specific.`,
    );
  }
}
