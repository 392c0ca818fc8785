// The quickest way to a book's cards as stored. sabre/dav and Cyrus convert to the version that is asked for.
import type { Account } from '../../books/account/account.ts';
import type { CardEntry } from '../../books/fetch/entries.ts';
import type { Book } from '../../books/model/book.ts';
import { getCard } from '../../dav/cards.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { addressbookMultiget, addressbookQuery, propfind, readProperties } from '../../dav/reports.ts';
import { cardVersion, parseCard } from '../../vcard/syntax/card.ts';
import { exactCards, isExact, MAX_REPLY_BYTES, tryEntries } from './exact-cards.ts';

const VERSIONS = ['3.0', '4.0'] as const;
const PROBED_CARDS = 3;
type Version = (typeof VERSIONS)[number];

/** Either function leaves out a card that it cannot vouch for. */
export interface Source {
  /** By card id. Undefined where the request failed. */
  many(cards: readonly CardEntry[]): Promise<Map<string, Buffer> | undefined>;
  one?(card: CardEntry): Promise<Buffer | undefined>;
}

/** `cards` is the whole book, as listed. */
export async function sourceFor(account: Account, book: Book, cards: readonly CardEntry[]): Promise<Source> {
  const { http } = account;
  if (!cards[0] || !(await mayConvert(account, cards[0])))
    return { many: (batch) => multiget(http, book, batch, '3.0') };
  const texts = await Promise.all(cards.slice(0, PROBED_CARDS).map((card) => storedText(http, card)));
  if (texts.some(Boolean)) return byStoredText(http, book, cards);
  return byVersion(http, book, await filterByVersion(http, book));
}

/** A book that announces no versions shows it when a card is read. */
async function mayConvert(account: Account, { location }: CardEntry): Promise<boolean> {
  if (location.book.versions.length === 0) {
    const stored = await unlessRefused(account.read(location, {}));
    if (stored?.source === 'get' && stored.version === '4.0') return false;
  }
  return account.mayConvert(location.book);
}

/** sabre/dav gives the stored text in a PROPFIND, which is for one card or for the whole book. */
async function byStoredText(http: HttpReader, book: Book, cards: readonly CardEntry[]): Promise<Source> {
  const small = cards.reduce((sum, { size = Infinity }) => sum + size, 0) <= MAX_REPLY_BYTES;
  const request = propfind(1, ['d:getetag', 'd:getcontentlength', 'card:address-data']);
  const all = small ? await exactCards(http, book, request, cards) : undefined;
  return { many: async () => all, one: (card) => storedText(http, card) };
}

async function storedText(http: HttpReader, { location }: CardEntry): Promise<Buffer | undefined> {
  const properties = ['d:getcontentlength', 'card:address-data'];
  const read = await unlessRefused(readProperties(http, location.path, properties, undefined));
  return read?.card && isExact(read.card, Number(read.texts[0])) ? read.card : undefined;
}

/** Cyrus runs filters on the stored text. A card that both filters find, or neither, is left out. */
async function filterByVersion(http: HttpReader, book: Book): Promise<Map<string, Version>> {
  const hits = { '3.0': new Set<string>(), '4.0': new Set<string>() };
  const answered = await Promise.all(
    VERSIONS.map((text) =>
      tryEntries(http, book, addressbookQuery([], [{ property: 'VERSION', text }]), ({ location }) =>
        hits[text].add(location.id),
      ),
    ),
  );
  const versions = new Map<string, Version>();
  for (const version of answered.every(Boolean) ? VERSIONS : []) {
    const other = hits[version === '3.0' ? '4.0' : '3.0'];
    for (const id of hits[version]) if (!other.has(id)) versions.set(id, version);
  }
  return versions;
}

/** Asks for each card in its version. Where that is not known it asks for both, and the stored size decides. */
function byVersion(http: HttpReader, book: Book, versions: ReadonlyMap<string, Version>): Source {
  const choose = (id: string, readings: readonly Buffer[]): Buffer | undefined => {
    const [first, second] = readings;
    if (versions.has(id)) return readings.find((bytes) => versionOf(bytes) === versions.get(id));
    // Two readings of the stored size differ in their VERSION line alone, and only a filter tells them apart.
    return first && second && versions.size > 0 && !first.equals(second) ? undefined : first;
  };
  return {
    async many(cards) {
      const replies = await Promise.all(
        VERSIONS.map((version) => {
          const asked = cards.filter(({ location }) => (versions.get(location.id) ?? version) === version);
          return multiget(http, book, asked, version);
        }),
      );
      if (replies.includes(undefined)) return undefined;
      const found = new Map<string, Buffer>();
      for (const { id } of cards.map(({ location }) => location)) {
        const readings = replies.flatMap((reply) => reply?.get(id) ?? []);
        const chosen = choose(id, readings);
        if (chosen) found.set(id, chosen);
      }
      return found;
    },
    async one({ location: { id, path } }) {
      if (!versions.has(id)) return undefined;
      const reply = await unlessRefused(getCard(http, path, undefined, toAskFor(versions.get(id))));
      return reply && choose(id, [reply.bytes]);
    },
  };
}

async function multiget(
  http: HttpReader,
  book: Book,
  cards: readonly CardEntry[],
  version: Version,
): Promise<Map<string, Buffer> | undefined> {
  if (cards.length === 0) return new Map();
  const paths = cards.map(({ location }) => location.path);
  return exactCards(
    http,
    book,
    addressbookMultiget({ whole: true, version: toAskFor(version) }, paths),
    cards,
  );
}

/** Servers give 3.0 unasked. */
function toAskFor(version: Version | undefined): '4.0' | undefined {
  return version === '4.0' ? version : undefined;
}

function versionOf(bytes: Buffer): string | undefined {
  const card = parseCard(bytes);
  return card && cardVersion(card);
}
