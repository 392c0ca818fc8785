import type { Settings } from '../../config/settings.ts';
import { badArgument, Failure } from '../../messages/failure.ts';
import { advice, join, say, trusted, type Message } from '../../messages/message.ts';
import { type Book, bookName } from '../model/book.ts';
import { parseCardId } from '../model/ids.ts';
import { CardLocation } from '../model/location.ts';
import { booksNamed, booksNamedInAnyCase, type Reach } from './allowlist.ts';
import type { KnownBooks } from './known-books.ts';

const SEE_BOOKS = advice('list_address_books', say`list_address_books shows the books in reach.`);

/** The permitted books. Only here does a caller's text become a book or a card's location. */
export class Registry {
  readonly #known: KnownBooks;
  readonly #allowlist: readonly string[] | undefined;
  readonly #defaultBook: string | undefined;

  constructor(known: KnownBooks, { allowlist, defaultAddressBook }: Settings) {
    this.#known = known;
    this.#allowlist = allowlist;
    this.#defaultBook = defaultAddressBook;
  }

  /** Asks the server. Until that succeeds, no book is in reach. */
  discover(): Promise<Reach> {
    return this.#known.discover();
  }

  /** Why entries of the allowlist match no book, as of the last listing. A few are enough for a message. */
  get unmatchedEntries(): readonly Message[] {
    return this.#known.last?.unmatched.slice(0, 5) ?? [];
  }

  /** Runs a call's reading or planning, and runs it again if the books that it was given prove outdated. */
  withCurrentBooks<T>(task: () => Promise<T>): Promise<T> {
    return this.#known.withCurrentBooks(task);
  }

  /** The books that the references name, or all. */
  async books(references?: readonly string[]): Promise<readonly Book[]> {
    if (references?.length) {
      const books = new Map<string, Book>();
      for (const reference of references) {
        const book = await this.book(reference, say`address_books`);
        books.set(book.id, book);
      }
      return [...books.values()];
    }
    const { books } = await this.#known.reach();
    if (books.length > 0) return books;
    const remedy = this.#allowlist
      ? say`CARDDAV_ADDRESSBOOKS permits none of this account's. ${join(this.unmatchedEntries, ' ')}`
      : say`This account has none; create one with your provider or a contacts app.`;
    // The next call asks again, in case a book has been made by then.
    this.#known.forget();
    throw new Failure('not_found', say`No address book is in reach. ${remedy}`);
  }

  /** By id, path or last segment. */
  book(reference: string, argument: Message): Promise<Book> {
    return this.#find(argument, (books) => {
      const name = reference.trim();
      const ways = [
        books.filter(({ id }) => id === name),
        booksNamed(name, books),
        booksNamedInAnyCase(name, books),
      ];
      return ways.find((found) => found.length > 0) ?? [];
    });
  }

  /** The named book. With no name, a new card goes to the default book; otherwise just one book must fit. */
  async bookOrOnly(reference: string | undefined, kind: 'writable' | 'listable'): Promise<Book> {
    if (reference !== undefined) return this.book(reference, say`address_book`);
    if (kind === 'writable' && this.#defaultBook !== undefined) return this.#default(this.#defaultBook);
    const fitting = (await this.books()).filter(
      (book) => !(kind === 'writable' ? book.readOnly : book.directory),
    );
    const own = fitting.filter(({ generated }) => !generated);
    const books = own.length > 0 ? own : fitting;
    const [only, second] = books;
    if (only && !second) return only;
    if (!only)
      throw new Failure('not_permitted', say`address_book: no book in reach is ${kind}.${SEE_BOOKS}`);
    const ids = join(books.slice(0, 10).map(({ id }) => trusted(id)));
    throw badArgument(
      say`address_book is required, because ${books.length} books are ${kind}: ${ids}.${SEE_BOOKS}`,
    );
  }

  async locate(id: string, argument: Message): Promise<CardLocation> {
    const parsed = parseCardId(id.trim());
    const book =
      parsed && (await this.#find(argument, (books) => books.filter((each) => each.id === parsed.book)));
    const location = book && CardLocation.named(book, parsed.name);
    if (location) return location;
    throw badArgument(
      say`${argument} is not an id that this server gave out. Copy it unchanged from an earlier result; a name, UID or URL is no id.${advice('search_contacts', say`search_contacts finds a person's id.`)}${advice('list_groups', say`list_groups has the groups' ids.`)}`,
    );
  }

  async #default(entry: string): Promise<Book> {
    const [book, second] = await this.#select((books) => booksNamed(entry, books));
    if (book && !second && !book.readOnly) return book;
    const fault = !book ? 'no book in reach' : second ? 'several books' : 'a read-only book';
    throw new Failure(
      'not_permitted',
      say`CARDDAV_DEFAULT_ADDRESSBOOK names ${fault}. Give address_book, or have the person set that variable to a writable book's path.${SEE_BOOKS}`,
    );
  }

  /** If no known book fits, runs discovery again, since the book may be new. */
  async #select(select: (books: readonly Book[]) => Book[]): Promise<Book[]> {
    const wasKnown = this.#known.last !== undefined;
    const found = select((await this.#known.reach()).books);
    return found.length > 0 || !wasKnown ? found : select((await this.discover()).books);
  }

  async #find(argument: Message, select: (books: readonly Book[]) => Book[]): Promise<Book> {
    const [book, second] = await this.#select(select);
    if (book && !second) return book;
    if (book) throw badArgument(say`${argument} matches several address books. Use an id.${SEE_BOOKS}`);
    // A withheld book and a missing one get the same words, so that nobody can probe for names.
    const reason = this.#allowlist
      ? say`is outside the allowlist (CARDDAV_ADDRESSBOOKS) or does not exist`
      : say`is not in reach`;
    const hints = this.unmatchedEntries.map((why) => say` ${why}`);
    throw new Failure(
      'not_permitted',
      say`${argument} names an address book that ${reason}. A book is named by its id, path or last path segment, and not by its display name.${join(hints, '')}${SEE_BOOKS}`,
    );
  }
}

export function requireWritable(book: Book, argument: Message): void {
  if (!book.readOnly) return;
  throw new Failure(
    'not_permitted',
    say`${argument}: ${bookName(book)} is read-only, so nothing in it can be changed.${SEE_BOOKS}`,
  );
}
