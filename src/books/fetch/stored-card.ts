import { createHash } from 'node:crypto';
import { type CardReply, getCard } from '../../dav/cards.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookQuery, readProperties, streamResources } from '../../dav/reports.ts';
import { type Card, cardVersion, parseCard } from '../../vcard/syntax/card.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import type { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';

/** A whole card from a GET of its own, in the version that is stored. Only this can be edited. */
class StoredCard {
  readonly location: CardLocation;
  readonly bytes: Buffer;
  /** Undefined when the bytes are no vCard. */
  readonly card: Card | undefined;
  /** The server converts on read, and gave no way to tell whether this is its own copy. */
  readonly mayBeConverted: boolean;
  readonly #etag: string | undefined;

  constructor(location: CardLocation, { bytes, etag }: CardReply, mayBeConverted = false) {
    this.location = location;
    this.bytes = bytes;
    this.card = parseCard(bytes);
    this.mayBeConverted = mayBeConverted;
    this.#etag = etag;
  }

  get version(): string | undefined {
    return this.card && cardVersion(this.card);
  }

  /** The value for If-Match. Throws where there is none that would protect another client's edit. */
  strongEtag(): string {
    const etag = this.#etag?.trim();
    if (etag && /^(?:"[ !#-~\x80-\xff]+"|[\w.:-]+)$/.test(etag)) return etag;
    throw new Failure(
      'unsupported',
      say`The server gives this card ${etag ? 'only a weak or malformed ETag' : 'no ETag'}, so a change could overwrite another client's. If a proxy stands in front of it, have the proxy pass ETags through unchanged.`,
    );
  }

  /** Equal for two readings with the same ETag and the same bytes. */
  fingerprint(): string {
    return createHash('sha256').update(`${this.#etag}\n`).update(this.bytes).digest('hex');
  }
}
export type { StoredCard };

/**
 * sabre/dav and Cyrus serve 3.0 unless 4.0 is asked for, whichever is stored, under one ETag. Writing such a
 * conversion back damages the card, so both readings are fetched and the stored one is picked.
 */
export class CardReader {
  readonly #http: HttpReader;
  /** Books that announce no versions and were seen not to convert. */
  readonly #plainBooks = new Set<string>();

  constructor(http: HttpReader) {
    this.#http = http;
  }

  mayConvert({ id, versions }: Book): boolean {
    return versions.length > 0 ? versions.includes('4.0') : !this.#plainBooks.has(id);
  }

  /** Undefined when the card is gone. */
  async read(location: CardLocation, scope: CallScope): Promise<StoredCard | undefined> {
    const { book, path } = location;
    const plain = await getCard(this.#http, path, scope.signal);
    if (!plain) return undefined;
    const three = new StoredCard(location, plain);
    if (!this.mayConvert(book) || three.version !== '3.0') return three;

    const converted = await unlessRefused(getCard(this.#http, path, scope.signal, '4.0'));
    if (!converted) {
      // It could not convert this card. One that announces 4.0 may still have stored it in that version.
      const doubtful =
        book.versions.length > 0 && plain.bytes.length !== (await this.#storedSize(path, scope));
      return new StoredCard(location, plain, doubtful);
    }
    const four = new StoredCard(location, converted);
    if (four.version === '4.0')
      return (await this.#pick(three, four, scope)) ?? new StoredCard(location, plain, true);
    this.#plainBooks.add(book.id);
    return three;
  }

  async #storedSize(path: string, { signal }: CallScope): Promise<number> {
    const read = await unlessRefused(readProperties(this.#http, path, ['d:getcontentlength'], signal));
    return Number(read?.texts[0]);
  }

  async #pick(three: StoredCard, four: StoredCard, { signal }: CallScope): Promise<StoredCard | undefined> {
    const { path } = three.location;
    const size = await this.#storedSize(path, { signal });
    const fitting = [three, four].filter(({ bytes }) => bytes.length === size);
    if (fitting.length === 1) return fitting[0];

    // sabre/dav gives the stored text in a PROPFIND.
    const text = (await unlessRefused(readProperties(this.#http, path, ['card:address-data'], signal)))?.card;
    const stored = text && new StoredCard(three.location, { bytes: text });
    if (stored?.version) return [three, four].find(({ version }) => version === stored.version);

    // Cyrus runs filters on the stored text.
    const matching: StoredCard[] = [];
    for (const reading of [three, four]) {
      const query = addressbookQuery([], [{ property: 'VERSION', text: reading.version ?? '' }], 0);
      let hits = 0;
      await unlessRefused(streamResources(this.#http, path, query, signal, () => hits++));
      if (hits === 1) matching.push(reading);
    }
    // Readings of the stored size that nothing tells apart differ in their VERSION line alone.
    return matching.length === 1 ? matching[0] : fitting[0];
  }
}
