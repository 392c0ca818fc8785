import type { HttpReader } from '../../../dav/http/client.ts';
import type { DavRequest, WantedCard } from '../../../dav/reports.ts';
import { MAX_CARD_BYTES } from '../../../limits.ts';
import { cardIn, cardVersion, hasGroupedLine } from '../../../vcard/syntax/card.ts';
import { type CardEntry, type EntriesEnd, streamEntries } from '../../fetch/entries.ts';
import type { Book } from '../../model/book.ts';
import type { CallScope } from '../../model/call-scope.ts';
import { type CardState, fetched } from '../card-store.ts';
import { INDEXED_PROPERTIES } from '../indexed-card.ts';

/**
 * Reads a book's cards from reports, and learns what the server does when it is asked for some properties only.
 *
 * Most servers send whole cards whatever is asked. Of those that trim, DAViCal and Stalwart also drop grouped
 * lines such as `item1.EMAIL`. So VERSION is left out of the request: a card without it was trimmed, and is
 * believed only once some trimmed card has shown that grouped lines survive.
 */
export class CardSource {
  readonly http: HttpReader;
  readonly book: Book;
  keepsGroupedLines = false;
  sendsPhotos = false;
  #trims = false;

  constructor(http: HttpReader, book: Book) {
    this.http = http;
    this.book = book;
  }

  /** What a query asks for. */
  get properties(): string[] {
    return [...(this.keepsGroupedLines ? ['VERSION'] : []), ...INDEXED_PROPERTIES];
  }

  /** What a multiget asks for, since its answer has to be believed. */
  get reliableProperties(): WantedCard {
    return this.#trims && !this.keepsGroupedLines ? { whole: true } : this.properties;
  }

  /** Visits each card that the reply names, with its state if it came whole. A card may be visited twice. */
  async read(
    request: DavRequest,
    scope: CallScope,
    visit: (entry: CardEntry, state?: CardState) => void,
  ): Promise<EntriesEnd> {
    const asksForPart = request.body.includes('<card:prop ');
    const doubted: [CardEntry, CardState][] = [];
    const end = await streamEntries(this.http, this.book, request, scope, (entry) => {
      const { gone, octets } = entry;
      if (gone) return;
      if (!octets) return visit(entry);
      const card = octets.length > MAX_CARD_BYTES ? undefined : cardIn(octets);
      const state = fetched(entry, octets.length, card);
      this.sendsPhotos ||= card?.lines.some((line) => line.name === 'PHOTO' && line.isBinary) ?? false;
      if (!card || !asksForPart || cardVersion(card) !== undefined) return visit(entry, state);
      this.#trims = true;
      this.keepsGroupedLines ||= hasGroupedLine(card);
      if (this.keepsGroupedLines) return visit(entry, state);
      doubted.push([{ ...entry, octets: undefined }, state]);
      visit(entry);
    });
    if (this.keepsGroupedLines) for (const [entry, state] of doubted) visit(entry, state);
    return end;
  }
}
