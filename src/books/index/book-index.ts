import type { HttpReader } from '../../dav/http/client.ts';
import { bareEtag } from '../fetch/entries.ts';
import type { StoredCard } from '../fetch/stored-card.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { CoalescedTask } from '../model/coalesced-task.ts';
import type { CardLocation } from '../model/location.ts';
import { type CardState, CardStore, fetched } from './card-store.ts';
import { Checker } from './checker.ts';
import { type Contents, contentsOf, partOf } from './contents.ts';
import { IndexFile } from './index-file.ts';
import { Loader } from './loader.ts';

interface Reader extends Pick<CallScope, 'signal' | 'deadline'> {
  /** Called for each card that is fetched, with the number still to come if that is known. */
  onCard?: (remaining: number | undefined) => void;
}

/**
 * One book's cards, brought up to date at every use: a check marks the cards that have changed, and a load
 * fetches them. A check is short. A load may take minutes, and goes on beside the checks of later calls.
 */
export class BookIndex {
  readonly book: Book;
  readonly #store = new CardStore();
  readonly #checker: Checker;
  readonly #loader: Loader;
  readonly #readers = new Set<Reader>();
  readonly #checks = new CoalescedTask((scope) => this.#check(scope));
  readonly #loads = new CoalescedTask(({ signal }) =>
    this.#loader.load({ signal, advance: () => this.#onCard() }),
  );
  #written = new Map<string, CardState | undefined>();
  #file?: IndexFile;
  #restored?: Promise<void>;
  #last?: { revision: number; contents: Contents };

  constructor(http: HttpReader, book: Book, stateFolder: string | undefined) {
    this.book = book;
    this.#checker = new Checker(http, book, this.#store);
    this.#loader = new Loader(http, book, this.#store);
    if (stateFolder) this.#file = new IndexFile(stateFolder, book, this.#store);
  }

  /** The whole book as it was last given out. */
  get last(): Contents | undefined {
    return this.#last?.contents;
  }

  /** The book as it is now. At the deadline, those cards that are loaded and known to be current. */
  async read(reader: Reader): Promise<Contents> {
    const store = this.#store;
    let checked = false;
    const update = async (isRetry: boolean): Promise<Contents> => {
      const { contradictions } = store;
      const check = this.#checks.run(reader).then(() => (checked = true));
      // A load that is under way is joined at once, so that it outlasts the call that began it.
      await Promise.all([check, store.needsLoad && this.#loads.run(reader)]);
      while (store.needsLoad) await this.#loads.run(reader);
      // If the book changed under a fetch, that card may be older than this call. After a second round it cannot be.
      return store.contradictions > contradictions && !isRetry ? update(true) : this.#contents();
    };

    this.#readers.add(reader);
    try {
      const contents = await byDeadline(update(false), reader.deadline);
      return contents ?? partOf(this.book, checked ? store.cards.values() : []);
    } finally {
      this.#readers.delete(reader);
    }
  }

  /** The next check expects this card to have changed. `readBack` spares a fetch if it is then still current. */
  noteWrite(location: CardLocation, readBack?: StoredCard): void {
    const card =
      readBack && fetched({ location, etag: bareEtag(readBack.etag) }, readBack.bytes.length, readBack.card);
    this.#written.set(location.id, card);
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

  async #check(scope: CallScope): Promise<void> {
    await (this.#restored ??= this.#file?.restore());
    const written = this.#written;
    this.#written = new Map();
    await this.#checker.check(written, scope);
    this.#file?.saveSoon();
  }

  /** The same object for as long as nothing changes. */
  #contents(): Contents {
    const { revision, cards, state } = this.#store;
    if (this.#last?.revision !== revision)
      this.#last = { revision, contents: contentsOf(this.book, cards.values(), state) };
    return this.#last.contents;
  }

  #onCard(): void {
    const { unlisted, pending } = this.#store;
    for (const { onCard } of this.#readers) onCard?.(unlisted ? undefined : pending.size);
    this.#file?.saveSoon();
  }
}

/** Undefined if the `performance.now()` of the deadline comes first. The work goes on either way. */
async function byDeadline<T>(work: Promise<T>, deadline: number | undefined): Promise<T | undefined> {
  if (deadline === undefined) return work;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    // What has arrived meanwhile is read first, since this process may be the one that was slow.
    timer = setTimeout(() => setImmediate(resolve, undefined), Math.max(0, deadline - performance.now()));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
