// Changes since a token (RFC 6578).
import { badReply, unlessRefused, isWorthAnotherWay } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { readProperties, syncCollection } from '../../dav/reports.ts';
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
  /** The Depth that the server took. */
  depth?: 0 | 1;
}

/** All changes since `since`, or every card for an empty one, across the pages of a server that caps replies. */
export async function changesSince(
  http: HttpReader,
  book: Book,
  since: string,
  scope: CallScope,
  depth: 0 | 1 = 0,
): Promise<Changes> {
  const entries = new Map<string, CardEntry>();
  const ask = async (token: string): Promise<EntriesEnd> => {
    try {
      return await streamEntries(http, book, syncCollection(token, depth), scope, (entry) => {
        // Radicale lists old deletions in a first sync.
        if (entry.gone && !since) entries.delete(entry.location.id);
        else if (entries.set(entry.location.id, entry).size > MAX_INDEXED_CARDS) throw tooManyCards();
      });
    } catch (error) {
      // The RFC demands Depth 0, and Google refuses it.
      if (depth === 1 || !isFailure(error, 'refused')) throw error;
      depth = 1;
      return ask(token);
    }
  };

  let strays = 0;
  for (let token = since, round = 0; round < MAX_ROUNDS; round++) {
    const end = await ask(token);
    strays += end.strays;
    if (!end.syncToken) throw badReply(say`has no sync token`);
    if (!end.capped) return { entries, token: end.syncToken, strays, depth };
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

/** The book's present token, where it has one. */
export async function currentSyncToken(
  http: HttpReader,
  book: Book,
  scope: CallScope,
): Promise<string | undefined> {
  if (!book.maySync) return undefined;
  const read = await unlessRefused(readProperties(http, book.url.pathname, ['d:sync-token'], scope.signal));
  const token = read?.texts[0];
  if (!/^\d{10}$/.test(token ?? '')) return token;
  // SOGo's property is the second of the last change, and would hide a further change within that second.
  // The token of its report allows for that.
  const earlier = String(Number(token) - 1);
  return (await changesUnlessRefused(http, book, earlier, scope))?.token ?? token;
}
