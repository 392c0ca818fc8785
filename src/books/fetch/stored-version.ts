// What a server says of one card besides its GET. That shows which version a converting server stores.
import type { CardReply } from '../../dav/cards.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { addressbookMultiget, addressbookQuery, propfind, streamResources } from '../../dav/reports.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { toBytes } from '../../text/octets.ts';
import type { CallScope } from '../model/call-scope.ts';
import { CardLocation } from '../model/location.ts';

const SIZE = ['d:getcontentlength'];
const TEXT = ['d:getetag', 'card:address-data'];

export interface Description {
  gone?: boolean;
  /** Of the card as stored, in bytes. */
  size?: number;
  /** Its address-data, with the getetag of the same reply. */
  text?: CardReply;
}

export interface VersionEvidence extends Description {
  /** The one version for which the server's filter finds the card. */
  filteredVersion?: string;
}

/** `properties` are those that a PROPFIND asks for. */
export async function describeCard(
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

/**
 * The stored size tells the versions apart unless both are equally long. For that case sabre/dav gives the stored
 * text in a PROPFIND, and Cyrus runs filters on it. A book is asked in all ways at first, and then in its own.
 */
export class VersionProbe {
  readonly #http: HttpReader;
  /** By book id. */
  readonly #givesText = new Map<string, boolean>();

  constructor(http: HttpReader) {
    this.#http = http;
  }

  /** One trip. */
  async gather(location: CardLocation, scope: CallScope): Promise<VersionEvidence> {
    const { book } = location;
    const givesText = this.#givesText.get(book.id);
    const describe = (properties: string[]): Promise<Description | undefined> =>
      unlessRefused(describeCard(this.#http, location, 'propfind', scope, properties));
    // Asked apart, since a server may refuse the whole request for the text's sake.
    const [sized, described, filteredVersion] = await Promise.all([
      describe(SIZE),
      givesText === false ? undefined : describe(TEXT),
      givesText === true || book.versions.length === 0 ? undefined : this.#filteredVersion(location, scope),
    ]);
    if (described?.text) this.#givesText.set(book.id, true);
    else if (filteredVersion) this.#givesText.set(book.id, false);
    return { size: sized?.size, text: described?.text, filteredVersion };
  }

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
