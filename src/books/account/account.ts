import type { Configuration } from '../../config/settings.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { TextCondition } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { accountFolder } from '../../state/folder.ts';
import { CardReader, type StoredCard } from '../fetch/stored-card.ts';
import { BookIndex } from '../index/book-index.ts';
import { CardStore } from '../index/card-store.ts';
import { type Contents, contentsOf } from '../index/contents.ts';
import { removeIndexFile } from '../index/index-file.ts';
import { Loader } from '../index/loader.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import type { CardLocation } from '../model/location.ts';
import { KnownBooks } from '../registry/known-books.ts';
import { Registry } from '../registry/registry.ts';

type Advance = NonNullable<CallScope['advance']>;

/** Everything that can be read of one CardDAV account. It has no way to write. */
export class Account {
  readonly http: HttpReader;
  readonly registry: Registry;
  /** This account's part of CARDDAV_STATE_DIR, if that is set. */
  readonly stateFolder: string | undefined;
  readonly #known: KnownBooks;
  readonly #reader: CardReader;
  readonly #indexes = new Map<string, BookIndex>();
  /** For each call that waits: the cards read, and by book id those still to come. */
  readonly #progress = new WeakMap<Advance, { read: number; remaining: Map<string, number> }>();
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
    const onCard = advance && this.#progressListener(book, advance);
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
  async filtered(book: Book, anyOf: readonly TextCondition[], { signal }: CallScope): Promise<Contents> {
    const store = new CardStore();
    try {
      await new Loader(this.http, book, store).loadMatches(anyOf, { signal });
    } catch (error) {
      if (!isFailure(error, 'too_many')) throw error;
      throw new Failure(
        'too_many',
        say`The server's filter finds more than ${MAX_INDEXED_CARDS} cards. Search for something more specific.`,
      );
    }
    return contentsOf(book, store.cards.values(), store.state);
  }

  /** To be called for every write that was sent, whatever came of it, and again with the card as read back. */
  noteWrite(location: CardLocation, readBack?: StoredCard): void {
    this.#indexes.get(location.book.id)?.noteWrite(location, readBack);
  }

  /** Saves the indexes where there is a state folder. To be called before the process exits. */
  async close(): Promise<void> {
    const saves = [...this.#indexes.values()].map((index) => index.save());
    await Promise.all([this.#known.saved(), this.#tidied, ...saves]);
  }

  /** Adds up the books that one call waits for, so that its progress has one total. */
  #progressListener(book: Book, advance: Advance): (remaining: number | undefined) => void {
    const progress = this.#progress.get(advance) ?? { read: 0, remaining: new Map<string, number>() };
    this.#progress.set(advance, progress);
    return (remaining) => {
      progress.remaining.set(book.id, remaining ?? Infinity);
      const total = [...progress.remaining.values()].reduce((sum, count) => sum + count, ++progress.read);
      advance(total === Infinity ? undefined : total);
    };
  }

  #indexOf(book: Book): BookIndex {
    const known = this.#indexes.get(book.id);
    if (known?.book === book) return known;
    const index = new BookIndex(this.http, book, this.stateFolder);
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
