import { unlessRefused } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { readProperties } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { type Contents, contentsOf } from './contents.ts';
import { readCtag } from '../fetch/ctag.ts';
import { isContentHash } from '../fetch/quirks.ts';
import { tooManyCards } from '../fetch/entries.ts';
import {
  fetchCards,
  findCard,
  queryCards,
  type CardState,
  type CardStates,
  unfetched,
  type Wanted,
} from './loading.ts';
import { listCards } from '../fetch/listing.ts';
import type { CardLocation } from '../model/location.ts';
import { mayHideChanges } from './hidden-changes.ts';
import { Oversize } from './oversize.ts';
import { CoalescedTask } from '../model/coalesced-task.ts';
import { changesUnlessRefused, currentSyncToken } from '../fetch/sync.ts';
import type { CallScope } from '../model/call-scope.ts';

/**
 * Up to this size, even a server that reads every card for its sync token gives it quickly. A larger book's
 * token is asked for in the background, once the book has been seen to change.
 */
const SMALL_BOOK_CARDS = 1000;

/** The state of the server that the cards are known to match, or to be newer than. */
interface SyncState {
  ctag?: string;
  syncToken?: string;
  /** The server has neither a ctag nor a token to ask for. */
  etagsOnly?: boolean;
  complete: boolean;
  strays: number;
}

/** One book's cards, in memory only, checked against the server at every use. */
export class BookIndex {
  readonly #http: HttpReader;
  readonly #book: Book;
  readonly #cards: CardStates = new Map();
  /** Cards that we wrote since the last check. */
  readonly #written = new Map<string, CardLocation>();
  readonly #refresh = new CoalescedTask((scope) => this.#bringUpToDate(scope));
  readonly #oversize = new Oversize();
  #state?: SyncState;
  #contents?: Contents;
  #syncDepth?: 0 | 1;
  #refusedToken?: string;
  #adopting = false;

  constructor(http: HttpReader, book: Book) {
    this.#http = http;
    this.#book = book;
  }

  get last(): Contents | undefined {
    return this.#contents;
  }

  current(scope: CallScope): Promise<Contents> {
    return this.#refresh.run(scope);
  }

  /** Makes our own write show at the next use, also on a server that is slow to report it. */
  noteWrite(location: CardLocation): void {
    this.#written.set(location.id, location);
  }

  async #bringUpToDate(scope: CallScope): Promise<Contents> {
    try {
      const doubtful = this.#takeDoubtful();
      let state = (await this.#follow(scope)) ?? (await this.#compare(scope));
      if (this.#hasNewlyMissing(doubtful)) {
        // Most were deleted since the listing. Those that a second one still names count as unreadable.
        const listed = await this.#relist(undefined, scope);
        if (!listed.complete) state = listed;
      }
      const stillDoubtful = doubtful.filter(
        (cardState) => this.#cards.get(cardState.location.id) === cardState,
      );
      await this.#fetch(stillDoubtful, scope);
      if (this.#cards.size > MAX_INDEXED_CARDS) throw tooManyCards();
      this.#oversize.clear();
      this.#state = state;
      return (this.#contents ??= contentsOf(this.#book, this.#cards, state));
    } catch (error) {
      if (isFailure(error, 'too_many')) {
        this.#oversize.found();
        this.#cards.clear();
        this.#state = this.#contents = undefined;
      }
      throw error;
    }
  }

  /** The cards that we wrote or failed to fetch, which are fetched whatever the server reports. */
  #takeDoubtful(): CardState[] {
    for (const location of this.#state ? this.#written.values() : []) {
      this.#cards.set(location.id, unfetched(location));
      this.#contents = undefined;
    }
    this.#written.clear();
    return this.#contents?.exhaustive
      ? []
      : [...this.#cards.values()].filter(({ fault }) => fault === 'failed' || fault === 'missing');
  }

  #hasNewlyMissing(doubtful: readonly CardState[]): boolean {
    if (this.#contents) return false;
    const known = new Set(doubtful);
    return (
      findCard(this.#cards, (cardState) => cardState.fault === 'missing' && !known.has(cardState)) !==
      undefined
    );
  }

  /** Catches up by sync-collection. Gives nothing without a token that the server takes. */
  async #follow(scope: CallScope): Promise<SyncState | undefined> {
    const state = this.#state;
    if (!state?.syncToken) return undefined;
    const changes = await changesUnlessRefused(
      this.#http,
      this.#book,
      state.syncToken,
      scope,
      this.#syncDepth,
    );
    if (!changes) {
      this.#refusedToken = state.syncToken;
      state.syncToken = undefined;
      // A book that was restored or made anew may have counted up to the same ctag.
      if (!isContentHash(state.ctag)) state.ctag = undefined;
      return undefined;
    }
    this.#syncDepth = changes.depth;
    const entries = [...changes.entries.values()];
    if (entries.length === 0 && changes.token === state.syncToken && changes.strays === 0) return state;

    const doubted = await mayHideChanges(this.#http, changes, this.#cards, scope);
    this.#contents = state.ctag = undefined;
    for (const { location, gone } of entries) if (gone) this.#cards.delete(location.id);
    // Also where the ETag is the one we have: SOGo gives every new card the same.
    await this.#fetch(
      entries.filter(({ gone }) => !gone),
      scope,
    );
    const { complete, strays } = doubted ? await this.#relist(undefined, scope) : state;
    return { syncToken: complete ? changes.token : undefined, complete, strays };
  }

  /** Catches up by ctag and ETags. The ctag and token are read first, so that no change falls between. */
  async #compare(scope: CallScope): Promise<SyncState> {
    const before = this.#state;
    if (before?.etagsOnly) return { ...(await this.#relist(undefined, scope)), etagsOnly: true };
    const ctag = await readCtag(this.#http, this.#book, scope);
    if (before?.complete && ctag !== undefined && ctag === before.ctag) return before;
    const load = this.#oversize.check(ctag) === 'fits' && this.#cards.size === 0;
    // A hash can return to an earlier value, which the cards then no longer match.
    if (before) before.ctag = undefined;

    const costly = isContentHash(ctag);
    const token = costly ? undefined : await currentSyncToken(this.#http, this.#book, scope);
    this.#contents = undefined;
    const { complete, strays } =
      (load && (await this.#load(ctag, scope))) || (await this.#relist(ctag, scope));
    if (!complete) return { complete, strays };

    const syncToken = token === this.#refusedToken ? undefined : token;
    const state = { ctag, syncToken, etagsOnly: !ctag && !token, complete, strays };
    if (costly && this.#cards.size <= SMALL_BOOK_CARDS) await this.#adoptToken(state, scope);
    else if (costly && !load) void this.#adoptToken(state, {});
    return state;
  }

  /** The first load, in one query. Gives nothing when a listing has to check or complete it. */
  async #load(ctag: string | undefined, scope: CallScope): Promise<SyncState | undefined> {
    const reply = await unlessRefused(queryCards(this.#http, this.#book, [], scope, this.#cards));
    // Some servers answer with nothing, and SOGo, which has no sound ctag, may leave cards out.
    const believed = reply && !reply.capped && this.#cards.size > 0 && ctag !== undefined;
    return believed ? { complete: true, strays: reply.strays } : undefined;
  }

  async #relist(ctag: string | undefined, scope: CallScope): Promise<SyncState> {
    const { entries, complete, strays } = await listCards(this.#http, this.#book, scope, { ctag });
    const gone = [...this.#cards.keys()].filter((id) => !entries.has(id));
    for (const id of gone) this.#cards.delete(id);
    if (gone.length > 0 || complete !== this.#state?.complete || strays !== this.#state.strays)
      this.#contents = undefined;
    const stale = [...entries.values()].filter(
      ({ location, etag }) => etag === undefined || this.#cards.get(location.id)?.etag !== etag,
    );
    await this.#fetch(stale, scope);
    return { complete, strays };
  }

  async #fetch(wanted: readonly Wanted[], scope: CallScope): Promise<void> {
    if (wanted.length > 0) this.#contents = undefined;
    await fetchCards(this.#http, this.#book, wanted, scope, this.#cards);
  }

  /** Adds a sync token to the state if the book has not changed since. Without one, ETags keep it fresh. */
  async #adoptToken(state: SyncState, { signal }: CallScope): Promise<void> {
    if (!this.#book.maySync || this.#adopting) return;
    this.#adopting = true;
    const [read] = await Promise.allSettled([
      readProperties(this.#http, this.#book.url.pathname, ['d:sync-token', 'cs:getctag'], signal),
    ]);
    this.#adopting = false;
    if (read.status === 'fulfilled' && read.value.texts[1] === state.ctag)
      state.syncToken = read.value.texts[0];
  }
}
