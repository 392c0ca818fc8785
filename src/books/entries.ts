import { statusFailure } from '../dav/faults.ts';
import type { HttpReader } from '../dav/http.ts';
import type { MultistatusEnd } from '../dav/multistatus.ts';
import { type DavRequest, streamResources } from '../dav/reports.ts';
import { namesWithin } from '../dav/xml.ts';
import { MAX_INDEXED_CARDS } from '../limits.ts';
import { Failure } from '../voice/failure.ts';
import { say } from '../voice/words.ts';
import type { Book } from './book.ts';
import { CardLocation } from './location.ts';
import type { Work } from './work.ts';

/** What a reply says about one card. */
export interface CardEntry {
  location: CardLocation;
  gone: boolean;
  etag?: string;
  bytes?: Buffer;
}

export interface EntriesEnd extends MultistatusEnd {
  /** Entries whose href is no direct child of the book. They are counted and never requested. */
  strays: number;
}

export function tooManyCards(): Failure {
  return new Failure(
    'too_many',
    say`The book has more than ${MAX_INDEXED_CARDS} cards, the limit for listing. It can still be searched.`,
  );
}

/** Sends a request to a book and visits the cards in the reply. */
export async function streamEntries(
  http: HttpReader,
  book: Book,
  request: DavRequest,
  work: Work,
  visit: (entry: CardEntry) => void,
): Promise<EntriesEnd> {
  let strays = 0;
  const end = await streamResources(http, book.url.pathname, request, work.signal, (resource) => {
    const { href, status, properties, card } = resource;
    const location = CardLocation.at(book, href);
    const gone = status === 404 || status === 410;
    if (location === 'book') {
      if (status >= 300) throw statusFailure(status);
    } else if (namesWithin(properties.get('d:resourcetype')).includes('d:collection')) {
      // A collection inside a book is no card.
    } else if (location) {
      const etag = properties.get('d:getetag')?.text;
      // The copy keeps the ETag from holding its whole batch in memory.
      visit({ location, gone, etag: etag ? Buffer.from(etag).toString() : undefined, bytes: card });
    } else if (!gone) {
      strays++;
    }
  });
  return { ...end, strays };
}
