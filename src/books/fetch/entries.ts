import { badReply, statusFailure } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { isCollection, type MultistatusEnd, type Resource } from '../../dav/xml/multistatus.ts';
import { type DavRequest, readResources } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Octets } from '../../text/octets.ts';
import type { Book } from '../model/book.ts';
import { detached } from '../../text/detached.ts';
import { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';

/** Ends a reply that goes on without naming further cards. */
const MAX_SURPLUS_ENTRIES = 10_000;

/** What a reply says about one card. */
export interface CardEntry {
  location: CardLocation;
  gone: boolean;
  /** As `bareEtag` gives it. */
  etag?: string;
  /** As stored, in bytes. */
  size?: number;
  octets?: Octets;
  /** The name in its href has a percent escape. */
  escaped: boolean;
}

export interface EntriesEnd extends MultistatusEnd {
  /** Entries whose href is no direct child of the book. They are counted and never requested. */
  strays: number;
  /** It has no entry at all, not even the book's own. */
  blank: boolean;
  /** The book's own entry. */
  own?: Resource;
}

export function tooManyCards(): Failure {
  return new Failure(
    'too_many',
    say`The book has more than ${MAX_INDEXED_CARDS} cards, the limit for listing. It can still be searched.`,
  );
}

/** An ETag for comparing versions of a card, without what servers and compressing proxies put around it. */
export function bareEtag(etag: string | undefined): string | undefined {
  return etag ? detached(etag.trim().replace(/^(?:W\/)?"|(?:-gzip|-br)?"$/g, '')) : undefined;
}

/** Sends a request to a book and visits the cards in the reply. After a reset, a card may be visited twice. */
export function streamEntries(
  http: HttpReader,
  book: Book,
  request: DavRequest,
  { signal }: CallScope,
  visit: (entry: CardEntry) => void,
  maxCards = MAX_INDEXED_CARDS,
): Promise<EntriesEnd> {
  // Listings keep their entries, so they must not keep cards that came unasked.
  const asksForCards = request.body.includes('<card:address-data');
  return http.read({ ...request, path: book.url.pathname, signal }, async (reply) => {
    const seen = new Set<string>();
    let entries = 0;
    let strays = 0;
    let own: Resource | undefined;
    const end = await readResources(reply, (resource) => {
      const entry = entryOf(book, asksForCards ? resource : { ...resource, card: undefined });
      if (entry === 'stray') strays++;
      else if (entry === 'book') own = resource;
      else if (entry) {
        if (seen.add(entry.location.id).size > maxCards) throw tooManyCards();
        visit(entry);
      }
      if (++entries - seen.size > MAX_SURPLUS_ENTRIES) {
        throw badReply(
          say`has more than ${MAX_SURPLUS_ENTRIES} entries that repeat or are not the book's cards`,
        );
      }
    });
    return { ...end, strays, own, blank: entries === 0 };
  });
}

/** Nothing for a collection inside it. */
function entryOf(book: Book, resource: Resource): CardEntry | 'book' | 'stray' | undefined {
  const { href, status, properties, card } = resource;
  const location = CardLocation.at(book, href);
  const gone = status === 404 || status === 410;
  if (location === 'book') {
    if (status >= 300) throw statusFailure(status);
    return 'book';
  }
  if (isCollection(resource)) return undefined;
  if (!location) return gone ? undefined : 'stray';
  const size = Number(properties.get('d:getcontentlength')?.text) || undefined;
  return {
    location,
    gone,
    etag: bareEtag(properties.get('d:getetag')?.text),
    size,
    octets: card,
    escaped: /%[\da-f]{2}[^/]*$/i.test(href),
  };
}
