import type { HttpReader } from '../../dav/http/client.ts';
import { readProperties } from '../../dav/reports.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { reliableCtag } from './quirks.ts';

/** The book's ctag, if equal ones prove it unchanged. */
export async function readCtag(http: HttpReader, book: Book, scope: CallScope): Promise<string | undefined> {
  const [ctag] = (await readProperties(http, book.url.pathname, ['cs:getctag'], scope.signal)).texts;
  return reliableCtag(ctag);
}
