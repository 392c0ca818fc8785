// Asks the server what has changed in a book, drops what is gone, and marks what is new or changed as pending.
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { readProperty } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import { bareEtag, type CardEntry, tooManyCards } from '../fetch/entries.ts';
import { listCards } from '../fetch/listing.ts';
import { type Marker, type MarkerReading, readMarker } from '../fetch/marker.ts';
import { type Quirks, quirksOf } from '../fetch/quirks.ts';
import { type Changes, changesUnlessRefused } from '../fetch/sync.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { type BookState, type CardStore, type CardState, pending } from './card-store.ts';

/** The wait for a sync token, and what each known card adds: Radicale reads the whole book for every token. */
const TOKEN_WAIT_MS = 3000;
const TOKEN_WAIT_MS_PER_CARD = 0.1;
/** A server goes on working at a token that we gave up. Asking again soon would only add to that work. */
const SLOW_TOKEN_PAUSE_MS = 60_000;

/** The cards that we have written since the last check, by id, each as it was read back if it was. */
type OwnWrites = ReadonlyMap<string, CardState | undefined>;

export class Checker {
  readonly #http: HttpReader;
  readonly #book: Book;
  readonly #store: CardStore;
  #syncDepth?: 0 | 1;
  #refusedToken?: string;
  #slowToken?: { until: number; quirks: Quirks };
  #isFirstCheck = true;
  /** The marker at which the book was last found beyond the limit, and how many times in a row. */
  #tooLarge = { marker: '', times: 0 };

  constructor(http: HttpReader, book: Book, store: CardStore) {
    this.#http = http;
    this.#book = book;
    this.#store = store;
  }

  async check(written: OwnWrites, scope: CallScope): Promise<void> {
    const store = this.#store;
    const { contradictions } = store;
    const state = await this.#askAndCompare(written, scope);
    this.#isFirstCheck = false;
    // A fetch that ran beside this check may have contradicted it.
    store.state = store.contradictions === contradictions ? state : { ...state, marker: undefined };
    store.retryGaps();
  }

  /**
   * By the sync report where it is trusted, and else by comparing markers, which is skipped when we know of a write.
   * A changed marker, or any doubt, leads to the listing.
   */
  async #askAndCompare(written: OwnWrites, scope: CallScope): Promise<BookState> {
    const { state } = this.#store;
    const { marker } = state;
    const quirks = quirksOf(this.#book, marker?.value);
    const read = (): Promise<MarkerReading> =>
      readMarker(this.#http, this.#book, scope, { kind: marker?.kind });
    if (!marker) {
      const before = await this.#markerUnlessSlow(scope);
      const isFirstLoad = this.#isFirstCheck && this.#store.cards.size === 0;
      if (!isFirstLoad || before.quirks.listBy !== 'query') return this.#list(before, written, scope);
      // The query that fetches the cards would only repeat the one that lists them.
      this.#store.unlisted = { marker: before.marker };
      return state;
    }

    if (marker.kind === 'token' && quirks.trustsSync && marker.value !== this.#refusedToken) {
      const changes = await this.#changesSince(marker, quirks, written, scope);
      if (changes && this.#store.cards.size + changes.entries.size <= MAX_INDEXED_CARDS) {
        this.#compare(changes.entries, quirks, written);
        return { ...state, marker: { kind: 'token', value: changes.token } };
      }
    } else if (written.size === 0) {
      const [now, isSameBook] = await Promise.all([
        read(),
        !quirks.markerIsCounter || this.#hasCardOtherThan(new Map(), scope),
      ]);
      return now.marker?.value === marker.value && isSameBook ? state : this.#list(now, written, scope);
    }
    return this.#list(quirks.markerInListing ? { quirks } : await read(), written, scope);
  }

  /**
   * Radicale takes up to minutes over the first token of a book that was imported. Until it has one, the book is
   * listed at every call, and the ctag only tells which server this is.
   */
  async #markerUnlessSlow(scope: CallScope): Promise<MarkerReading> {
    if (this.#slowToken && performance.now() < this.#slowToken.until)
      return { quirks: this.#slowToken.quirks };
    const patienceMs = Math.round(TOKEN_WAIT_MS + TOKEN_WAIT_MS_PER_CARD * this.#store.cards.size);
    try {
      return await readMarker(this.#http, this.#book, scope, { patienceMs });
    } catch (error) {
      if (!isFailure(error, 'stalled')) throw error;
      const ctag = readProperty(this.#http, this.#book.url.pathname, 'cs:getctag', scope.signal);
      const quirks = quirksOf(this.#book, await unlessRefused(ctag));
      this.#slowToken = { until: performance.now() + SLOW_TOKEN_PAUSE_MS, quirks };
      return { quirks };
    }
  }

  /** Nothing where the report is refused or looks wrong. */
  async #changesSince(
    { value: token }: Marker,
    quirks: Quirks,
    written: OwnWrites,
    scope: CallScope,
  ): Promise<Changes | undefined> {
    const changes = await changesUnlessRefused(this.#http, this.#book, token, scope, {
      depth: this.#syncDepth,
    });
    if (!changes) {
      this.#refusedToken = token;
      return undefined;
    }
    this.#syncDepth = changes.depth;
    const entries = [...changes.entries.values()];
    const hasUnclearNames =
      changes.strays > 0 || (quirks.rawHrefsInReports && entries.some(({ escaped }) => escaped));
    const hidesChanges = entries.length === 0 && changes.token !== token;
    const lacksOwnWrite = [...written.keys()].some((id) => !changes.entries.has(id));
    if (hasUnclearNames || hidesChanges || lacksOwnWrite) return undefined;

    // A token that the server has forgotten gets the whole book. Then every card that the reply leaves out is gone.
    const mayBeWholeBook = !quirks.refusesUnknownTokens && entries.length > written.size;
    return mayBeWholeBook && !(await this.#hasCardOtherThan(changes.entries, scope)) ? undefined : changes;
  }

  /** Asks for one of our cards besides these, and says whether the server still has it as we do. */
  async #hasCardOtherThan(named: ReadonlyMap<string, CardEntry>, { signal }: CallScope): Promise<boolean> {
    const card = this.#store.find(({ location, gap }) => gap !== 'missing' && !named.has(location.id));
    if (!card) return true;
    const found = await unlessRefused(readProperty(this.#http, card.location.path, 'd:getetag', signal));
    return found !== undefined && bareEtag(found) === card.etag;
  }

  /** `before` was read before the listing, so whatever changes in between shows at the next check. */
  async #list(before: MarkerReading, written: OwnWrites, scope: CallScope): Promise<BookState> {
    const { quirks } = before;
    const at = before.marker?.value ?? '';
    const timesTooLarge = at && at === this.#tooLarge.marker ? this.#tooLarge.times : 0;
    this.#store.forgetMarker();
    // One such reply may be a fault. After two, the book is not counted again until it changes.
    if (timesTooLarge >= 2) throw tooManyCards();
    const listing = await listCards(this.#http, this.#book, quirks, scope).catch((error: unknown) => {
      if (isFailure(error, 'too_many')) this.#tooLarge = { marker: at, times: timesTooLarge + 1 };
      throw error;
    });

    const { entries, complete, strays } = listing;
    this.#store.unlisted = undefined;
    for (const id of this.#store.cards.keys()) if (!entries.has(id)) this.#store.delete(id);
    this.#compare(entries, quirks, written);
    const marker = quirks.markerInListing ? listing.marker : before.marker;
    return { marker: complete ? marker : undefined, complete, strays };
  }

  #compare(entries: ReadonlyMap<string, CardEntry>, { reusesEtags }: Quirks, written: OwnWrites): void {
    const store = this.#store;
    for (const [id, entry] of entries) {
      const isCurrent = (card: CardState | undefined): card is CardState =>
        !reusesEtags && entry.etag !== undefined && card?.etag === entry.etag;
      const readBack = written.get(id);
      if (entry.gone) store.delete(id);
      else if (isCurrent(readBack)) store.set(readBack);
      else if (!isCurrent(store.cards.get(id))) store.set(pending(entry));
    }
  }
}
