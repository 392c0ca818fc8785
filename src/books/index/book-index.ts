import { ifAnswered } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { readProperties } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { type Contents, contentsOf } from './contents.ts';
import { isContentHash, readCtag } from '../fetch/ctag.ts';
import { tooManyCards } from '../fetch/entries.ts';
import {
  fetchCards,
  firstSlot,
  queryCards,
  type Slot,
  type Slots,
  unfetched,
  type Wanted,
} from './loading.ts';
import { listCards } from '../fetch/listing.ts';
import type { CardLocation } from '../model/location.ts';
import { Oversize } from './oversize.ts';
import { SharedRun } from '../model/coalesced-task.ts';
import { changesIfAnswered, currentSyncToken, mayHideChanges } from '../fetch/sync.ts';
import type { Work } from '../model/call-scope.ts';

/**
 * Up to this size, even a server that reads every card for its sync token gives it quickly. A larger book's
 * token is asked for in the background, once the book has been seen to change.
 */
const SMALL_BOOK_CARDS = 1000;

/** The state of the server that the slots are known to match, or to be newer than. */
interface Mark {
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
  readonly #slots: Slots = new Map();
  /** Cards that we wrote since the last check. */
  readonly #written = new Map<string, CardLocation>();
  readonly #refresh = new SharedRun((work) => this.#bringUpToDate(work));
  readonly #oversize = new Oversize();
  #mark?: Mark;
  #contents?: Contents;
  #syncDepth?: 0 | 1;
  #refusedToken?: string;
  #adopting = false;

  constructor(http: HttpReader, book: Book) {
    this.#http = http;
    this.#book = book;
  }

  current(work: Work): Promise<Contents> {
    return this.#refresh.run(work);
  }

  /** Makes our own write show at the next use, also on a server that is slow to report it. */
  noteWrite(location: CardLocation): void {
    this.#written.set(location.id, location);
  }

  async #bringUpToDate(work: Work): Promise<Contents> {
    try {
      const doubtful = this.#takeDoubtful();
      let mark = (await this.#follow(work)) ?? (await this.#compare(work));
      if (this.#hasNewlyMissing(doubtful)) {
        // Most were deleted since the listing. Those that a second one still names count as unreadable.
        const listed = await this.#relist(undefined, work);
        if (!listed.complete) mark = listed;
      }
      const stillDoubtful = doubtful.filter((slot) => this.#slots.get(slot.location.id) === slot);
      await this.#fetch(stillDoubtful, work);
      if (this.#slots.size > MAX_INDEXED_CARDS) throw tooManyCards();
      this.#oversize.clear();
      this.#mark = mark;
      return (this.#contents ??= contentsOf(this.#book, this.#slots, mark));
    } catch (error) {
      if (isFailure(error, 'too_many')) {
        this.#oversize.found();
        this.#slots.clear();
        this.#mark = this.#contents = undefined;
      }
      throw error;
    }
  }

  /** The cards that we wrote or failed to fetch, which are fetched whatever the server reports. */
  #takeDoubtful(): Slot[] {
    for (const location of this.#mark ? this.#written.values() : []) {
      this.#slots.set(location.id, unfetched(location));
      this.#contents = undefined;
    }
    this.#written.clear();
    return this.#contents?.exhaustive
      ? []
      : [...this.#slots.values()].filter(({ fault }) => fault === 'failed' || fault === 'missing');
  }

  #hasNewlyMissing(doubtful: readonly Slot[]): boolean {
    if (this.#contents) return false;
    const known = new Set(doubtful);
    return firstSlot(this.#slots, (slot) => slot.fault === 'missing' && !known.has(slot)) !== undefined;
  }

  /** Catches up by sync-collection. Gives nothing without a token that the server takes. */
  async #follow(work: Work): Promise<Mark | undefined> {
    const mark = this.#mark;
    if (!mark?.syncToken) return undefined;
    const changes = await changesIfAnswered(this.#http, this.#book, mark.syncToken, work, this.#syncDepth);
    if (!changes) {
      this.#refusedToken = mark.syncToken;
      mark.syncToken = undefined;
      // A book that was restored or made anew may have counted up to the same ctag.
      if (!isContentHash(mark.ctag)) mark.ctag = undefined;
      return undefined;
    }
    this.#syncDepth = changes.depth;
    const entries = [...changes.entries.values()];
    if (entries.length === 0 && changes.token === mark.syncToken && changes.strays === 0) return mark;

    const doubted = await mayHideChanges(this.#http, changes, this.#slots, work);
    this.#contents = mark.ctag = undefined;
    for (const { location, gone } of entries) if (gone) this.#slots.delete(location.id);
    // Also where the ETag is the one we have: SOGo gives every new card the same.
    await this.#fetch(
      entries.filter(({ gone }) => !gone),
      work,
    );
    const { complete, strays } = doubted ? await this.#relist(undefined, work) : mark;
    return { syncToken: complete ? changes.token : undefined, complete, strays };
  }

  /** Catches up by ctag and ETags. The marks are read first, so that no change falls between. */
  async #compare(work: Work): Promise<Mark> {
    const before = this.#mark;
    if (before?.etagsOnly) return { ...(await this.#relist(undefined, work)), etagsOnly: true };
    const ctag = await readCtag(this.#http, this.#book, work);
    if (before?.complete && ctag !== undefined && ctag === before.ctag) return before;
    const load = this.#oversize.check(ctag) === 'fits' && this.#slots.size === 0;
    // A hash can return to an earlier value, which the slots then no longer match.
    if (before) before.ctag = undefined;

    const costly = isContentHash(ctag);
    const token = costly ? undefined : await currentSyncToken(this.#http, this.#book, work);
    this.#contents = undefined;
    const { complete, strays } = (load && (await this.#load(ctag, work))) || (await this.#relist(ctag, work));
    if (!complete) return { complete, strays };

    const syncToken = token === this.#refusedToken ? undefined : token;
    const mark = { ctag, syncToken, etagsOnly: !ctag && !token, complete, strays };
    if (costly && this.#slots.size <= SMALL_BOOK_CARDS) await this.#adoptToken(mark, work);
    else if (costly && !load) void this.#adoptToken(mark, {});
    return mark;
  }

  /** The first load, in one query. Gives nothing when a listing has to check or complete it. */
  async #load(ctag: string | undefined, work: Work): Promise<Mark | undefined> {
    const reply = await ifAnswered(queryCards(this.#http, this.#book, [], work, this.#slots));
    // Some servers answer with nothing, and SOGo, which has no sound ctag, may leave cards out.
    const believed = reply && !reply.capped && this.#slots.size > 0 && ctag !== undefined;
    return believed ? { complete: true, strays: reply.strays } : undefined;
  }

  async #relist(ctag: string | undefined, work: Work): Promise<Mark> {
    const { entries, complete, strays } = await listCards(this.#http, this.#book, work, { ctag });
    const gone = [...this.#slots.keys()].filter((id) => !entries.has(id));
    for (const id of gone) this.#slots.delete(id);
    if (gone.length > 0 || complete !== this.#mark?.complete || strays !== this.#mark.strays)
      this.#contents = undefined;
    const stale = [...entries.values()].filter(
      ({ location, etag }) => etag === undefined || this.#slots.get(location.id)?.etag !== etag,
    );
    await this.#fetch(stale, work);
    return { complete, strays };
  }

  async #fetch(wanted: readonly Wanted[], work: Work): Promise<void> {
    if (wanted.length > 0) this.#contents = undefined;
    await fetchCards(this.#http, this.#book, wanted, work, this.#slots);
  }

  /** Adds a sync token to the mark if the book has not changed since. Without one, ETags keep it fresh. */
  async #adoptToken(mark: Mark, { signal }: Work): Promise<void> {
    if (!this.#book.maySync || this.#adopting) return;
    this.#adopting = true;
    const [read] = await Promise.allSettled([
      readProperties(this.#http, this.#book.url.pathname, ['d:sync-token', 'cs:getctag'], signal),
    ]);
    this.#adopting = false;
    if (read.status === 'fulfilled' && read.value.texts[1] === mark.ctag)
      mark.syncToken = read.value.texts[0];
  }
}
