// Many cards from one reply. XML may fold line ends, drop or replace characters, or hold a converted card, so a
// card counts only if it has the size that the server gives for the stored one.
import { type CardEntry, streamEntries } from '../../books/fetch/entries.ts';
import type { Book } from '../../books/model/book.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import type { DavRequest } from '../../dav/reports.ts';
import { isFailure } from '../../messages/failure.ts';
import { toBytes } from '../../text/octets.ts';

/** What one reply may leave in memory. Cards past it are fetched again, one by one. */
export const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/** Visits the cards in the reply to a request that the export can do without, and says whether that worked. */
export async function tryEntries(
  http: HttpReader,
  book: Book,
  request: DavRequest,
  visit: (entry: CardEntry) => void,
): Promise<boolean> {
  try {
    await streamEntries(http, book, request, {}, visit);
    return true;
  } catch (error) {
    if (isWorthAnotherWay(error) || isFailure(error, 'stalled')) return false;
    throw error;
  }
}

/** Those of the listed cards that the reply has exactly, by id. Undefined where the request failed. */
export async function exactCards(
  http: HttpReader,
  book: Book,
  request: DavRequest,
  listed: readonly CardEntry[],
): Promise<Map<string, Buffer> | undefined> {
  const wanted = new Map(listed.map((entry) => [entry.location.id, entry]));
  const found = new Map<string, Buffer>();
  let room = MAX_REPLY_BYTES;
  const answered = await tryEntries(http, book, request, ({ location: { id }, etag, size, octets }) => {
    const bytes = octets && toBytes(octets);
    const entry = wanted.get(id);
    const storedSize = (entry?.etag === etag ? entry?.size : undefined) ?? size;
    if (entry && bytes && isExact(bytes, storedSize) && (room -= bytes.length) >= 0) found.set(id, bytes);
  });
  return answered ? found : undefined;
}

/** U+FFFD may stand for as many bytes as it has. */
export function isExact(bytes: Buffer, storedSize: number | undefined): boolean {
  return bytes.length === storedSize && !bytes.includes('\ufffd');
}
