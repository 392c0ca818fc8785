import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookQuery, type DavRequest, propfind } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import type { Book } from '../model/book.ts';
import { isListingCostly } from './quirks.ts';
import { type CardEntry, streamEntries, tooManyCards } from './entries.ts';
import { changesSince } from './sync.ts';
import type { CallScope } from '../model/call-scope.ts';

export interface Listing {
  /** By card id. */
  entries: Map<string, CardEntry>;
  /** False when the server capped its reply and offers no way to get the rest. */
  complete: boolean;
  strays: number;
  /** Where the listing came by sync-collection. */
  token?: string;
  /** How long the server took to begin its reply. */
  latencyMs?: number;
}

/** The name and ETag of every card, and mostly its size, by the first way that the server answers in full. */
export async function listCards(
  http: HttpReader,
  book: Book,
  scope: CallScope,
  { ctag, maxCards = MAX_INDEXED_CARDS }: { ctag?: string; maxCards?: number } = {},
): Promise<Listing> {
  const collect = async (request: DavRequest): Promise<Listing> => {
    const entries = new Map<string, CardEntry>();
    const start = performance.now();
    let latencyMs: number | undefined;
    const { capped, blank, strays } = await streamEntries(http, book, request, scope, (entry) => {
      latencyMs ??= performance.now() - start;
      if (!entry.gone && entries.set(entry.location.id, entry).size > maxCards) throw tooManyCards();
    });
    // A PROPFIND of an empty book still names the book.
    return { entries, complete: !capped && !blank, strays, latencyMs };
  };
  const byPropfind = (): Promise<Listing> =>
    collect(propfind(1, ['d:getetag', 'd:getcontentlength', 'd:resourcetype']));
  const bySync = async (): Promise<Listing> => ({
    ...(await changesSince(http, book, '', scope)),
    complete: true,
  });
  const byQuery = async (): Promise<Listing> => {
    const listing = await collect(addressbookQuery([]));
    // Some servers answer any query that they dislike with nothing.
    return { ...listing, complete: listing.complete && listing.entries.size > 0 };
  };

  const syncing = book.maySync ? [bySync] : [];
  const ways = isListingCostly(ctag) ? [byQuery, byPropfind, ...syncing] : [byPropfind, ...syncing, byQuery];
  let best: Listing | undefined;
  let failure: unknown;
  for (const way of ways) {
    try {
      const listing = await way();
      if (listing.complete && listing.entries.size >= (best?.entries.size ?? 0)) return listing;
      if (listing.entries.size > (best?.entries.size ?? 0)) best = { ...listing, complete: false };
    } catch (error) {
      if (!isWorthAnotherWay(error)) throw error;
      failure ??= error;
    }
  }
  if (!best && failure) throw failure;
  return best ?? { entries: new Map(), complete: false, strays: 0 };
}
