import { createHash } from 'node:crypto';
import { type CardReply, getCard } from '../../dav/cards.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookMultiget, propfind, streamResources } from '../../dav/reports.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { toBytes } from '../../text/octets.ts';
import { type Card, cardVersion, parseCard } from '../../vcard/syntax/card.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';
import { filterByVersion, storedReading } from './stored-version.ts';

const SIZE = ['d:getcontentlength'];
const TEXT = ['d:getetag', 'card:address-data'];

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

/** What a PROPFIND or a multiget says of one card. */
interface Description {
  gone?: boolean;
  /** Of the card as stored, in bytes. */
  size?: number;
  /** Its address-data, with the getetag of the same reply. */
  text?: CardReply;
}

/** Reads single cards as they are stored, also from a server that converts them. */
export class CardReader {
  readonly #http: HttpReader;
  /** Books that announce no versions and were seen not to convert. */
  readonly #plainBooks = new Set<string>();
  /** By book id, whether a PROPFIND gives the stored text (sabre/dav) or the filter has to tell its version (Cyrus). */
  readonly #givesText = new Map<string, boolean>();

  constructor(http: HttpReader) {
    this.#http = http;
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
    const evidence = this.#askWhatIsStored(location, scope);
    // A request whose answer turns out not to be needed is free to fail.
    await Promise.allSettled([plain, converted, evidence]);

    const three = await plain;
    if (three?.version === '4.0') this.#plainBooks.add(book.id);
    if (three?.version !== '3.0') return three;
    const four = await converted;
    if (four && four.version !== '4.0') {
      this.#plainBooks.add(book.id);
      return three;
    }
    // The server could not convert this card. One that announces 4.0 may still have stored it in that version.
    if (!four && book.versions.length === 0) return three;

    const readings = four ? [three, four] : [three];
    const { version, ...description } = await evidence;
    const text = fromXml(location, 'propfind', description);
    // sabre/dav serves a stored 2.1 card converted, whatever is asked for.
    if (text?.version) return storedReading(readings, { version: text.version }) ?? text;
    // Readings of the stored size that nothing tells apart differ in their VERSION line alone.
    const isStoredSize = three.bytes.length === description.size;
    return (
      storedReading(readings, { size: description.size, version }) ??
      new StoredCard(location, 'get', three, !isStoredSize)
    );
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

  /** One trip. A book is asked in all ways at first, and then in the one that works. */
  async #askWhatIsStored(
    location: CardLocation,
    scope: CallScope,
  ): Promise<Description & { version?: string }> {
    const { book } = location;
    const givesText = this.#givesText.get(book.id);
    const describe = (properties: string[]): Promise<Description | undefined> =>
      unlessRefused(describeCard(this.#http, location, 'propfind', scope, properties));
    // Asked apart, since a server may refuse the whole request for the text's sake.
    const [sized, described, filtered] = await Promise.all([
      describe(SIZE),
      givesText === false ? undefined : describe(TEXT),
      givesText === true || book.versions.length === 0
        ? undefined
        : filterByVersion(this.#http, location, scope),
    ]);
    const version = filtered?.get(location.id);
    if (described?.text || version) this.#givesText.set(book.id, described?.text !== undefined);
    return { size: sized?.size, text: described?.text, version };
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

/** `properties` are those that a PROPFIND asks for. */
async function describeCard(
  http: HttpReader,
  { book, id, path }: CardLocation,
  by: 'propfind' | 'multiget',
  { signal }: CallScope,
  properties = [...SIZE, ...TEXT],
): Promise<Description> {
  const [target, request] =
    by === 'multiget'
      ? [book.url.pathname, addressbookMultiget({ whole: true }, [path])]
      : [path, propfind(0, properties)];
  let found: Resource | undefined;
  await streamResources(http, target, request, signal, (resource) => {
    const place = CardLocation.at(book, resource.href);
    if (place instanceof CardLocation && place.id === id) found = resource;
  });
  const property = (name: string): string | undefined => found?.properties.get(name)?.text || undefined;
  return {
    gone: found?.status === 404,
    size: Number(property('d:getcontentlength')) || undefined,
    text: found?.card ? { bytes: toBytes(found.card), etag: property('d:getetag') } : undefined,
  };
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
