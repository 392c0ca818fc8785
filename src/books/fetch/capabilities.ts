// What a server really does, found by trying: several advertise reports that they cannot run.
import { randomUUID } from 'node:crypto';
import { unlessRefused, statusFailure } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookMultiget, addressbookQuery } from '../../dav/reports.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { streamEntries } from './entries.ts';
import { CardLocation } from '../model/location.ts';
import { readMarker } from './marker.ts';
import { changesSince } from './sync.ts';
import type { CallScope } from '../model/call-scope.ts';

export interface Abilities {
  reports: ('addressbook-query' | 'addressbook-multiget' | 'sync-collection')[];
  /** Undefined for an empty book, where any filter seems to work. */
  textFilter?: boolean;
}

/** Baikal's query takes very long unless it is limited, and Xandikos counts the book itself as a result. */
const SAMPLE_SIZE = 2;

export async function tryReports(http: HttpReader, book: Book, scope: CallScope): Promise<Abilities> {
  // The text is common in names, so that a server can stop after a few cards.
  const filter = addressbookQuery([], [{ property: 'FN', text: 'an' }], 1, SAMPLE_SIZE);
  const [{ sample, query, multiget }, filtered, sync] = await Promise.all([
    tryQueryAndMultiget(http, book, scope),
    unlessRefused(streamEntries(http, book, filter, scope, () => {})),
    trySync(http, book, scope),
  ]);
  const reports: Abilities['reports'] = [];
  if (query) reports.push('addressbook-query');
  if (multiget) reports.push('addressbook-multiget');
  if (sync) reports.push('sync-collection');
  return { reports, textFilter: sample && filtered !== undefined };
}

async function tryQueryAndMultiget(
  http: HttpReader,
  book: Book,
  scope: CallScope,
): Promise<{ sample?: CardLocation; query: boolean; multiget: boolean }> {
  let sample: CardLocation | undefined;
  const query = addressbookQuery([], [], 1, SAMPLE_SIZE);
  const queried = await unlessRefused(
    streamEntries(http, book, query, scope, ({ location }) => (sample ??= location)),
  );
  // An empty book is asked for a card that is not there, to which sabre/dav answers 404 as a whole.
  const multiget = addressbookMultiget([], [(sample ?? CardLocation.fresh(book, randomUUID())).path]);
  const fetched = await unlessRefused(
    streamEntries(http, book, multiget, scope, () => {}).catch((error: unknown) => {
      if (!sample && isFailure(error, 'not_found')) return true;
      throw error;
    }),
  );
  return { sample, query: queried !== undefined, multiget: fetched !== undefined };
}

async function trySync(http: HttpReader, book: Book, scope: CallScope): Promise<boolean> {
  if (!book.maySync) return false;
  const marker = (await unlessRefused(readMarker(http, book, scope)))?.marker;
  const token = marker?.kind === 'token' ? marker.value : '';
  return (await unlessRefused(changesSince(http, book, token, scope))) !== undefined;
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
