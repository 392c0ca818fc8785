// The last step of discovery: the books in an account's homes. It can be repeated without the steps before it.
import type { HttpReader } from '../../dav/http/client.ts';
import { badReply, statusFailure } from '../../dav/http/failures.ts';
import { propfind } from '../../dav/reports.ts';
import { childNamed } from '../../dav/xml/elements.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { MAX_BOOKS } from '../../limits.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Marker, Sighting } from '../fetch/sighting.ts';
import type { Book } from '../model/book.ts';
import { isSameCollection, resolveHref } from '../model/paths.ts';
import { BOOK_PROPERTIES, bookAt, isAddressBook } from './book-properties.ts';
import { probe, type Probed, refuseLink } from './probe.ts';

export const PRINCIPAL = 'd:current-user-principal';
export const HOME_SET = 'card:addressbook-home-set';

/** Where the books were found. */
export interface Route {
  /** Collections that hold books, or one book itself. */
  kind: 'homes' | 'book';
  /** Past any redirects, on the origin that the server named. */
  urls: string[];
  /** Whom the server took us for there. A token command may sign in as somebody else the next time. */
  principal?: string;
}

export interface Found {
  books: Book[];
  route: Route;
  /** By book id, where a marker was asked for and is of use. */
  sightings: Map<string, Sighting | undefined>;
}

export type Described = Probed & { resource: Resource };

export async function describe(http: HttpReader, target: URL, marker?: Marker): Promise<Described> {
  const request = propfind(0, [...BOOK_PROPERTIES, PRINCIPAL, HOME_SET, ...(marker?.properties ?? [])]);
  let resource: Resource | undefined;
  const probed = await probe(http, target, request, (found) => (resource ??= found));
  if (!resource) throw badReply(say`is empty`);
  if (resource.status >= 300) throw statusFailure(resource.status);
  return { ...probed, resource };
}

export function soleBook(described: Described, marker?: Marker): Found {
  const route: Route = { kind: 'book', urls: [urlOf(described)], principal: principalOf(described.resource) };
  const book = bookFrom(described);
  const sightings = new Map([[book.id, marker?.read(described.resource, described.date)]]);
  return { books: [book], route, sightings };
}

export interface Listed extends Found {
  holdsCards: boolean;
  /** The entry of the listed collection itself, where there is one collection. */
  self?: Described;
}

/** With a marker, a first load is one trip shorter. `more` names further properties to ask for. */
export async function booksInHomes(
  http: HttpReader,
  homes: readonly URL[],
  marker?: Marker,
  more: readonly string[] = [],
): Promise<Listed> {
  const books = new Map<string, Book>();
  const sightings: Found['sightings'] = new Map();
  const principals = new Set<string | undefined>();
  let holdsCards = false;
  let self: Described | undefined;
  const wanted = [...BOOK_PROPERTIES, PRINCIPAL, 'd:getcontenttype', ...(marker?.properties ?? []), ...more];
  const request = propfind(1, [...new Set(wanted)]);

  async function list(home: URL): Promise<string> {
    let answered = false;
    const probed = await probe(http, home, request, (resource, from) => {
      answered ||= resource.status < 300;
      holdsCards ||= /vcard/i.test(resource.properties.get('d:getcontenttype')?.text ?? '');
      if (!self && isSameCollection(resolveHref(resource.href, from.url.href), from.url))
        self = { ...from, resource };
      if (!isAddressBook(resource)) return;
      const book = bookFrom({ ...from, resource }, resolveHref(resource.href, from.url.href) ?? refuseLink());
      add(book, books);
      sightings.set(book.id, marker?.read(resource, from.date));
      principals.add(principalOf(resource));
    });
    if (!answered) throw badReply(say`says nothing of the address book home`);
    return urlOf(probed);
  }

  try {
    const urls = await Promise.all(homes.map(list));
    const route: Route = { kind: 'homes', urls, principal: [...principals].find(Boolean) };
    return { books: [...books.values()], route, sightings, holdsCards, self };
  } catch (error) {
    // One broken calendar must not cost the address books beside it.
    if (marker && isFailure(error, 'refused') && error.status === 500)
      return booksInHomes(http, homes, undefined, more);
    throw error;
  }
}

/** The books as they are now, in one trip. Gives nothing where discovery has to start from the beginning. */
export async function booksAlong(http: HttpReader, route: Route): Promise<Found | undefined> {
  const urls = route.urls.map((url) => new URL(url));
  const found =
    route.kind === 'book' && urls[0]
      ? soleBook(await describe(http, urls[0]))
      : await booksInHomes(http, urls);
  return found.books.length > 0 && JSON.stringify(found.route) === JSON.stringify(route) ? found : undefined;
}

function add(book: Book, books: Map<string, Book>): void {
  if ((books.get(book.id) ?? book).canonicalPath !== book.canonicalPath)
    throw badReply(say`has two books with one id`);
  if (books.set(book.id, book).size <= MAX_BOOKS) return;
  throw new Failure(
    'too_large',
    say`The account has more than ${MAX_BOOKS} address books. Set CARDDAV_URL to the URL of one of them.`,
  );
}

function urlOf({ url, elsewhere }: Probed): string {
  return (elsewhere ?? url).origin + url.pathname;
}

function principalOf({ properties }: Resource): string | undefined {
  return childNamed(properties.get(PRINCIPAL), 'd:href')?.text;
}

function bookFrom({ url, elsewhere, resource }: Described, named = url): Book {
  // Behind a misconfigured proxy, the server's own href for the book has another origin.
  const aliases = [elsewhere, resolveHref(resource.href, url.href)].flatMap((alias) => alias?.origin ?? []);
  return bookAt(url.origin, named, resource, aliases);
}
