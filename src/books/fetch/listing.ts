import type { HttpReader } from '../../dav/http/client.ts';
import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import { addressbookQuery, type DavRequest, propfind } from '../../dav/reports.ts';
import { MAX_TOKEN_WAIT_MS } from '../../limits.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { type CardEntry, streamEntries } from './entries.ts';
import { type Marker, MARKER_PROPERTIES, markerIn, readMarker } from './marker.ts';
import type { Quirks } from './quirks.ts';
import { changesSince } from './sync.ts';

export interface Listing {
  /** By card id. */
  entries: Map<string, CardEntry>;
  /** False when the server capped its reply and offers no way to get the rest. */
  complete: boolean;
  strays: number;
  /** Where the same reply had one. */
  marker?: Marker;
}

/** The name and ETag of every card, and mostly its size, by the first way that the server answers in full. */
export async function listCards(
  http: HttpReader,
  book: Book,
  { listBy, markerInListing }: Quirks,
  scope: CallScope,
  maxCards?: number,
): Promise<Listing> {
  const collect = async (request: DavRequest): Promise<Listing> => {
    const entries = new Map<string, CardEntry>();
    const add = (entry: CardEntry): void => {
      if (!entry.gone) entries.set(entry.location.id, entry);
    };
    const { capped, blank, strays, own } = await streamEntries(http, book, request, scope, add, maxCards);
    // A PROPFIND of an empty book still names the book.
    return { entries, complete: !capped && !blank, strays, marker: markerIn(book, own) };
  };
  const ways: Record<Quirks['listBy'], () => Promise<Listing>> = {
    propfind() {
      const marker = markerInListing ? MARKER_PROPERTIES : [];
      return collect(propfind(1, ['d:getetag', 'd:getcontentlength', 'd:resourcetype', ...marker]));
    },
    async sync() {
      const { entries, strays, token } = await changesSince(http, book, '', scope, { maxCards });
      return { entries, complete: true, strays, marker: { kind: 'token', value: token } };
    },
    async query() {
      const listing = await collect(addressbookQuery([]));
      // Some servers answer any query that they dislike with nothing.
      return { ...listing, complete: listing.complete && listing.entries.size > 0 };
    },
  };

  let best: Listing | undefined;
  let failure: unknown;
  for (const way of new Set([listBy, 'propfind', 'sync', 'query'] as const)) {
    if (way === 'sync' && !book.maySync) continue;
    try {
      const listing = await ways[way]();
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

/** As `listCards`, for a caller that has no index: of a book of any size, on a server that it does not know yet. */
export async function listBook(
  http: HttpReader,
  book: Book,
  scope: CallScope,
): Promise<Listing & { quirks: Quirks }> {
  const { quirks } = await readMarker(http, book, scope, { patienceMs: MAX_TOKEN_WAIT_MS });
  return { ...(await listCards(http, book, quirks, scope, Infinity)), quirks };
}
