// What a server really does, found by trying: several advertise reports that they cannot run.
import { randomUUID } from 'node:crypto';
import { unlessRefused, statusFailure } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookMultiget, addressbookQuery, type DavRequest } from '../../dav/reports.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { type CardEntry, streamEntries } from './entries.ts';
import { CardLocation } from '../model/location.ts';
import { changesSince, currentSyncToken } from './sync.ts';
import type { CallScope } from '../model/call-scope.ts';

export interface Abilities {
  reports: ('addressbook-query' | 'addressbook-multiget' | 'sync-collection')[];
  /** Undefined for an empty book, where any filter seems to work. */
  textFilter?: boolean;
}

export async function tryReports(http: HttpReader, book: Book, scope: CallScope): Promise<Abilities> {
  let sample: CardEntry | undefined;
  const works = async (request: DavRequest): Promise<boolean> =>
    (await unlessRefused(streamEntries(http, book, request, scope, (entry) => (sample ??= entry)))) !==
    undefined;

  const reports: Abilities['reports'] = [];
  if (await works(addressbookQuery([]))) reports.push('addressbook-query');
  // An empty book is asked for a card that is not there, to which sabre/dav answers 404 as a whole.
  const multiget = addressbookMultiget(
    [],
    [(sample?.location ?? CardLocation.fresh(book, randomUUID())).path],
  );
  const fetched = streamEntries(http, book, multiget, scope, () => {}).catch((error: unknown) => {
    if (!sample && isFailure(error, 'not_found')) return true;
    throw error;
  });
  if (await unlessRefused(fetched)) reports.push('addressbook-multiget');
  const token = await currentSyncToken(http, book, scope);
  if (book.maySync && (await unlessRefused(changesSince(http, book, token ?? '', scope))))
    reports.push('sync-collection');
  return {
    reports,
    textFilter: sample && (await works(addressbookQuery([], [{ property: 'FN', text: 'zzqx' }]))),
  };
}

export function readDavClasses(
  http: HttpReader,
  book: Book,
  { signal }: CallScope,
): Promise<string[] | undefined> {
  const classes = http.read({ method: 'OPTIONS', path: book.url.pathname, signal }, async (reply) => {
    if (reply.status >= 300) throw statusFailure(reply.status);
    const names = (reply.header('dav') ?? '').split(',').map((name) => name.trim());
    return [...new Set(names.filter(Boolean))];
  });
  return unlessRefused(classes);
}
