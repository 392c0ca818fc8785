// Changes since a token (RFC 6578).
import { badReply, unlessRefused, isWorthAnotherWay } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { readProperty, syncCollection } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import { type CardEntry, type EntriesEnd, streamEntries, tooManyCards } from './entries.ts';
import type { CallScope } from '../model/call-scope.ts';

const MAX_ROUNDS = 2000;

export interface Changes {
  /** By card id. Each card's latest state counts. */
  entries: Map<string, CardEntry>;
  token: string;
  strays: number;
  /** The reply had no entry at all, not even the book's own. */
  blank?: boolean;
  /** The Depth that the server took. */
  depth?: 0 | 1;
}

/** All changes since `since`, or every card for an empty one, across the pages of a server that caps replies. */
export async function changesSince(
  http: HttpReader,
  book: Book,
  since: string,
  scope: CallScope,
  { depth = 1, maxCards = MAX_INDEXED_CARDS }: { depth?: 0 | 1; maxCards?: number } = {},
): Promise<Changes> {
  const entries = new Map<string, CardEntry>();
  const add = (entry: CardEntry): void => {
    // Radicale lists old deletions in a first sync.
    if (entry.gone && !since) entries.delete(entry.location.id);
    else if (entries.set(entry.location.id, entry).size > maxCards) throw tooManyCards();
  };
  const ask = async (token: string): Promise<EntriesEnd> => {
    try {
      return await streamEntries(http, book, syncCollection(token, depth), scope, add, Infinity);
    } catch (error) {
      // The RFC demands Depth 0, but Google answers that with "no changes", whatever has changed. So it is the
      // second choice, and believed only if it reports something or the token is still the present one.
      if (depth === 0 || !isFailure(error, 'refused')) throw error;
      depth = 0;
      const end = await ask(token);
      if (token && end.blank && token !== (await readSyncToken(http, book, scope))) throw error;
      return end;
    }
  };

  let strays = 0;
  for (let token = since, round = 0; round < MAX_ROUNDS; round++) {
    const end = await ask(token);
    strays += end.strays;
    if (!end.syncToken) throw badReply(say`has no sync token`);
    if (!end.capped)
      return { entries, token: end.syncToken, strays, blank: end.blank && entries.size === 0, depth };
    if (end.syncToken === token) break;
    token = end.syncToken;
  }
  throw badReply(say`leaves changes out and gives no way to get them`);
}

/** Nothing where a listing has to do instead. More changes than an index holds may be mostly deletions. */
export async function changesUnlessRefused(
  ...args: Parameters<typeof changesSince>
): Promise<Changes | undefined> {
  try {
    return await changesSince(...args);
  } catch (error) {
    if (isFailure(error, 'too_many') || isWorthAnotherWay(error)) return undefined;
    throw error;
  }
}

async function readSyncToken(
  http: HttpReader,
  book: Book,
  { signal }: CallScope,
): Promise<string | undefined> {
  return unlessRefused(readProperty(http, book.url.pathname, 'd:sync-token', signal));
}
