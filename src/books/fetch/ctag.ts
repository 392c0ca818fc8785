// A ctag is opaque by its specification, but its form shows how far it can be trusted and what it costs.
import type { HttpReader } from '../../dav/http/client.ts';
import { readProperties } from '../../dav/reports.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';

/** The book's ctag, if equal ones prove it unchanged. A time in seconds (SOGo) misses a quick second edit. */
export async function readCtag(http: HttpReader, book: Book, scope: CallScope): Promise<string | undefined> {
  const [ctag] = (await readProperties(http, book.url.pathname, ['cs:getctag'], scope.signal)).texts;
  return /^"?(?:\d{10}|-1)"?$/.test(ctag ?? '') ? undefined : ctag;
}

/**
 * A hash of the book's content marks a server that reads every card to answer. On Radicale a first sync
 * token or a PROPFIND of ETags then takes ten times as long as downloading the whole book.
 */
export function isContentHash(ctag: string | undefined): boolean {
  return /^"?[\da-f]{32,}"?$/.test(ctag ?? '');
}
