import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { readProperties } from '../../dav/reports.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { reliableCtag, tokenOneSecondEarlier } from './quirks.ts';

/** The book's ctag, if equal ones prove it unchanged. */
export async function readCtag(http: HttpReader, book: Book, scope: CallScope): Promise<string | undefined> {
  const [ctag] = (await readProperties(http, book.url.pathname, ['cs:getctag'], scope.signal)).texts;
  return reliableCtag(ctag);
}

/** The ctag and the time of the last change from one reply, so that both stand for the same state. */
export async function readCtagAndDate(
  http: HttpReader,
  book: Book,
  scope: CallScope,
): Promise<{ ctag?: string; date?: string }> {
  const properties = ['cs:getctag', 'd:getlastmodified'];
  const [ctag, date] = (await readProperties(http, book.url.pathname, properties, scope.signal)).texts;
  return { ctag: reliableCtag(ctag), date };
}

/** The ctag and the sync token from one reply, so that both stand for the same state. Each only if it is reliable. */
export async function readCtagAndToken(
  http: HttpReader,
  book: Book,
  scope: CallScope,
): Promise<{ ctag?: string; syncToken?: string }> {
  const properties = ['cs:getctag', 'd:sync-token'];
  const read =
    book.maySync && (await unlessRefused(readProperties(http, book.url.pathname, properties, scope.signal)));
  if (!read) return { ctag: await readCtag(http, book, scope) };
  const [ctag, token] = read.texts;
  return { ctag: reliableCtag(ctag), syncToken: tokenOneSecondEarlier(token) ? undefined : token };
}
