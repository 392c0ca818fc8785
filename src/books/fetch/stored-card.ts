import { createHash } from 'node:crypto';
import { type CardReply, getCard } from '../../dav/cards.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { type Card, cardVersion, parseCard } from '../../vcard/syntax/card.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import type { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';
import { describeCard, type Description, VersionProbe } from './stored-version.ts';

/** The request that gave a card's bytes. */
type Source = 'get' | 'get 4.0' | 'propfind' | 'multiget';

/** A whole card from a request of its own, in the version that is stored. Only this can be edited. */
class StoredCard {
  readonly location: CardLocation;
  readonly source: Source;
  readonly bytes: Buffer;
  /** Undefined when the bytes are no vCard. */
  readonly card: Card | undefined;
  /** From the same reply as the bytes. A proxy may have weakened or altered a GET's. */
  readonly etag: string | undefined;
  /** The server may have converted the card on its way here, and gave no way to tell. */
  readonly mayBeConverted: boolean;

  constructor(location: CardLocation, source: Source, { bytes, etag }: CardReply, mayBeConverted = false) {
    this.location = location;
    this.source = source;
    this.bytes = bytes;
    this.card = parseCard(bytes);
    this.etag = etag?.trim();
    this.mayBeConverted = mayBeConverted;
  }

  get version(): string | undefined {
    return this.card && cardVersion(this.card);
  }

  get cameByGet(): boolean {
    return this.source.startsWith('get');
  }

  /** Equal for two readings with the same ETag and the same bytes. */
  fingerprint(): string {
    return createHash('sha256')
      .update(`${this.etag?.replace(/^W\//, '')}\n`)
      .update(this.bytes)
      .digest('hex');
  }
}
export type { StoredCard };

/**
 * sabre/dav and Cyrus serve 3.0 unless 4.0 is asked for, whichever is stored, under one ETag. Writing such a
 * conversion back damages the card, so both readings are fetched and the stored one is picked.
 */
export class CardReader {
  readonly #http: HttpReader;
  readonly #probe: VersionProbe;
  /** Books that announce no versions and were seen not to convert. */
  readonly #plainBooks = new Set<string>();

  constructor(http: HttpReader) {
    this.#http = http;
    this.#probe = new VersionProbe(http);
  }

  mayConvert({ id, versions }: Book): boolean {
    return versions.length > 0 ? versions.includes('4.0') : !this.#plainBooks.has(id);
  }

  /** Undefined when the card is gone. One trip, and a second where the GET is refused. */
  async read(location: CardLocation, scope: CallScope): Promise<StoredCard | undefined> {
    try {
      return await this.get(location, scope);
    } catch (error) {
      // Radicale answers 400 for some names, and sabre/dav 500 for a card that it cannot parse.
      const status = (isFailure(error, 'refused') && error.status) || 0;
      if (status < 400 || status > 501) throw error;
      const [own, listed] = await Promise.all([
        unlessRefused(describeCard(this.#http, location, 'propfind', scope)),
        unlessRefused(describeCard(this.#http, location, 'multiget', scope)),
      ]);
      const stored = fromXml(location, 'propfind', own) ?? fromXml(location, 'multiget', listed);
      if (stored || (listed?.gone && status === 400)) return stored;
      throw error;
    }
  }

  /** As `read`, but a refused GET is the end of it. */
  async get(location: CardLocation, scope: CallScope): Promise<StoredCard | undefined> {
    const { book } = location;
    const plain = this.#fetch(location, 'get', scope);
    if (!this.mayConvert(book)) return plain;
    const converted = unlessRefused(this.#fetch(location, 'get 4.0', scope));
    const evidence = this.#probe.gather(location, scope);
    // A request whose answer turns out not to be needed is free to fail.
    await Promise.allSettled([plain, converted, evidence]);

    const three = await plain;
    if (three?.version !== '3.0') return three;
    const four = await converted;
    if (four && four.version !== '4.0') {
      this.#plainBooks.add(book.id);
      return three;
    }
    // The server could not convert this card. One that announces 4.0 may still have stored it in that version.
    if (!four && book.versions.length === 0) return three;

    const readings = four ? [three, four] : [three];
    const { filteredVersion, ...description } = await evidence;
    const inVersion = (version: string | undefined): StoredCard | undefined =>
      readings.find((reading) => reading.version === version);
    const text = fromXml(location, 'propfind', description);
    // sabre/dav serves a stored 2.1 card converted, whatever is asked for.
    if (text?.version) return inVersion(text.version) ?? text;
    const [fitting, second] = readings.filter(({ bytes }) => bytes.length === description.size);
    if (fitting && !second) return fitting;
    // Readings of the stored size that nothing tells apart differ in their VERSION line alone.
    return inVersion(filteredVersion) ?? fitting ?? new StoredCard(location, 'get', three, true);
  }

  /** Whether any card is at the place of this one. */
  async exists({ location, cameByGet }: StoredCard, scope: CallScope): Promise<boolean> {
    return (
      (await (cameByGet ? this.#fetch(location, 'get', scope) : this.read(location, scope))) !== undefined
    );
  }

  /** Repeats the one request that gave this reading, and says whether it gives the same. */
  async isUnchanged(stored: StoredCard, scope: CallScope): Promise<boolean> {
    return (await this.#fetch(stored.location, stored.source, scope))?.fingerprint() === stored.fingerprint();
  }

  async #fetch(location: CardLocation, source: Source, scope: CallScope): Promise<StoredCard | undefined> {
    if (source === 'propfind' || source === 'multiget')
      return fromXml(location, source, await describeCard(this.#http, location, source, scope));
    const reply = await getCard(
      this.#http,
      location.path,
      scope.signal,
      source === 'get' ? undefined : '4.0',
    );
    return reply && new StoredCard(location, source, reply);
  }
}

/** XML cannot hold every character, and a multiget converts as a GET does. The stored size shows either. */
function fromXml(
  location: CardLocation,
  source: Source,
  { text, size }: Description = {},
): StoredCard | undefined {
  if (!text) return undefined;
  const doubtful =
    size === undefined
      ? source === 'multiget' && location.book.versions.includes('4.0')
      : size !== text.bytes.length;
  return new StoredCard(location, source, text, doubtful);
}
