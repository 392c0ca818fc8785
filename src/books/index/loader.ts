// Fetches the cards that a check has marked as pending.
import { getCard } from '../../dav/cards.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { isWorthAnotherWay, unlessRefused } from '../../dav/http/failures.ts';
import {
  addressbookMultiget,
  addressbookQuery,
  type DavRequest,
  type TextCondition,
} from '../../dav/reports.ts';
import { MAX_CARD_BYTES } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import { cardIn, cardVersion, hasGroupedLine, parseCard } from '../../vcard/syntax/card.ts';
import { download, type Fetcher } from '../fetch/download.ts';
import { bareEtag, type EntriesEnd, streamEntries } from '../fetch/entries.ts';
import { listCards } from '../fetch/listing.ts';
import { quirksOf, USUAL } from '../fetch/quirks.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { type CardState, type CardStore, fetched, pending } from './card-store.ts';
import { INDEXED_PROPERTIES } from './indexed-card.ts';

/** After so many failed cards in a row, the server itself is suspected. */
const MAX_FAILURES_IN_A_ROW = 12;

/**
 * Only the indexed properties are asked for, which leaves photos out. Most servers send whole cards anyway. Of
 * those that trim, DAViCal and Stalwart also drop grouped lines such as `item1.EMAIL`. So VERSION is not asked for:
 * a card without it was trimmed, and is believed only once some trimmed card has shown that grouped lines survive.
 */
export class Loader {
  readonly #http: HttpReader;
  readonly #book: Book;
  readonly #store: CardStore;
  #trims = false;
  #keepsGroupedLines = false;

  constructor(http: HttpReader, book: Book, store: CardStore) {
    this.#http = http;
    this.#book = book;
    this.#store = store;
  }

  /** Fetches the cards that are pending now: by one query if that is most of the book, and else by multiget. */
  async load(scope: CallScope): Promise<void> {
    const store = this.#store;
    const quirks = quirksOf(this.#book, store.state.marker?.value);
    this.#keepsGroupedLines ||= quirks.keepsGroupedLines;
    if (store.unlisted) await this.#loadUnlisted(scope);
    else if (!quirks.slowQuery && store.pending.size > store.cards.size / 2) await this.#loadByQuery(scope);
    await this.#loadByMultiget(scope);
  }

  /** Fills the empty store with the cards that the server's own filter finds. */
  async loadMatches(anyOf: readonly TextCondition[], scope: CallScope): Promise<void> {
    const store = this.#store;
    const { capped, strays } = await this.#read(addressbookQuery(this.#properties(), anyOf), scope, (card) =>
      store.set(card.gap === 'foreign' ? pending(card) : card),
    );
    store.state = { complete: !capped, strays };
    await this.#loadByMultiget(scope);
  }

  /**
   * One query both lists the book and brings its cards. If a later call lists the book meanwhile, that listing
   * counts, and the query only brings cards that it names.
   */
  async #loadUnlisted(scope: CallScope): Promise<void> {
    const store = this.#store;
    const take = (card: CardState): void => {
      const listed = store.cards.get(card.location.id);
      const isAwaited = listed?.gap === 'pending' && card.etag !== undefined && listed.etag === card.etag;
      if (!store.unlisted && !isAwaited) return;
      store.set(card.gap === 'foreign' ? pending(card) : card);
      if (card.card) scope.advance?.();
    };
    let wholeReply: EntriesEnd | undefined;
    try {
      const end = await this.#query(scope, take);
      if (end && !end.capped && (store.cards.size > 0 || (await this.#isEmpty(scope)))) wholeReply = end;
    } finally {
      store.endUnlisted(wholeReply);
    }
  }

  /** Some servers answer any query that they dislike with nothing, so this asks in another way. */
  async #isEmpty(scope: CallScope): Promise<boolean> {
    const { entries, complete } = await listCards(this.#http, this.#book, USUAL, scope);
    return complete && entries.size === 0;
  }

  /** What the query does not bring stays pending, as does what is no vCard here and may be one by GET. */
  async #loadByQuery(scope: CallScope): Promise<void> {
    const store = this.#store;
    const asked = new Map(store.cards);
    await this.#query(scope, (card) => {
      const wanted = asked.get(card.location.id);
      if (wanted && card.card && store.settle(wanted, card)) scope.advance?.();
    });
  }

  /** Asks for every card. Nothing if that fails where multigets may still work. */
  async #query(scope: CallScope, visit: (card: CardState) => void): Promise<EntriesEnd | undefined> {
    try {
      return await this.#read(addressbookQuery(this.#properties()), scope, visit);
    } catch (error) {
      if (isWorthAnotherWay(error) || isFailure(error, 'stalled')) return undefined;
      throw error;
    }
  }

  /** Small cards come first, so that an early page has as many as it can. */
  async #loadByMultiget({ signal, advance }: CallScope): Promise<void> {
    const store = this.#store;
    const cards = [...store.pending].toSorted((a, b) => (a.size ?? 0) - (b.size ?? 0));
    const ended = new AbortController();
    const scope = { signal: signal ? AbortSignal.any([signal, ended.signal]) : ended.signal };
    let failures = 0;
    const fetcher: Fetcher<CardState, CardState | Error> = {
      many: (batch, found) => this.#multiget(batch, found, scope),
      one: (card) => this.#get(card, scope),
    };
    try {
      for await (const [wanted, result] of download(cards, fetcher)) {
        failures = result instanceof Error ? failures + 1 : 0;
        if (failures > MAX_FAILURES_IN_A_ROW) {
          // A run of bad cards and a failing server differ in whether some other card can be read.
          const other = store.find(({ card }) => card !== undefined) ?? cards.at(-1) ?? wanted;
          if (!(await unlessRefused(getCard(this.#http, other.location.path, signal)))) throw result;
          failures = 0;
        }
        const gap = isFailure(result, 'too_large') ? 'oversized' : 'failed';
        if (store.settle(wanted, result instanceof Error ? { location: wanted.location, gap } : result))
          advance?.();
      }
    } finally {
      ended.abort();
    }
  }

  async #multiget(
    cards: readonly CardState[],
    found: (id: string, card: CardState) => void,
    scope: CallScope,
  ): Promise<boolean> {
    const askedForWhole = this.#needsWholeCards();
    const request = addressbookMultiget(
      askedForWhole ? { whole: true } : this.#properties(),
      cards.map(({ location }) => location.path),
    );
    const asked = new Set(cards.map(({ location }) => location.id));
    const { capped } = await this.#read(request, scope, (card) => {
      if (card.gap !== 'pending' && asked.has(card.location.id)) found(card.location.id, card);
    });
    return !askedForWhole && this.#needsWholeCards() ? this.#multiget(cards, found, scope) : !capped;
  }

  /** Returns a failure that may concern this card alone, and throws any other. */
  async #get({ location }: CardState, { signal }: CallScope): Promise<CardState | Error> {
    try {
      const reply = await getCard(this.#http, location.path, signal);
      if (!reply) return { location, gap: 'missing' };
      return fetched({ location, etag: bareEtag(reply.etag) }, reply.bytes.length, parseCard(reply.bytes));
    } catch (error) {
      if (isWorthAnotherWay(error)) return error;
      throw error;
    }
  }

  /** Visits each card that a report names, as pending unless it came and can be believed. A card may be visited twice. */
  async #read(request: DavRequest, scope: CallScope, visit: (card: CardState) => void): Promise<EntriesEnd> {
    const asksForPart = request.body.includes('<card:prop ');
    const doubted: CardState[] = [];
    const end = await streamEntries(this.#http, this.#book, request, scope, (entry) => {
      const { gone, octets } = entry;
      if (gone) return;
      if (!octets) return visit(pending(entry));
      const card = octets.length > MAX_CARD_BYTES ? undefined : cardIn(octets);
      const state = fetched(entry, octets.length, card);
      if (!card || !asksForPart || cardVersion(card) !== undefined) return visit(state);
      this.#trims = true;
      this.#keepsGroupedLines ||= hasGroupedLine(card);
      if (this.#keepsGroupedLines) return visit(state);
      doubted.push(state);
      visit(pending(entry));
    });
    if (this.#keepsGroupedLines) for (const state of doubted) visit(state);
    return end;
  }

  #properties(): string[] {
    return [...(this.#keepsGroupedLines ? ['VERSION'] : []), ...INDEXED_PROPERTIES];
  }

  #needsWholeCards(): boolean {
    return this.#trims && !this.#keepsGroupedLines;
  }
}
