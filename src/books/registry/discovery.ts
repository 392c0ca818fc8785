// From CARDDAV_URL to the account's address books (RFC 6764, RFC 6352 section 7).
import { badReply, statusFailure } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { propfind } from '../../dav/reports.ts';
import { signInNeeded } from '../../dav/http/sign-in.ts';
import { childNamed, childrenNamed, namesWithin } from '../../dav/xml/elements.ts';
import { MAX_BOOKS } from '../../limits.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import { canonicalPath, resolveHref } from '../model/paths.ts';
import { BOOK_PROPERTIES, bookAt, isAddressBook } from './book-properties.ts';
import { probe, type Probed, refuseLink } from './probe.ts';

const WELL_KNOWN = '/.well-known/carddav';
/** Where servers keep DAV without a well-known redirect. SOGo comes first, as it answers under any prefix. */
const USUAL_ROOTS = ['SOGo/dav/', 'remote.php/dav/', 'dav.php/', 'caldav.php/', 'dav/'];
const MAX_HOMES = 16;

type Described = Probed & { resource: Resource };

export async function discoverBooks(http: HttpReader): Promise<Book[]> {
  const failures = new Map<string, Failure>();
  for (const path of startingPoints(http.url.pathname)) {
    try {
      const start = await describe(http, new URL(http.url.origin + path));
      if (isAbove(start.url, http.url))
        throw badReply(say`redirects to a folder above CARDDAV_URL, which would widen the reach`);
      // Past a good start, a failure is the answer and not a reason to guess on.
      if (isAddressBook(start.resource)) return [bookFrom(start)];
      if (leadsOn(start.resource)) return booksOfAccount(http, start);
      return await booksOfCollection(http, start, path === WELL_KNOWN && start.url.pathname !== '/');
    } catch (error) {
      if (!isFailure(error, 'refused', 'not_found', 'bad_reply', 'other_origin')) throw error;
      failures.set(path, error);
      // A 403 may be a rejected password, which is not to be tried again and again.
      if (error.status === 403 && path === http.url.pathname) throw forbidden();
    }
  }
  const failure =
    [...failures.values()].find(({ code }) => code === 'other_origin') ?? failures.get(http.url.pathname);
  if (failure?.code === 'other_origin' || failure?.code === 'bad_reply') throw failure;
  throw new Failure(
    'not_found',
    say`No CardDAV service was found at CARDDAV_URL. ${failure?.code === 'refused' ? say`${failure.explanation} ` : ''}Check its path, or give the server's root.`,
  );
}

/** Never above the configured path, so that a mistyped book's URL cannot put the whole account in reach. */
function startingPoints(path: string): string[] {
  const atRoot = path === '/' || path === WELL_KNOWN;
  const folder = atRoot ? '/' : path.replace(/\/?$/, '/');
  return [...(atRoot ? [WELL_KNOWN, '/'] : [path]), ...USUAL_ROOTS.map((root) => folder + root)];
}

async function describe(http: HttpReader, target: URL): Promise<Described> {
  const request = propfind(0, [...BOOK_PROPERTIES, 'd:current-user-principal', 'card:addressbook-home-set']);
  let resource: Resource | undefined;
  const probed = await probe(http, target, request, (found) => (resource ??= found));
  if (!resource) throw badReply(say`is empty`);
  if (resource.status >= 300) throw statusFailure(resource.status);
  return { ...probed, resource };
}

function leadsOn({ properties }: Resource): boolean {
  const leads = ['d:current-user-principal', 'card:addressbook-home-set'];
  return leads.some((name) => properties.get(name)?.children.length);
}

function linksIn({ resource, url }: Described, property: string): URL[] {
  const hrefs = childrenNamed(resource.properties.get(property), 'd:href');
  return hrefs.map(({ text }) => resolveHref(text, url.href) ?? refuseLink());
}

async function booksOfAccount(http: HttpReader, start: Described): Promise<Book[]> {
  let homes = linksIn(start, 'card:addressbook-home-set');
  if (homes.length === 0) {
    if (childNamed(start.resource.properties.get('d:current-user-principal'), 'd:unauthenticated')) {
      throw signInNeeded();
    }
    const [principal] = linksIn(start, 'd:current-user-principal');
    if (principal) homes = linksIn(await describe(http, principal), 'card:addressbook-home-set');
  }
  if (homes.length === 0) return booksOfCollection(http, start, false);
  if (homes.length > MAX_HOMES) throw badReply(say`names more than ${MAX_HOMES} address book homes`);

  const books = new Map<string, Book>();
  for (const home of homes) await addBooksIn(http, home, books);
  return [...books.values()];
}

/** For a collection that names no home. Google's well-known address leads to a book with no resource type. */
async function booksOfCollection(http: HttpReader, start: Described, presumeBook: boolean): Promise<Book[]> {
  const books = new Map<string, Book>();
  const { holdsCards } = await addBooksIn(http, start.url, books);
  if (books.size > 0) return [...books.values()];
  const reports = namesWithin(start.resource.properties.get('d:supported-report-set'));
  const untypedBook = holdsCards || reports.includes('card:addressbook-multiget');
  const emptyBook = presumeBook && start.url.pathname !== WELL_KNOWN;
  if (untypedBook || emptyBook) return [bookFrom(start)];
  throw new Failure(
    'not_found',
    say`The server names no address book home for this account. Check CARDDAV_URL.`,
  );
}

async function addBooksIn(
  http: HttpReader,
  home: URL,
  books: Map<string, Book>,
): Promise<{ holdsCards: boolean }> {
  let holdsCards = false;
  let answered = false;
  await probe(http, home, propfind(1, [...BOOK_PROPERTIES, 'd:getcontenttype']), (resource, from) => {
    answered ||= resource.status < 300;
    holdsCards ||= /vcard/i.test(resource.properties.get('d:getcontenttype')?.text ?? '');
    if (!isAddressBook(resource)) return;
    const book = bookFrom({ ...from, resource }, resolveHref(resource.href, from.url.href) ?? refuseLink());
    if ((books.get(book.id) ?? book).canonicalPath !== book.canonicalPath)
      throw badReply(say`has two books with one id`);
    if (books.set(book.id, book).size > MAX_BOOKS) {
      throw new Failure(
        'too_large',
        say`The account has more than ${MAX_BOOKS} address books. Set CARDDAV_URL to the URL of one of them.`,
      );
    }
  });
  if (!answered) throw badReply(say`says nothing of the address book home`);
  return { holdsCards };
}

function bookFrom({ url, elsewhere, resource }: Described, named = url): Book {
  // Behind a misconfigured proxy, the server's own href for the book has another origin.
  const aliases = [elsewhere, resolveHref(resource.href, url.href)].flatMap((alias) => alias?.origin ?? []);
  return bookAt(url.origin, named, resource, aliases);
}

function isAbove(reached: URL, configured: URL): boolean {
  const [folder, path] = [canonicalPath(reached.pathname), canonicalPath(configured.pathname)];
  return path !== folder && path.startsWith(folder) && !configured.pathname.endsWith(WELL_KNOWN);
}

function forbidden(): Failure {
  return new Failure(
    'refused',
    say`The server refused access to CARDDAV_URL (403). Check the password, which may have to be an app password, and give the DAV address itself.`,
  );
}
