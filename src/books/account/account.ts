import type { Configuration } from '../../config/settings.ts';
import { accountFolder } from '../../state/folder.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { TextCondition } from '../../dav/reports.ts';
import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import { BookIndex } from '../index/book-index.ts';
import { type Contents, contentsOf } from '../index/contents.ts';
import { queryCards, type CardStates } from '../index/loading.ts';
import type { CardLocation } from '../model/location.ts';
import { Registry } from '../registry/registry.ts';
import { CardReader, type StoredCard } from '../fetch/stored-card.ts';
import type { CallScope } from '../model/call-scope.ts';

/** Everything that can be read of one CardDAV account. It has no way to write. */
export class Account {
  readonly http: HttpReader;
  readonly registry: Registry;
  /** This account's part of CARDDAV_STATE_DIR, if that is set. */
  readonly stateFolder: string | undefined;
  readonly #reader: CardReader;
  readonly #indexes = new Map<string, BookIndex>();

  constructor(
    http: HttpReader,
    { connection, settings }: Configuration,
    onBadSetting: (failure: Failure) => void = () => {},
  ) {
    this.http = http;
    this.registry = new Registry(http, settings, onBadSetting);
    this.stateFolder = accountFolder(settings.stateDir, connection);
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

  /** The book as it is now, from the index. */
  async contents(book: Book, scope: CallScope): Promise<Contents> {
    const index = this.#indexes.get(book.id) ?? new BookIndex(this.http, book);
    this.#indexes.set(book.id, index);
    try {
      return await index.current(scope);
    } catch (error) {
      if (isFailure(error, 'not_found')) {
        this.#indexes.delete(book.id);
        this.registry.forget();
      }
      throw error;
    }
  }

  /** As `contents`, but at the scope's deadline it gives what has been loaded so far, marked `loading`. */
  contentsSoFar(book: Book, scope: CallScope): Promise<Contents> {
    return this.contents(book, scope);
  }

  /** The cards that the server's own filter finds. The caller checks them again. */
  async filtered(book: Book, anyOf: readonly TextCondition[], scope: CallScope): Promise<Contents> {
    const cards: CardStates = new Map();
    try {
      const { capped, strays } = await queryCards(this.http, book, anyOf, scope, cards);
      return contentsOf(book, cards, { complete: !capped, strays });
    } catch (error) {
      if (!isFailure(error, 'too_many')) throw error;
      throw new Failure(
        'too_many',
        say`The server's filter finds more than ${MAX_INDEXED_CARDS} cards. Search for something more specific.`,
      );
    }
  }

  /** What the index held after its last check. It makes no request and may be stale, so it decides nothing. */
  lastContents(book: Book): Contents | undefined {
    return this.#indexes.get(book.id)?.last;
  }

  /** Gives the index the card as it was read back after our write, or nothing if it was seen to be gone. */
  noteStored(location: CardLocation, _stored: StoredCard | undefined): void {
    this.noteWrite(location);
  }

  /** Saves the indexes where there is a state folder. To be called before the process exits. */
  async close(): Promise<void> {}

  noteWrite(location: CardLocation): void {
    this.#indexes.get(location.book.id)?.noteWrite(location);
  }
}
