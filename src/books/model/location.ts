import { MAX_CARD_NAME_BYTES } from '../../limits.ts';
import type { Book } from './book.ts';
import { detached } from '../../text/detached.ts';
import { cardId } from './ids.ts';
import { canonicalPath, decodeSegment, encodeSegment, resolveHref, type Segment } from './paths.ts';

/** Where one card is: always a direct child of a book. Requests for cards take nothing else. */
export class CardLocation {
  readonly book: Book;
  readonly id: string;
  readonly #name: Segment;

  private constructor(book: Book, name: Segment) {
    this.book = book;
    this.id = cardId(book.id, name);
    this.#name = name;
  }

  /** Some servers trim a name, decode it twice or resolve dots, so one that could leave the book gives nothing. */
  static named(book: Book, name: Segment): CardLocation | undefined {
    const steps = decodeSegment(name).split(/[/\\]/);
    const safe =
      !/[/\\\0]/.test(name) &&
      steps.every((step) => !/^\.{0,2}$/.test(step.trim())) &&
      name.length <= MAX_CARD_NAME_BYTES;
    return safe ? new CardLocation(book, name) : undefined;
  }

  /** The place for a new card. */
  static fresh(book: Book, uuid: string): CardLocation {
    return new CardLocation(book, `${uuid}.vcf`);
  }

  /** What an href in the book's replies stands for: a card, the book itself, or nothing that we may touch. */
  static at(book: Book, href: string): CardLocation | 'book' | undefined {
    // Nearly every href is the book's path and a name with nothing to decode.
    const { pathname } = book.url;
    const name = href.slice(0, pathname.length) === pathname ? href.slice(pathname.length) : '';
    if (name.length <= MAX_CARD_NAME_BYTES && /^\w[\w.-]*$/.test(name))
      return new CardLocation(book, detached(name));
    const url = resolveHref(href, book.url.href);
    if (!url || !book.origins.includes(url.origin)) return undefined;
    const cut = url.pathname.lastIndexOf('/') + 1;
    const parent = url.pathname.slice(0, cut);
    const inBook = parent === pathname || canonicalPath(parent) === book.canonicalPath;
    if (inBook && cut < url.pathname.length)
      return CardLocation.named(book, decodeSegment(url.pathname.slice(cut)));
    return canonicalPath(url.pathname) === book.canonicalPath ? 'book' : undefined;
  }

  get path(): string {
    return this.book.url.pathname + encodeSegment(this.#name);
  }
}
