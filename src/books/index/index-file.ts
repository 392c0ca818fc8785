// A book's index in the state folder. What is read from it is checked against the server like any index.
import { version } from '../../../package.json';
import { CacheFile } from '../../state/cache.ts';
import { parseCard } from '../../vcard/syntax/card.ts';
import type { Book } from '../model/book.ts';
import { parseCardId } from '../model/ids.ts';
import { CardLocation } from '../model/location.ts';
import type { CardStore, Gap } from './card-store.ts';
import type { SyncState } from './check/checker.ts';
import { INDEXED_PROPERTIES, IndexedCard, type IndexedCardData } from './indexed-card.ts';

/** Lets the answer that is on its way go first. */
const FIRST_SAVE_MS = 250;
const SAVE_INTERVAL_MS = 10_000;

type Row = readonly [id: string, etag: string | null, size: number | null, content: IndexedCardData | Gap];

/** Another release, other properties or another reading of them outdate a file. */
function formatOf(book: Book): string {
  const lines = [...INDEXED_PROPERTIES].map((name) => `${name}:Zoë Müller;+49 151 12345678;1990-12-29\r\n`);
  const sample = parseCard(Buffer.from(`BEGIN:VCARD\r\nVERSION:3.0\r\n${lines.join('')}END:VCARD\r\n`));
  const indexed = sample && new IndexedCard(CardLocation.fresh(book, 'sample'), sample);
  return JSON.stringify([version, book.canonicalPath, [...INDEXED_PROPERTIES], indexed]);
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
  readonly #state: () => SyncState | undefined;
  #onDisk?: string;
  #savedAt = -Infinity;
  #saving = Promise.resolve();
  #timer?: NodeJS.Timeout;

  constructor(stateFolder: string, book: Book, store: CardStore, state: () => SyncState | undefined) {
    this.#file = fileOf(stateFolder, book.id, formatOf(book));
    this.#book = book;
    this.#store = store;
    this.#state = state;
  }

  /** Fills the empty store. Gives the state that it was saved in, or nothing without a usable file. */
  async restore(): Promise<SyncState | undefined> {
    let state: SyncState | undefined;
    for (const line of (await this.#file.read()) ?? []) {
      if (state) this.#restoreRow(JSON.parse(line));
      else state = JSON.parse(line);
    }
    this.#onDisk = this.#signature(state);
    return state;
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
      const state = this.#state();
      if (!state || this.#signature(state) === this.#onDisk) return;
      this.#onDisk = this.#signature(state);
      this.#savedAt = performance.now();
      await this.#file.write(this.#rows(state));
    }));
  }

  #signature(state: SyncState | undefined): string {
    return JSON.stringify([
      this.#store.revision,
      state?.ctag,
      state?.syncToken,
      state?.complete,
      state?.strays,
    ]);
  }

  *#rows(state: SyncState): Generator<SyncState | Row> {
    yield state;
    for (const { location, etag, size, card, gap } of this.#store.values())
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
