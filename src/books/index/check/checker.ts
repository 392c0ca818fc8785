// Finds out which cards have changed, by sync token, by ctag or by ETags, and makes those pending.
import type { HttpReader } from '../../../dav/http/client.ts';
import { unlessRefused } from '../../../dav/http/failures.ts';
import { readCtag, readCtagAndDate, readCtagAndToken } from '../../fetch/ctag.ts';
import { listCards, type Listing } from '../../fetch/listing.ts';
import { isContentHash, isListingCostly, keepsGroupedLines } from '../../fetch/quirks.ts';
import type { Sighting } from '../../fetch/sighting.ts';
import { changesSince, changesUnlessRefused, currentSyncToken } from '../../fetch/sync.ts';
import type { Book } from '../../model/book.ts';
import type { CallScope } from '../../model/call-scope.ts';
import { type CardStore, pending } from '../card-store.ts';
import type { CardSource } from '../load/card-source.ts';
import type { Coverage, Loader } from '../load/loader.ts';
import { isKnown, looksDead, type SpotCheck, spotCheck } from './hidden-changes.ts';
import { Oversize } from './oversize.ts';
import type { AppliedWrites } from './own-writes.ts';

/** Up to this size, even a server that reads every card for its sync token gives it quickly. */
const SMALL_BOOK_CARDS = 1000;
/** After this long, the book may have been made anew and have counted up to the same ctag or token. */
const PAUSE_MS = 60_000;

interface Markers {
  ctag?: string;
  syncToken?: string;
}

/** The cards match the state that its markers stand for, or are newer. */
export interface SyncState extends Coverage, Markers {
  /** The ctag last seen, whatever has happened since. Its form tells of the server. */
  lastCtag?: string;
}

export class Checker {
  /** Undefined until the store names the book's cards. */
  state?: SyncState;
  readonly oversize = new Oversize();
  readonly #source: CardSource;
  readonly #http: HttpReader;
  readonly #book: Book;
  readonly #store: CardStore;
  readonly #loader: Loader;
  #checkedAt = -Infinity;
  #syncDepth?: 0 | 1;
  #refusedToken?: string;
  /** The server has neither a ctag nor a token that it takes. */
  #etagsOnly = false;
  #askingForToken = false;

  constructor(source: CardSource, store: CardStore, loader: Loader) {
    this.#source = source;
    this.#http = source.http;
    this.#book = source.book;
    this.#store = store;
    this.#loader = loader;
  }

  /** `recent` is from a moment ago. That is early enough to start a load from, and proves nothing fresh. */
  async check(own: AppliedWrites, recent: Sighting | undefined, scope: CallScope): Promise<void> {
    const { state } = this;
    // A ctag may be slow to show our write, and a hash can return to its earlier value.
    if (state && own.count > 0) state.ctag = undefined;
    this.#source.keepsGroupedLines ||= keepsGroupedLines(state?.lastCtag);
    const paused = performance.now() - this.#checkedAt > PAUSE_MS && !isContentHash(state?.lastCtag);
    const needsSpotCheck = state?.syncToken ? paused || own.count > 0 : paused && state?.ctag;
    const spot = needsSpotCheck
      ? spotCheck(this.#http, this.#store, (id) => own.ids.has(id), scope)
      : undefined;

    if (!state) this.state = await this.#start(recent, scope);
    else if (state.syncToken) this.state = await this.#follow(state, state.syncToken, own, spot, scope);
    else if (this.#etagsOnly) this.state = await this.#relist(undefined, scope);
    else if (state.complete && state.lastCtag && !state.ctag) this.state = await this.#confirm(state, scope);
    else this.state = await this.#compare(state, spot, scope);
    this.#checkedAt = performance.now();
  }

  /** Makes the next check list the book. */
  distrust(): void {
    if (this.state) this.state.ctag = this.state.syncToken = undefined;
  }

  /** For a card that came newer than it was listed: the hash may return to the value that it had then. */
  distrustHash(): void {
    if (this.state && isContentHash(this.state.lastCtag)) this.state.ctag = undefined;
  }

  async #start(recent: Sighting | undefined, scope: CallScope): Promise<SyncState> {
    if (recent && 'quietSince' in recent && this.#store.size === 0 && !this.oversize.suspected)
      return this.#startQuiet(recent.quietSince, scope);
    const ctag = recent && 'ctag' in recent ? recent.ctag : await readCtag(this.#http, this.#book, scope);
    const costly = isListingCostly(ctag);
    this.#source.keepsGroupedLines ||= keepsGroupedLines(ctag);
    if (this.oversize.check(ctag) === 'suspect' || this.#store.size > 0)
      return this.#listAfter({ ctag }, scope);

    let syncToken: string | undefined;
    const list = async (listing: CallScope): Promise<Listing> => {
      const [markers, cards] = await Promise.all([
        ctag && !costly && this.#book.maySync ? readCtagAndToken(this.#http, this.#book, listing) : undefined,
        ctag ? listCards(this.#http, this.#book, listing) : this.#listWithToken(listing),
      ]);
      syncToken = markers && markers.ctag === ctag ? markers.syncToken : cards.token;
      return cards;
    };
    const coverage = await this.#loader.begin(list, costly, scope);
    this.#etagsOnly = !ctag && !this.#book.maySync;
    return this.#stateOf(coverage, { ctag, syncToken });
  }

  /**
   * The cards come first, and the server works out its ctag while we index them. That ctag may stand for a later
   * state than the cards, so it counts for them only if the book's date is still the one from before.
   */
  async #startQuiet(quietSince: string, scope: CallScope): Promise<SyncState> {
    const [coverage, { ctag, date }] = await this.#loader.beginAndAsk(
      (within) => listCards(this.#http, this.#book, within),
      (within) => readCtagAndDate(this.#http, this.#book, within),
      scope,
    );
    // Another kind of server may leave cards out of a query.
    const holds = date === quietSince && isListingCostly(ctag);
    return holds ? this.#stateOf(coverage, { ctag }) : this.#listAfter({ ctag }, scope);
  }

  /** Without a ctag to compare, only a token that comes with the listing is known to be no newer than it. */
  async #listWithToken(scope: CallScope): Promise<Listing> {
    const all = this.#book.maySync && (await unlessRefused(changesSince(this.#http, this.#book, '', scope)));
    if (!all) return listCards(this.#http, this.#book, scope);
    const entries = [...all.entries.values()];
    if (entries.length > 0 && !entries.some(({ escaped }) => escaped)) return { ...all, complete: true };
    const listing = await listCards(this.#http, this.#book, scope);
    return listing.entries.size === entries.length ? { ...listing, token: all.token } : listing;
  }

  async #follow(
    state: SyncState,
    since: string,
    own: AppliedWrites,
    early: SpotCheck | undefined,
    scope: CallScope,
  ): Promise<SyncState> {
    const store = this.#store;
    const changes = await changesUnlessRefused(this.#http, this.#book, since, scope, this.#syncDepth);
    if (!changes) {
      this.#refusedToken = since;
      state.syncToken = undefined;
      // A book that was restored or made anew may have counted up to the same ctag.
      if (!isContentHash(state.ctag)) state.ctag = undefined;
      return this.#compare(state, undefined, scope);
    }
    this.#syncDepth = changes.depth;
    const { entries, token } = changes;
    const foreign = [...entries.values()].filter(
      (entry) => !own.ids.has(entry.location.id) || !isKnown(entry, store.get(entry.location.id)),
    );
    let doubted = looksDead(since, changes, foreign, own.count, store);
    if (!doubted) {
      const usable = early && !entries.has(early.id) ? early : undefined;
      const spot =
        usable ??
        (entries.size > 0
          ? spotCheck(this.#http, store, (id) => entries.has(id) || own.ids.has(id), scope)
          : undefined);
      doubted = spot !== undefined && !(await spot.passes);
    }
    // A server that compares states says nothing of our write once another client has taken it back.
    for (const location of own.locations) if (!entries.has(location.id)) store.set(pending({ location }));
    if (!doubted && entries.size === 0) return state;

    this.#loader.stopQuery();
    state.ctag = undefined;
    for (const { location, gone } of foreign) if (gone) store.delete(location.id);
    // Also where the ETag is the one we have: SOGo gives every new card the same.
    for (const entry of foreign) if (!entry.gone) store.set(pending(entry));
    const coverage = doubted ? await this.#relist(state.lastCtag, scope) : state;
    return { ...this.#stateOf(coverage, { syncToken: token }), lastCtag: state.lastCtag };
  }

  async #compare(state: SyncState, spot: SpotCheck | undefined, scope: CallScope): Promise<SyncState> {
    const markers = await this.#readMarkers(state, scope);
    const same = state.complete && markers.ctag !== undefined && markers.ctag === state.ctag;
    if (same && (!spot || (await spot.passes))) return this.#stateOf(state, markers);
    // A hash can return to an earlier value, which the cards then no longer match.
    state.ctag = undefined;
    return this.#listAfter(markers, scope);
  }

  /** Where a change is expected, the listing goes beside the ctag, which counts once it has come twice in a row. */
  async #confirm(state: SyncState, scope: CallScope): Promise<SyncState> {
    const [markers, listing] = await Promise.all([
      this.#readMarkers(state, scope),
      listCards(this.#http, this.#book, scope, { ctag: state.lastCtag }),
    ]);
    const revision = this.#store.revision;
    const coverage = this.#match(listing);
    const steady = markers.ctag === state.lastCtag && revision === this.#store.revision;
    return steady
      ? this.#withTokenLater(this.#stateOf(coverage, markers))
      : { ...coverage, lastCtag: markers.ctag };
  }

  async #listAfter({ ctag, syncToken }: Markers, scope: CallScope): Promise<SyncState> {
    const token = syncToken ?? (ctag ? undefined : await currentSyncToken(this.#http, this.#book, scope));
    const state = this.#stateOf(await this.#relist(ctag, scope), { ctag, syncToken: token });
    this.#etagsOnly = state.complete && !ctag && !state.syncToken;
    return this.#withTokenLater(state);
  }

  async #readMarkers({ lastCtag }: SyncState, scope: CallScope): Promise<Markers> {
    if (!this.#isTokenCostly(lastCtag)) return readCtagAndToken(this.#http, this.#book, scope);
    return { ctag: await readCtag(this.#http, this.#book, scope) };
  }

  #isTokenCostly(ctag: string | undefined): boolean {
    return isListingCostly(ctag) && this.#store.size > SMALL_BOOK_CARDS;
  }

  /** A costly token is asked for in the background, once the book has been seen to change. */
  #withTokenLater(state: SyncState): SyncState {
    if (!this.#isTokenCostly(state.ctag) || !this.#book.maySync || this.#askingForToken) return state;
    this.#askingForToken = true;
    const adopt = ({ ctag, syncToken }: Markers): void => {
      if (this.state?.ctag && this.state.ctag === ctag) this.state.syncToken = this.#usable(syncToken);
    };
    void readCtagAndToken(this.#http, this.#book, {})
      .then(adopt, () => {})
      .finally(() => (this.#askingForToken = false));
    return state;
  }

  async #relist(ctag: string | undefined, scope: CallScope): Promise<Coverage> {
    return this.#match(await listCards(this.#http, this.#book, scope, { ctag }));
  }

  #match(listing: Listing): Coverage {
    this.#loader.stopQuery();
    this.#store.match(listing);
    return { complete: listing.complete, strays: listing.strays };
  }

  #stateOf({ complete, strays }: Coverage, { ctag, syncToken }: Markers): SyncState {
    return {
      complete,
      strays,
      lastCtag: ctag,
      ...(complete && { ctag, syncToken: this.#usable(syncToken) }),
    };
  }

  #usable(token: string | undefined): string | undefined {
    return token === this.#refusedToken ? undefined : token;
  }
}
