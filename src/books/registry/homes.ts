// The last step of discovery: the books in an account's homes. It can be repeated without the steps before it.
import type { HttpReader } from '../../dav/http/client.ts';
import { badReply, statusFailure } from '../../dav/http/failures.ts';
import { propfind } from '../../dav/reports.ts';
import { childNamed } from '../../dav/xml/elements.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { MAX_BOOKS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import { resolveHref } from '../model/paths.ts';
import { BOOK_PROPERTIES, bookAt, hasVcardType, isAddressBook } from './book-properties.ts';
import { probe, type Probed, refuseLink } from './probe.ts';

export const PRINCIPAL = 'd:current-user-principal';
export const HOME_SET = 'card:addressbook-home-set';

/** Where discovery found the books, so that they can be listed again in one request. */
export interface Route {
  /** Collections that hold books, or one book itself. */
  kind: 'homes' | 'book';
  /** Past any redirects, on the origin that the server named. */
  urls: string[];
  /** The user whom the server saw there. A token command may sign in as somebody else the next time. */
  principal?: string;
}

export interface Found {
  books: Book[];
  route: Route;
}

export type Described = Probed & { resource: Resource };

/** One resource's properties, after any redirects. */
export async function describe(http: HttpReader, target: URL): Promise<Described> {
  const request = propfind(0, [...BOOK_PROPERTIES, PRINCIPAL, HOME_SET]);
  let resource: Resource | undefined;
  const probed = await probe(http, target, request, (found) => (resource ??= found));
  if (!resource) throw badReply(say`is empty`);
  if (resource.status >= 300) throw statusFailure(resource.status);
  return { ...probed, resource };
}

export function soleBook(described: Described): Found {
  const route: Route = { kind: 'book', urls: [urlOf(described)], principal: principalOf(described.resource) };
  return { books: [bookFrom(described)], route };
}

interface Listed extends Found {
  /** A collection that holds cards itself is a book, even if the server does not call it one. */
  holdsCards: boolean;
}

export async function booksInHomes(http: HttpReader, homes: readonly URL[]): Promise<Listed> {
  const books = new Map<string, Book>();
  const principals = new Set<string | undefined>();
  let holdsCards = false;
  const request = propfind(1, [...BOOK_PROPERTIES, PRINCIPAL]);

  async function list(home: URL): Promise<string> {
    let answered = false;
    const probed = await probe(http, home, request, (resource, from) => {
      answered ||= resource.status < 300;
      holdsCards ||= hasVcardType(resource);
      if (!isAddressBook(resource)) return;
      const book = bookFrom({ ...from, resource }, resolveHref(resource.href, from.url.href) ?? refuseLink());
      addBook(book, books);
      principals.add(principalOf(resource));
    });
    if (!answered) throw badReply(say`says nothing of the address book home`);
    return urlOf(probed);
  }

  const urls = await Promise.all(homes.map(list));
  const route: Route = { kind: 'homes', urls, principal: [...principals].find(Boolean) };
  return { books: [...books.values()], route, holdsCards };
}

/** Lists the books where they were found before. Gives undefined if they have moved, or the user has changed. */
export async function listBooksAgain(http: HttpReader, route: Route): Promise<Found | undefined> {
  const urls = route.urls.map((url) => new URL(url));
  const found =
    route.kind === 'book' && urls[0]
      ? soleBook(await describe(http, urls[0]))
      : await booksInHomes(http, urls);
  return found.books.length > 0 && JSON.stringify(found.route) === JSON.stringify(route) ? found : undefined;
}

function addBook(book: Book, books: Map<string, Book>): void {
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
