// Many cards with the bytes that are stored. XML may fold line ends, drop or replace characters, or hold a converted
// card, so a card from a multiget counts only if it has the size that the server gives for the stored one.
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookMultiget } from '../../dav/reports.ts';
import { toBytes } from '../../text/octets.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { type CardEntry, streamEntries } from './entries.ts';
import { storedReading, type Version, VERSIONS } from './stored-version.ts';

/** What one reply may leave in memory. Cards past it are left out. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

type Listed = Pick<CardEntry, 'location' | 'etag' | 'size'>;

interface Options {
  /** The versions to ask for a card in. Both, where it may be converted and its stored version is not known. */
  versionsOf: (id: string) => readonly Version[];
  /** The server's reports need no check by size. */
  exact?: boolean;
}

/** By card id, in one trip. It leaves out any card that it cannot vouch for. */
export async function multigetAsStored(
  http: HttpReader,
  book: Book,
  cards: readonly Listed[],
  { versionsOf, exact }: Options,
  scope: CallScope,
): Promise<Map<string, Buffer>> {
  async function readIn(version: Version): Promise<Map<string, { bytes: Buffer; size?: number }>> {
    const asked = cards.filter(({ location }) => versionsOf(location.id).includes(version));
    const listed = new Map(asked.map((card) => [card.location.id, card]));
    const readings = new Map<string, { bytes: Buffer; size?: number }>();
    if (asked.length === 0) return readings;
    // Servers give 3.0 unasked, and one that does not convert gives what it has.
    const wanted = { whole: true, version: version === '4.0' ? version : undefined } as const;
    const request = addressbookMultiget(
      wanted,
      asked.map(({ location }) => location.path),
    );
    let room = MAX_REPLY_BYTES;
    await streamEntries(http, book, request, scope, ({ location: { id }, etag, size, octets }) => {
      const card = listed.get(id);
      if (!card || !octets || (room -= octets.length) < 0) return;
      const listedSize = card.etag === etag ? card.size : undefined;
      readings.set(id, { bytes: toBytes(octets), size: exact ? octets.length : (listedSize ?? size) });
    });
    return readings;
  }

  const replies = await Promise.all(VERSIONS.map(readIn));
  const found = new Map<string, Buffer>();
  for (const { id } of cards.map(({ location }) => location)) {
    const readings = replies.flatMap((reply) => reply.get(id) ?? []);
    const stored =
      readings.length === versionsOf(id).length && storedReading(readings, { size: readings[0]?.size });
    // U+FFFD may stand for as many bytes as it has.
    if (stored && !stored.bytes.includes('\ufffd')) found.set(id, stored.bytes);
  }
  return found;
}
