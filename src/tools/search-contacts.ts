import type { SearchContacts } from '../../generated/handlers.ts';
import type { Book } from '../books/model/book.ts';
import type { Contents } from '../books/index/contents.ts';
import { unlessRefused } from '../dav/http/failures.ts';
import { parseQuery, type Query, serverFilter } from '../search/query/parse.ts';
import { search } from '../search/query/rank.ts';
import { isFailure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import type { ToolContext } from './contract/handler.ts';
import { ordinal, Rows } from './contract/rows.ts';
import { eachBook, unreadableIn } from './resolve/each-book.ts';
import { summaryRecord } from './records/records.ts';

const BEST_SCORE = 999_999;

type Searched = Contents & { path: 'local' | 'server_filter' };

export const searchContacts: SearchContacts = async (args, context) => {
  const query = await parseQuery(args.query ?? '', args.fields);
  const books = await context.account.registry.books(args.address_books);
  const searched = await eachBook(books, context, (book) => candidatesIn(book, query, context));
  const { hits, approximate } = search(
    query,
    searched.flatMap(({ contacts }) => contacts),
  );

  const [path = 'local', otherPath] = new Set(searched.map((each) => each.path));
  if (approximate && hits.length > 0)
    context.note(say`Nobody matches exactly. These names are spelled nearly so.`);
  if (hits.length === 0 && (otherPath || path === 'server_filter')) {
    context.note(
      say`The server's own filter was used, which may need accents and spelling exactly as stored.`,
    );
  }
  if (hits.length === 0 && query.clauses.length > 1) {
    context.note(say`No contact has all these words. Try fewer, such as the name alone.`);
  }
  const rows = hits.map(({ entry, score, matched }) => ({
    id: entry.location.id,
    order: ordinal(BEST_SCORE - score) + entry.sortKey,
    load: () => ({ ...summaryRecord(entry), matched, approximate: approximate || undefined }),
  }));
  return {
    contacts: new Rows(rows),
    search_path: otherPath ? 'mixed' : path,
    unreadable: unreadableIn(searched) || undefined,
  };
};

/** Each way of searching a book is the other's fallback. */
async function candidatesIn(book: Book, query: Query, context: ToolContext): Promise<Searched> {
  const { account } = context;
  const local = async (): Promise<Searched> => ({
    ...(await account.contents(book, context)),
    path: 'local',
  });
  const filtered = async (): Promise<Searched> => ({
    ...(await account.filtered(book, serverFilter(query), context)),
    path: 'server_filter',
  });

  if (book.directory || context.settings.serverSearch) {
    const answer = await unlessRefused(filtered());
    if (!answer) return local();
    // The filter of SOGo's directory can find nothing where a listing does.
    if (answer.complete && (!book.directory || answer.contacts.length > 0)) return answer;
    const listed = await local().catch(() => answer);
    return listed.contacts.length > answer.contacts.length ? listed : answer;
  }
  try {
    return await local();
  } catch (error) {
    if (isFailure(error, 'too_many')) return filtered();
    const answer = isFailure(error, 'refused') ? await unlessRefused(filtered()) : undefined;
    if (answer) return answer;
    throw error;
  }
}
