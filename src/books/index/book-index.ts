import type { HttpReader } from '../../dav/http/client.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Sighting } from '../fetch/sighting.ts';
import type { StoredCard } from '../fetch/stored-card.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { CoalescedTask } from '../model/coalesced-task.ts';
import { settlesBy } from '../model/deadline.ts';
import type { CardLocation } from '../model/location.ts';
import { CardStore, pending } from './card-store.ts';
import { Checker } from './check/checker.ts';
import { OwnWrites } from './check/own-writes.ts';
import { type Contents, contentsOf, partOf } from './contents.ts';
import { IndexFile } from './index-file.ts';
import { CardSource } from './load/card-source.ts';
import { Loader } from './load/loader.ts';

export interface IndexReader {
  signal?: AbortSignal;
  /** The `performance.now()` at which a part of the book will do. */
  deadline?: number;
  /** Called for each card that is fetched, with the number still to come where that is known. */
  onCard?: (remaining: number | undefined) => void;
}

/**
 * One book's cards, checked against the server at every use. A check is short, and only finds out which cards
 * are pending. Loading them may take minutes, and goes on beside the checks of later calls.
 */
export class BookIndex {
  readonly book: Book;
  readonly #store = new CardStore();
  readonly #ownWrites = new OwnWrites();
  readonly #readers = new Set<IndexReader>();
  readonly #loader: Loader;
  readonly #checker: Checker;
  readonly #takeSighting: () => Sighting | undefined;
  readonly #checks = new CoalescedTask((scope) => this.#check(scope));
  readonly #loads = new CoalescedTask((scope) => this.#loader.finish(scope));
  #file?: IndexFile;
  #restored?: Promise<void>;
  #checking = false;
  /** When the store was last found empty: what it holds was fetched later. */
  #emptyAt = -Infinity;
  /** Cards that a listing has named although they were not found. */
  #knownMissing = new Set<string>();
  #contents?: { revision: string; contents: Contents };

  constructor(
    http: HttpReader,
    book: Book,
    stateFolder: string | undefined,
    takeSighting: () => Sighting | undefined,
  ) {
    const source = new CardSource(http, book);
    this.book = book;
    this.#takeSighting = takeSighting;
    this.#loader = new Loader(source, this.#store, {
      fetched: () => this.#onCard(),
      newer: () => this.#checker.distrustHash(),
    });
    this.#checker = new Checker(source, this.#store, this.#loader);
    if (stateFolder) this.#file = new IndexFile(stateFolder, book, this.#store, () => this.#checker.state);
  }

  /** The whole book as it was last given out. */
  get last(): Contents | undefined {
    return this.#contents?.contents;
  }

  /** The book as it is now. At the deadline, those cards that are loaded and known to be current. */
  async read(reader: IndexReader): Promise<Contents> {
    const askedAt = performance.now();
    let checked = false;
    this.#readers.add(reader);
    try {
      const whole = this.#whole({ signal: reader.signal }, () => (checked = true));
      if (reader.deadline === undefined || (await settlesBy(whole, reader.deadline))) return await whole;
      return partOf(this.book, checked || this.#emptyAt >= askedAt ? this.#store.values() : []);
    } finally {
      this.#readers.delete(reader);
    }
  }

  noteWrite(location: CardLocation): void {
    this.#ownWrites.sent(location, this.#checking);
  }

  noteStored(location: CardLocation, stored: StoredCard | undefined): void {
    this.#ownWrites.readBack(location, stored);
  }

  async save(): Promise<void> {
    await this.#file?.save();
  }

  /** Saves a book that has gone out of reach for the last time. */
  async drop(): Promise<void> {
    const file = this.#file;
    this.#file = undefined;
    await file?.save();
  }

  async #whole(scope: CallScope, onChecked: () => void): Promise<Contents> {
    await this.#checks.run(scope);
    onChecked();
    for (let relisted = false; ; relisted = true) {
      while (this.#store.pending.size > 0) await this.#loads.run(scope);
      const contents = this.#currentContents();
      if (contents && (relisted || !this.#hasNewlyMissing(contents))) return contents;
      // Most were deleted since the listing. Those that a second one still names count as unreadable.
      this.#checker.distrust();
      await this.#checks.run(scope);
    }
  }

  async #check(scope: CallScope): Promise<void> {
    const store = this.#store;
    this.#checking = true;
    try {
      await (this.#restored ??= this.#restore());
      if (store.size === 0) this.#emptyAt = performance.now();
      if (!this.#checker.state) this.#ownWrites.clear();
      const own = this.#ownWrites.applyTo(store);
      if (own.count > 0) this.#loader.stopQuery();
      await this.#checker.check(own, this.#takeSighting(), scope).catch((error: unknown) => {
        for (const location of own.locations) store.set(pending({ location }));
        throw error;
      });
      this.#checker.oversize.clear();
      this.#retryGaps();
      this.#file?.saveSoon();
      if (store.pending.size === 0) this.#loader.stopQuery();
    } catch (error) {
      if (isFailure(error, 'too_many')) {
        this.#checker.oversize.found();
        this.#checker.state = this.#contents = undefined;
        store.clear();
      }
      throw error;
    } finally {
      this.#checking = false;
    }
  }

  async #restore(): Promise<void> {
    this.#checker.state = await this.#file?.restore();
  }

  #retryGaps(): void {
    if (this.#isMemoCurrent() && this.last?.exhaustive) return;
    for (const state of this.#store.values())
      if (state.gap === 'failed' || state.gap === 'missing') this.#store.set(pending(state));
  }

  #hasNewlyMissing({ unreadableAt }: Contents): boolean {
    const before = this.#knownMissing;
    const missing = unreadableAt.map(({ id }) => id).filter((id) => this.#store.get(id)?.gap === 'missing');
    this.#knownMissing = new Set(missing);
    return missing.some((id) => !before.has(id));
  }

  /** The same object for as long as nothing changes. Nothing if another call has just found the book too large. */
  #currentContents(): Contents | undefined {
    const { state } = this.#checker;
    if (!state) return undefined;
    if (!this.#isMemoCurrent())
      this.#contents = {
        revision: this.#revision(),
        contents: contentsOf(this.book, this.#store.values(), state),
      };
    return this.last;
  }

  #isMemoCurrent(): boolean {
    return this.#contents?.revision === this.#revision();
  }

  #revision(): string {
    return [this.#store.revision, this.#checker.state?.complete, this.#checker.state?.strays].join();
  }

  #onCard(): void {
    const remaining = this.#checker.state && this.#store.pending.size;
    for (const { onCard } of this.#readers) onCard?.(remaining);
    this.#file?.saveSoon();
  }
}
