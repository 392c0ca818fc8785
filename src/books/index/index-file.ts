// A book's index in the state folder. What is read from it is checked against the server like any index.
import { version } from '../../../package.json';
import { CacheFile } from '../../state/cache.ts';
import { parseCard } from '../../vcard/syntax/card.ts';
import type { Book } from '../model/book.ts';
import { parseCardId } from '../model/ids.ts';
import { CardLocation } from '../model/location.ts';
import type { BookState, CardStore, Gap } from './card-store.ts';
import { INDEXED_PROPERTIES, IndexedCard, type IndexedCardData } from './indexed-card.ts';

/** Raised when the layout of the lines changes. */
const FORMAT = 2;
/** Lets the answer that is on its way go first. */
const FIRST_SAVE_MS = 250;
const SAVE_INTERVAL_MS = 10_000;

type Row = readonly [id: string, etag: string | null, size: number | null, content: IndexedCardData | Gap];

/** A file is outdated by another release, by other properties, or by a build that indexes a sample card differently. */
function formatOf(book: Book): string {
  const lines = [...INDEXED_PROPERTIES].map((name) => `${name}:Zoë Müller;+49 151 12345678;1990-12-29\r\n`);
  const sample = parseCard(Buffer.from(`BEGIN:VCARD\r\nVERSION:3.0\r\n${lines.join('')}END:VCARD\r\n`));
  const indexed = sample && new IndexedCard(CardLocation.fresh(book, 'sample'), sample);
  return JSON.stringify([FORMAT, version, book.canonicalPath, [...INDEXED_PROPERTIES], indexed]);
}

function fileOf(stateFolder: string, bookId: string, format: string): CacheFile {
  return new CacheFile(stateFolder, `index-${bookId}`, format);
}

export function removeIndexFile(stateFolder: string, bookId: string): Promise<void> {
  return fileOf(stateFolder, bookId, '').remove();
}

export class IndexFile {
  readonly #file: CacheFile;
  readonly #book: Book;
  readonly #store: CardStore;
  #savedRevision = 0;
  #savedAt = -Infinity;
  #saving = Promise.resolve();
  #timer?: NodeJS.Timeout;

  constructor(stateFolder: string, book: Book, store: CardStore) {
    this.#file = fileOf(stateFolder, book.id, formatOf(book));
    this.#book = book;
    this.#store = store;
  }

  /** Fills the empty store, if there is a usable file. */
  async restore(): Promise<void> {
    const lines = await this.#file.read();
    const first = lines?.next();
    if (!lines || !first || first.done) return;
    this.#store.state = JSON.parse(first.value);
    for (const line of lines) this.#restoreRow(JSON.parse(line));
    this.#savedRevision = this.#store.revision;
  }

  saveSoon(): void {
    this.#timer ??= setTimeout(
      () => void this.save(),
      Math.max(FIRST_SAVE_MS, this.#savedAt + SAVE_INTERVAL_MS - performance.now()),
    ).unref();
  }

  /** Pending cards are saved as such, so that the next process goes on where this one stopped. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return (this.#saving = this.#saving.then(async () => {
      if (this.#store.revision === this.#savedRevision) return;
      this.#savedRevision = this.#store.revision;
      this.#savedAt = performance.now();
      await this.#file.write(this.#rows());
    }));
  }

  *#rows(): Generator<BookState | Row> {
    yield this.#store.state;
    for (const { location, etag, size, card, gap } of this.#store.cards.values())
      yield [location.id, etag ?? null, size ?? null, card?.toJSON() ?? gap ?? 'pending'];
  }

  #restoreRow([id, savedEtag, size, content]: Row): void {
    const name = parseCardId(id)?.name;
    const location = name !== undefined && CardLocation.named(this.#book, name);
    if (!location) return;
    const etag = savedEtag ?? undefined;
    this.#store.set(
      typeof content === 'string'
        ? { location, etag, size: size ?? undefined, gap: content }
        : { location, etag, card: new IndexedCard(location, content) },
    );
  }
}
