// From CARDDAV_URL to the account's address books (RFC 6764, RFC 6352 section 7).
import { badReply, unlessRefused } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { signInNeeded } from '../../dav/http/sign-in.ts';
import { childNamed, childrenNamed, namesWithin } from '../../dav/xml/elements.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { CTAG, DATE, type Marker } from '../fetch/sighting.ts';
import { canonicalPath, isSameCollection, resolveHref } from '../model/paths.ts';
import { isAddressBook } from './book-properties.ts';
import {
  booksInHomes,
  describe,
  type Described,
  type Found,
  HOME_SET,
  PRINCIPAL,
  soleBook,
} from './homes.ts';
import { refuseLink } from './probe.ts';
import { explainWebAddress } from './web-address.ts';

const WELL_KNOWN = '/.well-known/carddav';
/** Where servers keep DAV without a well-known redirect. SOGo comes first, as it answers under any prefix. */
const USUAL_ROOTS = ['SOGo/dav/', 'remote.php/dav/', 'dav.php/', 'caldav.php/', 'dav/'];
const MAX_HOMES = 16;

type Markers = Partial<Record<'ctag' | 'date', Marker>>;

/** `beforeLoad` says that the books are about to be loaded, so that their markers are worth asking for. */
export async function findBooks(http: HttpReader, beforeLoad: boolean): Promise<Found> {
  try {
    return await tryStartingPoints(http, beforeLoad ? { ctag: CTAG, date: DATE } : {});
  } catch (error) {
    const explained = await explainWebAddress(http, error);
    http.pauseIfForbidden();
    throw explained;
  }
}

export async function discoverBooks(http: HttpReader): Promise<Found['books']> {
  return (await findBooks(http, false)).books;
}

async function tryStartingPoints(http: HttpReader, markers: Markers): Promise<Found> {
  const failures = new Map<string, Failure>();
  for (const path of startingPoints(http.url.pathname)) {
    try {
      const start = await describe(http, new URL(http.url.origin + path), markers.date);
      if (isAbove(start.url, http.url))
        throw badReply(say`redirects to a folder above CARDDAV_URL, which would widen the reach`);
      // Past a good start, a failure is the answer and not a reason to guess on.
      if (isAddressBook(start.resource)) return soleBook(start, markers.date);
      if (leadsOn(start.resource)) return booksOfAccount(http, start, markers);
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

function leadsOn({ properties }: Resource): boolean {
  return [PRINCIPAL, HOME_SET].some((name) => properties.get(name)?.children.length);
}

function linksIn({ resource, url }: Described, property: string): URL[] {
  const hrefs = childrenNamed(resource.properties.get(property), 'd:href');
  return hrefs.map(({ text }) => resolveHref(text, url.href) ?? refuseLink());
}

async function booksOfAccount(http: HttpReader, start: Described, markers: Markers): Promise<Found> {
  const { holder, listed } = await findHomeSet(http, start, markers);
  const homes = linksIn(holder, HOME_SET);
  if (homes.length === 0) return booksOfCollection(http, start, false);
  if (homes.length > MAX_HOMES) throw badReply(say`names more than ${MAX_HOMES} address book homes`);
  // On Radicale the principal is its own home, and ctags there cost a reading of every book and calendar.
  if (isOwnHome(holder)) return listed ?? booksInHomes(http, homes, markers.date);
  return booksInHomes(http, homes, markers.ctag);
}

/** The resource that names the homes. A principal right below the start may well be one, so it is also listed. */
async function findHomeSet(
  http: HttpReader,
  start: Described,
  markers: Markers,
): Promise<{ holder: Described; listed?: Found }> {
  if (linksIn(start, HOME_SET).length > 0) return { holder: start };
  if (childNamed(start.resource.properties.get(PRINCIPAL), 'd:unauthenticated')) throw signInNeeded();
  const [principal] = linksIn(start, PRINCIPAL);
  if (!principal) return { holder: start };
  if (isSameCollection(parentOf(principal), start.url)) {
    const listed = await unlessRefused(booksInHomes(http, [principal], markers.date, [HOME_SET]));
    if (listed?.self && linksIn(listed.self, HOME_SET).length > 0) return { holder: listed.self, listed };
  }
  return { holder: await describe(http, principal) };
}

function isOwnHome(described: Described): boolean {
  const [home, other] = linksIn(described, HOME_SET);
  return !other && isSameCollection(home, described.url);
}

function parentOf({ origin, pathname }: URL): URL {
  return new URL('..', origin + canonicalPath(pathname));
}

/** For a collection that names no home. Google's well-known address leads to a book with no resource type. */
async function booksOfCollection(http: HttpReader, start: Described, presumeBook: boolean): Promise<Found> {
  const found = await booksInHomes(http, [start.url]);
  if (found.books.length > 0) return found;
  const reports = namesWithin(start.resource.properties.get('d:supported-report-set'));
  const untypedBook = found.holdsCards || reports.includes('card:addressbook-multiget');
  const emptyBook = presumeBook && start.url.pathname !== WELL_KNOWN;
  if (untypedBook || emptyBook) return soleBook(start);
  throw new Failure(
    'not_found',
    say`The server names no address book home for this account. Check CARDDAV_URL.`,
  );
}

function isAbove(reached: URL, configured: URL): boolean {
  const [folder, path] = [canonicalPath(reached.pathname), canonicalPath(configured.pathname)];
  return path !== folder && path.startsWith(folder) && !configured.pathname.endsWith(WELL_KNOWN);
}

function forbidden(): Failure {
  return new Failure(
    'refused',
    say`The server refused access to CARDDAV_URL (403). Check the password, which may have to be an app password, and give the DAV address itself.`,
    403,
  );
}
