// The cards of one book that a search goes through: the index, what the server's own filter finds, or both.
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import type { Book } from '../../books/model/book.ts';
import type { CallScope } from '../../books/model/call-scope.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import type { TextCondition } from '../../dav/reports.ts';
import { isFailure } from '../../messages/failure.ts';
import type { ToolContext } from '../handler/handler.ts';

type Candidates = Contents & { path: 'local' | 'server_filter' | 'mixed' };

/** The conditions of each look-up. They are worked out only if the server is asked. */
export type Filters = () => TextCondition[][];

/** Most indexes load sooner, and then the server is spared a query that some take seconds over. */
const FILTER_HEAD_START_MS = 12_000;
/** Servers turn a filter into one SQL expression, whose size is limited. */
const LOOK_UPS_PER_REQUEST = 5;

/** Books whose filter was once too slow are not asked again: a server finishes a query that we gave up, and that holds up the load. */
const slowToFilter = new WeakSet<Book>();

/** Each way of searching a book is the other's fallback. */
export async function candidatesIn(book: Book, filters: Filters, context: ToolContext): Promise<Candidates> {
  const filtered = (): Promise<Candidates> => fromServer(book, filters, context, context);
  const listed = async (): Promise<Candidates> => ({
    ...(await context.account.contentsSoFar(book, context)),
    path: 'local',
  });

  if (book.directory || context.settings.serverSearch) {
    const answer = await unlessRefused(filtered());
    if (!answer) return listed();
    // The filter of SOGo's directory can find nothing where a listing does.
    if (answer.complete && (!book.directory || answer.contacts.length > 0)) return answer;
    const listing = await listed().catch(() => answer);
    if (listing.loading) return merged(listing, answer);
    return listing.contacts.length > answer.contacts.length ? listing : answer;
  }
  try {
    return await helpedByServer(book, listed(), filters, context);
  } catch (error) {
    if (isFailure(error, 'too_many')) return filtered();
    const answer = isFailure(error, 'refused') ? await unlessRefused(filtered()) : undefined;
    if (answer) return answer;
    throw error;
  }
}

async function fromServer(
  book: Book,
  filters: Filters,
  { account }: ToolContext,
  scope: CallScope,
): Promise<Candidates> {
  const lookUps = filters();
  const answers = Array.from({ length: Math.ceil(lookUps.length / LOOK_UPS_PER_REQUEST) }, (_, request) => {
    const start = request * LOOK_UPS_PER_REQUEST;
    return account.filtered(book, lookUps.slice(start, start + LOOK_UPS_PER_REQUEST).flat(), scope);
  });
  return { ...(await Promise.all(answers)).reduce(merged), path: 'server_filter' };
}

/** If the index is not loaded by the deadline, adds what the server's filter has found by then. */
async function helpedByServer(
  book: Book,
  listing: Promise<Candidates>,
  filters: Filters,
  context: ToolContext,
): Promise<Candidates> {
  const { deadline } = context;
  if (deadline === undefined || slowToFilter.has(book)) return listing;
  const abort = new AbortController();
  let found: Contents | undefined;
  let isAsking = false;
  const ask = async (): Promise<void> => {
    isAsking = true;
    // The index answers whether or not the filter fails.
    found = await fromServer(book, filters, context, { signal: abort.signal }).catch(() => undefined);
    isAsking = false;
  };
  const timer = setTimeout(
    () => void ask(),
    Math.max(0, deadline - FILTER_HEAD_START_MS - performance.now()),
  );
  try {
    const loaded = await listing;
    if (loaded.loading && isAsking) slowToFilter.add(book);
    return loaded.loading && found ? { ...merged(loaded, found), path: 'mixed' } : loaded;
  } finally {
    clearTimeout(timer);
    abort.abort();
  }
}

function merged<T extends Contents>(first: T, second: Contents): T {
  return {
    ...first,
    contacts: distinct([...first.contacts, ...second.contacts]),
    groups: distinct([...first.groups, ...second.groups]),
    unreadable: Math.max(first.unreadable, second.unreadable),
    complete: first.complete && second.complete,
  };
}

function distinct(cards: readonly IndexedCard[]): IndexedCard[] {
  return [...new Map(cards.map((card) => [card.location.id, card])).values()];
}
