import { createHash } from 'node:crypto';
import { type CardReply, getCard } from '../../dav/cards.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookMultiget, addressbookQuery, propfind, streamResources } from '../../dav/reports.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { type Card, cardVersion, parseCard } from '../../vcard/syntax/card.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';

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
  /** The server converts on read, and gave no way to tell whether this is its own copy. */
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

/** What a multistatus says of one card. */
interface Description {
  gone: boolean;
  size?: number;
  reply?: CardReply;
}

/**
 * sabre/dav and Cyrus serve 3.0 unless 4.0 is asked for, whichever is stored, under one ETag. Writing such a
 * conversion back damages the card, so both readings are fetched, together with all that tells them apart.
 */
export class CardReader {
  readonly #http: HttpReader;
  /** Books that announce no versions and were seen not to convert. */
  readonly #plainBooks = new Set<string>();
  /** Books that give the stored text in a PROPFIND, as sabre/dav's do. */
  readonly #booksWithText = new Set<string>();

  constructor(http: HttpReader) {
    this.#http = http;
  }

  mayConvert({ id, versions }: Book): boolean {
    return versions.length > 0 ? versions.includes('4.0') : !this.#plainBooks.has(id);
  }

  /** Undefined when the card is gone. */
  async read(location: CardLocation, scope: CallScope): Promise<StoredCard | undefined> {
    try {
      return await this.get(location, scope);
    } catch (error) {
      // Radicale answers 400 for some names, and sabre/dav 500 for a card that it cannot parse.
      if (!isFailure(error, 'refused') || !error.status || error.status < 400 || error.status > 501)
        throw error;
      const [own, listed] = await Promise.all([
        unlessRefused(this.#describe(location, 'propfind', scope)),
        unlessRefused(this.#describe(location, 'multiget', scope)),
      ]);
      if (own?.reply) return this.#fromXml(location, 'propfind', own.reply, own.size);
      if (listed?.reply) return this.#fromXml(location, 'multiget', listed.reply, listed.size);
      if (listed?.gone && error.status === 400) return undefined;
      throw error;
    }
  }

  /** As `read`, but a refused GET is the end of it. One trip. */
  async get(location: CardLocation, scope: CallScope): Promise<StoredCard | undefined> {
    const { book } = location;
    if (!this.mayConvert(book)) return this.#fetch(location, 'get', scope);

    const mayFilter = book.versions.length > 0 && !this.#booksWithText.has(book.id);
    const requests = [
      this.#fetch(location, 'get', scope),
      unlessRefused(this.#fetch(location, 'get 4.0', scope)),
      unlessRefused(this.#describe(location, 'propfind', scope)),
      mayFilter ? this.#filteredVersion(location, scope) : Promise.resolve(undefined),
    ] as const;
    // A request whose answer turns out not to be needed is free to fail.
    await Promise.allSettled(requests);

    const three = await requests[0];
    if (three?.version !== '3.0') return three;
    const four = await requests[1];
    const plain = four ? four.version !== '4.0' : book.versions.length === 0;
    if (four && plain) this.#plainBooks.add(book.id);
    if (plain) return three;

    const readings = four ? [three, four] : [three];
    const { size, reply } = (await requests[2]) ?? {};
    if (reply) this.#booksWithText.add(book.id);
    const fitting = readings.filter(({ bytes }) => bytes.length === size);
    if (fitting.length === 1) return fitting[0];

    const text = reply && this.#fromXml(location, 'propfind', reply, size);
    const filtered = mayFilter ? requests[3] : undefined;
    const version = text?.version ?? (await (filtered ?? this.#filteredVersion(location, scope)));
    return (
      readings.find((reading) => reading.version === version) ??
      // sabre/dav serves a stored 2.1 card converted, whatever is asked for.
      (text?.card ? text : undefined) ??
      // Readings of the stored size that nothing tells apart differ in their VERSION line alone.
      fitting[0] ??
      new StoredCard(location, 'get', three, true)
    );
  }

  /** Repeats the one request that gave this reading, and says whether it gives the same. */
  async isUnchanged(stored: StoredCard, scope: CallScope): Promise<boolean> {
    return (await this.#fetch(stored.location, stored.source, scope))?.fingerprint() === stored.fingerprint();
  }

  async #fetch(location: CardLocation, source: Source, scope: CallScope): Promise<StoredCard | undefined> {
    const reply =
      source === 'propfind' || source === 'multiget'
        ? (await this.#describe(location, source, scope)).reply
        : await getCard(this.#http, location.path, scope.signal, source === 'get' ? undefined : '4.0');
    return reply && new StoredCard(location, source, reply);
  }

  /** XML may fold line ends and cannot hold every character, and a multiget converts as a GET does. */
  #fromXml(location: CardLocation, source: Source, reply: CardReply, size: number | undefined): StoredCard {
    const inexact =
      size === undefined
        ? source === 'multiget' && location.book.versions.includes('4.0')
        : size !== reply.bytes.length;
    return new StoredCard(location, source, reply, inexact);
  }

  async #describe(
    location: CardLocation,
    source: 'propfind' | 'multiget',
    { signal }: CallScope,
  ): Promise<Description> {
    const { book, path } = location;
    const [target, request] =
      source === 'propfind'
        ? [path, propfind(0, ['d:getetag', 'd:getcontentlength', 'card:address-data'])]
        : [book.url.pathname, addressbookMultiget({ whole: true }, [path])];
    let found: Resource | undefined;
    await streamResources(this.#http, target, request, signal, (resource) => {
      const place = CardLocation.at(book, resource.href);
      if (place instanceof CardLocation && place.id === location.id) found = resource;
    });
    const text = (name: string): string | undefined => found?.properties.get(name)?.text || undefined;
    return {
      gone: found?.status === 404,
      size: Number(text('d:getcontentlength')) || undefined,
      reply: found?.card?.length ? { bytes: found.card, etag: text('d:getetag') } : undefined,
    };
  }

  /** Cyrus runs filters on the stored text. */
  async #filteredVersion({ path }: CardLocation, { signal }: CallScope): Promise<string | undefined> {
    const matches = await Promise.all(
      ['3.0', '4.0'].map(async (version) => {
        const query = addressbookQuery([], [{ property: 'VERSION', text: version }], 0);
        let hits = 0;
        await unlessRefused(streamResources(this.#http, path, query, signal, () => hits++));
        return hits === 1 ? [version] : [];
      }),
    );
    const [only, second] = matches.flat();
    return second ? undefined : only;
  }
}
