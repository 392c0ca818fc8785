// A book's marker is its sync token or, without one, its ctag. While it stays the same, so does the book.
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { type DavRequest, propfind, readResource } from '../../dav/reports.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { isReliableCtag, type Quirks, quirksOf } from './quirks.ts';
import { changesUnlessRefused } from './sync.ts';

export const MARKER_PROPERTIES = ['d:sync-token', 'cs:getctag'] as const;

export interface Marker {
  kind: 'token' | 'ctag';
  value: string;
}

export interface MarkerReading {
  /** Absent where the server has none that can be trusted. */
  marker?: Marker;
  quirks: Quirks;
}

interface Options {
  /** Saves a request for the token of a book that is known to have none. */
  kind?: Marker['kind'];
  /** How long the token may take. */
  patienceMs?: number;
}

/** Asks for the ctag only where there is no token, since Radicale reads the whole book for each. */
export async function readMarker(
  http: HttpReader,
  book: Book,
  scope: CallScope,
  { kind = book.maySync ? 'token' : 'ctag', patienceMs }: Options = {},
): Promise<MarkerReading> {
  const ask = async (request: DavRequest): Promise<Marker | undefined> =>
    markerIn(book, await readResource(http, book.url.pathname, request, scope.signal));
  const forToken = { ...propfind(0, ['d:sync-token']), patienceMs };
  const token = kind === 'token' ? await unlessRefused(ask(forToken)) : undefined;
  const marker = token ?? (await ask(propfind(0, ['cs:getctag'])));
  const quirks = quirksOf(book, marker?.value);
  if (!marker || !quirks.tokenIsSeconds) return { marker, quirks };

  // Unlike the property, the token of a report does not cover a second that has yet to end.
  const secondBefore = String(Math.max(-1, Number(marker.value) - 1));
  const report = await changesUnlessRefused(http, book, secondBefore, scope);
  return { marker: report && { kind: 'token', value: report.token }, quirks };
}

/** The marker among the properties of the book's own entry in a reply. */
export function markerIn(book: Book, own: Resource | undefined): Marker | undefined {
  const [token, ctag] = MARKER_PROPERTIES.map((name) => own?.properties.get(name)?.text);
  if (token && book.maySync) return { kind: 'token', value: token };
  return ctag && isReliableCtag(ctag) ? { kind: 'ctag', value: ctag } : undefined;
}
