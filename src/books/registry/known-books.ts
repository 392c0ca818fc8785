import { createHash } from 'node:crypto';
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { type Failure, isFailure } from '../../messages/failure.ts';
import { CacheFile } from '../../state/cache.ts';
import type { Book } from '../model/book.ts';
import { CoalescedTask } from '../model/coalesced-task.ts';
import { applyAllowlist, type Reach } from './allowlist.ts';
import { findBooks } from './discovery.ts';
import { listBooksAgain, type Route } from './homes.ts';

/** After this long the books are listed again, so that one which another client has made is noticed. */
const MAX_AGE_MS = 60_000;
/** After this long discovery starts from the beginning again, because only that finds a new home. */
const MAX_ROUTE_AGE_MS = 24 * 60 * 60_000;
/** To be raised when discovery gets stricter, so that no route outlives the rule that found it. */
const CACHE_FORMAT = '2';

export interface BookEvents {
  badSetting: (failure: Failure) => void;
  /** After each listing: the books in reach, and the ids of those that it no longer has. */
  listed: (books: readonly Book[], goneIds: readonly string[]) => void;
}

/** What the state folder keeps. It only says where to ask: the server and the allowlist decide what is in reach. */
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
  readonly #refresh = new CoalescedTask(() => this.#listBooks());
  #books = new Map<string, Book>();
  #known?: { reach: Reach; at: number };
  #remembered?: Remembered;
  #firstRefresh?: Promise<Reach>;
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
    this.#file = stateFolder ? new CacheFile(stateFolder, name, CACHE_FORMAT) : undefined;
  }

  /** As last listed, which may be long ago. Undefined before the first listing, and after one that failed. */
  get last(): Reach | undefined {
    return this.#known?.reach;
  }

  /** `last`, or else what the server says. */
  async reach(): Promise<Reach> {
    if (this.last) return this.last;
    this.#firstRefresh ??= this.#refresh.run({}).finally(() => (this.#firstRefresh = undefined));
    return this.#firstRefresh;
  }

  /** Runs the whole of discovery, whatever is remembered. */
  discover(): Promise<Reach> {
    this.#wantsDiscovery = true;
    return this.#refresh.run({});
  }

  forget(): void {
    this.#known = undefined;
  }

  /**
   * Runs a call's reading or planning. If the list of books is old, it is refreshed at the same time, so that the
   * call takes no longer. The task runs again if the list has changed, and the call fails if the refresh does.
   */
  async withCurrentBooks<T>(task: () => Promise<T>): Promise<T> {
    if (!this.#known || performance.now() - this.#known.at < MAX_AGE_MS) return task();
    const before = JSON.stringify(this.#known.reach);
    const [check, outcome] = [this.#refresh.run({}), task()];
    await Promise.allSettled([check, outcome]);
    return JSON.stringify(await check) === before ? outcome : task();
  }

  saved(): Promise<void> {
    return this.#saved;
  }

  async #listBooks(): Promise<Reach> {
    const wantsDiscovery = this.#wantsDiscovery;
    this.#wantsDiscovery = false;
    try {
      const before = (this.#remembered ??= await this.#readRemembered());
      const again =
        before && !wantsDiscovery ? await unlessRefused(listBooksAgain(this.#http, before.route)) : undefined;
      const found = again ?? (await findBooks(this.#http));
      const foundAt = again && before ? before.foundAt : Date.now();
      this.#remember({ route: found.route, foundAt, bookIds: found.books.map(({ id }) => id) });

      const reach = applyAllowlist(this.#keepIdentity(found.books), this.#allowlist);
      this.#known = { reach, at: performance.now() };
      this.#events.listed(reach.books, before?.bookIds.filter((id) => !this.#books.has(id)) ?? []);
      if (Date.now() - foundAt > MAX_ROUTE_AGE_MS) this.discover().catch(() => {});
      return reach;
    } catch (error) {
      this.forget();
      if (isFailure(error, 'bad_setting')) this.#events.badSetting(error);
      throw error;
    }
  }

  /** Updates known `Book` objects in place, because indexes and card locations hold on to them. */
  #keepIdentity(found: readonly Book[]): Book[] {
    const books = found.map((book) => Object.assign(this.#books.get(book.id) ?? book, book));
    this.#books = new Map(books.map((book) => [book.id, book]));
    return books.toSorted((a, b) => (a.canonicalPath < b.canonicalPath ? -1 : 1));
  }

  async #readRemembered(): Promise<Remembered | undefined> {
    const [line] = (await this.#file?.read()) ?? [];
    return line === undefined ? undefined : JSON.parse(line);
  }

  #remember(remembered: Remembered): void {
    if (JSON.stringify(remembered) === JSON.stringify(this.#remembered)) return;
    this.#remembered = remembered;
    this.#saved = this.#saved.then(() => this.#file?.write([remembered]));
  }
}
