import { createHash } from 'node:crypto';
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { type Failure, isFailure } from '../../messages/failure.ts';
import { CacheFile } from '../../state/cache.ts';
import type { Sighting } from '../fetch/sighting.ts';
import type { Book } from '../model/book.ts';
import { CoalescedTask } from '../model/coalesced-task.ts';
import { applyAllowlist, type Reach } from './allowlist.ts';
import { findBooks } from './discovery.ts';
import { booksAlong, type Found, type Route } from './homes.ts';

/** How long a book that another client has just made can go unnoticed by a search of all books. */
const MAX_AGE_MS = 60_000;
/** How long a second home can, which only a discovery from the beginning finds. */
const MAX_ROUTE_AGE_MS = 24 * 60 * 60_000;
/** A content hash can return to an earlier value, so an old one says nothing of what is loaded now. */
const MAX_SIGHTING_AGE_MS = 1000;

export interface BookEvents {
  badSetting: (failure: Failure) => void;
  /** After each look at the server: the books in reach, and the ids of those that it no longer has. */
  listed: (books: readonly Book[], goneIds: readonly string[]) => void;
}

/** What outlives the process. No book comes into reach by it: that takes the server's word, and the allowlist's. */
interface Remembered {
  route: Route;
  /** The `Date.now()` of the discovery that found the route. */
  foundAt: number;
  bookIds: string[];
}

/** The account's permitted books as the server last listed them, and when to ask it again. */
export class KnownBooks {
  readonly #http: HttpReader;
  readonly #allowlist: readonly string[] | undefined;
  readonly #events: BookEvents;
  readonly #file: CacheFile | undefined;
  readonly #lookUp = new CoalescedTask(() => this.#ask());
  #books = new Map<string, Book>();
  #known?: { reach: Reach; at: number; sightings: Found['sightings'] };
  #remembered?: Remembered;
  #firstLookUp?: Promise<Reach>;
  #wantsDiscovery = false;
  #saved = Promise.resolve();

  constructor(
    http: HttpReader,
    allowlist: readonly string[] | undefined,
    stateFolder: string | undefined,
    events: BookEvents,
  ) {
    this.#http = http;
    this.#allowlist = allowlist;
    this.#events = events;
    // One account may be configured with its root in one host, and with a single book in another.
    const name = `books-${createHash('sha256').update(http.url.href).digest('hex').slice(0, 10)}`;
    this.#file = stateFolder ? new CacheFile(stateFolder, name, '1') : undefined;
  }

  /** As last listed, which may be long ago. Undefined before the first listing, and after one that failed. */
  get last(): Reach | undefined {
    return this.#known?.reach;
  }

  /** `last`, or else what the server says. */
  async reach(): Promise<Reach> {
    return (
      this.last ?? (this.#firstLookUp ??= this.#lookUp.run({}).finally(() => (this.#firstLookUp = undefined)))
    );
  }

  /** Asks the server, from the beginning. */
  discover(): Promise<Reach> {
    this.#wantsDiscovery = true;
    return this.#lookUp.run({});
  }

  forget(): void {
    this.#known = undefined;
  }

  /**
   * Runs a call's reading or planning. An old list of books is checked beside it, which costs no trip. The task
   * runs again if the list has changed, and its outcome is dropped if the check fails.
   */
  async whileCurrent<T>(task: () => Promise<T>): Promise<T> {
    if (!this.#known || performance.now() - this.#known.at < MAX_AGE_MS) return task();
    const before = JSON.stringify(this.#known.reach);
    const [check, outcome] = [this.#lookUp.run({}), task()];
    await Promise.allSettled([check, outcome]);
    return JSON.stringify(await check) === before ? outcome : task();
  }

  /** What a discovery saw of the book a moment ago. It is given once. */
  takeSighting({ id }: Book): Sighting | undefined {
    if (!this.#known || performance.now() - this.#known.at > MAX_SIGHTING_AGE_MS) return undefined;
    const sighting = this.#known.sightings.get(id);
    this.#known.sightings.delete(id);
    return sighting;
  }

  saved(): Promise<void> {
    return this.#saved;
  }

  async #ask(): Promise<Reach> {
    const wantsDiscovery = this.#wantsDiscovery;
    this.#wantsDiscovery = false;
    try {
      const before = (this.#remembered ??= await this.#recall());
      const again =
        before && !wantsDiscovery ? await unlessRefused(booksAlong(this.#http, before.route)) : undefined;
      const found = again ?? (await findBooks(this.#http, !wantsDiscovery && !this.#known));
      const foundAt = again && before ? before.foundAt : Date.now();
      this.#remember({ route: found.route, foundAt, bookIds: found.books.map(({ id }) => id) });

      const reach = applyAllowlist(this.#adopt(found.books), this.#allowlist);
      this.#known = { reach, at: performance.now(), sightings: found.sightings };
      this.#events.listed(reach.books, before?.bookIds.filter((id) => !this.#books.has(id)) ?? []);
      if (Date.now() - foundAt > MAX_ROUTE_AGE_MS) this.discover().catch(() => {});
      return reach;
    } catch (error) {
      this.forget();
      if (isFailure(error, 'bad_setting')) this.#events.badSetting(error);
      throw error;
    }
  }

  /** One object stands for a book as long as it exists, so an index or a location never holds outdated facts. */
  #adopt(found: readonly Book[]): Book[] {
    const books = found.map((book) => Object.assign(this.#books.get(book.id) ?? book, book));
    this.#books = new Map(books.map((book) => [book.id, book]));
    return books.toSorted((a, b) => (a.canonicalPath < b.canonicalPath ? -1 : 1));
  }

  async #recall(): Promise<Remembered | undefined> {
    const [line] = (await this.#file?.read()) ?? [];
    return line === undefined ? undefined : JSON.parse(line);
  }

  #remember(remembered: Remembered): void {
    if (JSON.stringify(remembered) === JSON.stringify(this.#remembered)) return;
    this.#remembered = remembered;
    this.#saved = this.#saved.then(() => this.#file?.write([remembered]));
  }
}
