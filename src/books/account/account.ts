import type { Configuration } from '../../config/settings.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { TextCondition } from '../../dav/reports.ts';
import { type Failure, isFailure } from '../../messages/failure.ts';
import { accountFolder } from '../../state/folder.ts';
import { CardReader, type StoredCard } from '../fetch/stored-card.ts';
import { BookIndex } from '../index/book-index.ts';
import type { Contents } from '../index/contents.ts';
import { removeIndexFile } from '../index/index-file.ts';
import { filteredContents } from '../index/load/filtered.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import type { CardLocation } from '../model/location.ts';
import { KnownBooks } from '../registry/known-books.ts';
import { Registry } from '../registry/registry.ts';
import { CallProgress } from './call-progress.ts';

/** Everything that can be read of one CardDAV account. It has no way to write. */
export class Account {
  readonly http: HttpReader;
  readonly registry: Registry;
  /** This account's part of CARDDAV_STATE_DIR, if that is set. */
  readonly stateFolder: string | undefined;
  readonly #known: KnownBooks;
  readonly #reader: CardReader;
  readonly #indexes = new Map<string, BookIndex>();
  readonly #progress = new CallProgress();
  #tidied = Promise.resolve();

  constructor(
    http: HttpReader,
    { connection, settings }: Configuration,
    onBadSetting: (failure: Failure) => void = () => {},
  ) {
    this.http = http;
    this.stateFolder = accountFolder(settings.stateDir, connection);
    this.#known = new KnownBooks(http, settings.allowlist, this.stateFolder, {
      badSetting: onBadSetting,
      listed: (books, goneIds) => this.#keepOnly(books, goneIds),
    });
    this.registry = new Registry(this.#known, settings);
    this.#reader = new CardReader(http);
  }

  /** Undefined when the card is gone. */
  read(location: CardLocation, scope: CallScope): Promise<StoredCard | undefined> {
    return this.#reader.read(location, scope);
  }

  /** Whether a listing of this book may show cards in another version than the stored one. */
  mayConvert(book: Book): boolean {
    return this.#reader.mayConvert(book);
  }

  /** The whole book as it is now, from the index. */
  contents(book: Book, { signal, advance }: CallScope): Promise<Contents> {
    return this.contentsSoFar(book, { signal, advance });
  }

  /** As `contents`, but at the scope's deadline it gives what has been loaded so far, marked `loading`. */
  async contentsSoFar(book: Book, { signal, advance, deadline }: CallScope): Promise<Contents> {
    const onCard = advance && this.#progress.listenerFor(book, advance);
    try {
      return await this.#indexOf(book).read({ signal, deadline, onCard });
    } catch (error) {
      if (isFailure(error, 'not_found')) this.#known.forget();
      throw error;
    }
  }

  /** What the index held after its last check. It makes no request and may be stale, so it decides nothing. */
  lastContents(book: Book): Contents | undefined {
    return this.#indexes.get(book.id)?.last;
  }

  /** The cards that the server's own filter finds. The caller checks them again. */
  filtered(book: Book, anyOf: readonly TextCondition[], scope: CallScope): Promise<Contents> {
    return filteredContents(this.http, book, anyOf, scope);
  }

  /** To be called for every write that was sent, whatever came of it. */
  noteWrite(location: CardLocation): void {
    this.#indexes.get(location.book.id)?.noteWrite(location);
  }

  /** Gives the index the card as it was read back after our write, or nothing if it was seen to be gone. */
  noteStored(location: CardLocation, stored: StoredCard | undefined): void {
    this.#indexes.get(location.book.id)?.noteStored(location, stored);
  }

  /** Saves the indexes where there is a state folder. To be called before the process exits. */
  async close(): Promise<void> {
    const saves = [...this.#indexes.values()].map((index) => index.save());
    await Promise.all([this.#known.saved(), this.#tidied, ...saves]);
  }

  #indexOf(book: Book): BookIndex {
    const known = this.#indexes.get(book.id);
    if (known?.book === book) return known;
    const index = new BookIndex(this.http, book, this.stateFolder, () => this.#known.takeSighting(book));
    this.#indexes.set(book.id, index);
    return index;
  }

  /** A book that is only withheld keeps its file, since a process with another allowlist may share the folder. */
  #keepOnly(books: readonly Book[], goneIds: readonly string[]): void {
    const dropped = [...this.#indexes.values()].filter(({ book }) => !books.includes(book));
    for (const { book } of dropped) this.#indexes.delete(book.id);
    const { stateFolder } = this;
    if (!stateFolder) return;
    this.#tidied = this.#tidied.then(async () => {
      for (const index of dropped) await index.drop();
      for (const id of goneIds) await removeIndexFile(stateFolder, id);
    });
  }
}
