// From CARDDAV_URL to the account's address books (RFC 6764, RFC 6352 section 7).
import { badReply } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { isCollection, type Resource } from '../../dav/xml/multistatus.ts';
import { signInNeeded } from '../../dav/http/sign-in.ts';
import { childNamed, childrenNamed, namesWithin } from '../../dav/xml/elements.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { type Message, say } from '../../messages/message.ts';
import { canonicalPath, resolveHref } from '../model/paths.ts';
import { isAddressBook, isCard, isPrincipal } from './book-properties.ts';
import {
  booksInHomes,
  describe,
  type Described,
  type Found,
  HOME_SET,
  PRINCIPAL,
  soleBook,
} from './homes.ts';
import { OtherOrigin, SignInGate, WELL_KNOWN } from './other-origin.ts';
import { refuseLink } from './probe.ts';
import { explainWrongAddress, findBookAbove } from './wrong-address.ts';

/** Where servers keep DAV without a well-known redirect. SOGo comes first, as it answers under any prefix. */
const USUAL_ROOTS = ['SOGo/dav/', 'remote.php/dav/', 'dav.php/', 'caldav.php/', 'dav/'];
const MAX_HOMES = 16;

export async function findBooks(http: HttpReader): Promise<Found> {
  try {
    return await tryStartingPoints(http);
  } catch (error) {
    const explained = await explainWrongAddress(http, error);
    http.pauseIfForbidden();
    throw explained;
  }
}

export async function discoverBooks(http: HttpReader): Promise<Found['books']> {
  return (await findBooks(http)).books;
}

async function tryStartingPoints(http: HttpReader): Promise<Found> {
  const failures = new Map<string, Failure>();
  for (const path of startingPoints(http.url.pathname)) {
    try {
      const start = await describe(http, new URL(http.url.origin + path));
      if (isInside(http.url, start.url) && !http.url.pathname.endsWith(WELL_KNOWN))
        throw badReply(say`redirects to a folder above CARDDAV_URL, which would widen the reach`);
      if (isAddressBook(start.resource)) return soleBook(start);
      if (isCard(start.resource)) throw noService();
      // Not awaited: once a start names the account, a failure is the answer and no reason to guess on.
      if (namesAccount(start.resource)) return booksOfAccount(http, start);
      return await booksOfCollection(http, start, path === WELL_KNOWN && start.url.pathname !== '/');
    } catch (error) {
      if (!isFailure(error, 'refused', 'not_found', 'bad_reply', 'other_origin')) throw error;
      failures.set(path, error);
      // A 403 may be a rejected password, which is not to be tried again and again.
      if (error.status === 403 && path === http.url.pathname) throw forbidden();
    }
  }
  throw mostTelling([...failures.values()], failures.get(http.url.pathname));
}

function mostTelling(failures: readonly Failure[], atConfiguredPath: Failure | undefined): Failure {
  const moved = failures.find((failure) => failure instanceof OtherOrigin);
  // A single redirect to a gate can look like a move. Another one to the same origin gives it away.
  const gate = failures.find(
    (failure) => failure instanceof SignInGate && (!moved || moved.origin === failure.origin),
  );
  const failure = gate ?? moved ?? atConfiguredPath;
  if (failure?.code === 'other_origin' || failure?.code === 'bad_reply') return failure;
  return noService(failure?.code === 'refused' ? say`${failure.explanation} ` : say``);
}

/** Never above the configured path, so that a mistyped book's URL cannot put the whole account in reach. */
function startingPoints(path: string): string[] {
  const atRoot = path === '/' || path === WELL_KNOWN;
  const folder = atRoot ? '/' : path.replace(/\/?$/, '/');
  return [...(atRoot ? [WELL_KNOWN, '/'] : [path]), ...USUAL_ROOTS.map((root) => folder + root)];
}

function namesAccount({ properties }: Resource): boolean {
  return [PRINCIPAL, HOME_SET].some((name) => properties.get(name)?.children.length);
}

function linksIn({ resource, url }: Described, property: string): URL[] {
  const hrefs = childrenNamed(resource.properties.get(property), 'd:href');
  return hrefs.map(({ text }) => resolveHref(text, url.href) ?? refuseLink());
}

/**
 * Many servers name the account at every address, a card's included. So an address that is in a book or beside
 * the books must be told from one that stands for the account.
 */
async function booksOfAccount(http: HttpReader, start: Described): Promise<Found> {
  const isAccount =
    isPrincipal(start.resource) || linksIn(start, PRINCIPAL).some((url) => isSame(url, start.url));
  if (!isAccount && !isCollection(start.resource) && (await findBookAbove(http))) throw noService();

  const homes = linksIn(await findHomeSet(http, start), HOME_SET);
  if (homes.length === 0) return booksOfCollection(http, start, false);
  if (homes.length > MAX_HOMES) throw badReply(say`names more than ${MAX_HOMES} address book homes`);
  const found = await booksInHomes(http, homes);

  if (found.books.some(({ url }) => isInside(http.url, url))) throw noService();
  if (found.books.some(({ url }) => isSame(http.url, url))) return soleBook(start);
  const isBesideBooks = !isAccount && homes.some((home) => isInside(http.url, home));
  return isBesideBooks ? booksOfCollection(http, start, false) : found;
}

/** The resource that names the homes: the start itself, or its principal. */
async function findHomeSet(http: HttpReader, start: Described): Promise<Described> {
  if (linksIn(start, HOME_SET).length > 0) return start;
  if (childNamed(start.resource.properties.get(PRINCIPAL), 'd:unauthenticated')) throw signInNeeded();
  const [principal] = linksIn(start, PRINCIPAL);
  return principal ? describe(http, principal) : start;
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
    say`CARDDAV_URL is no address book, and the server names none for it. Check its path, or give the server's root.`,
  );
}

function isSame(a: URL, b: URL): boolean {
  return canonicalPath(a.pathname) === canonicalPath(b.pathname);
}

/** The well-known path stands for the whole server, so it is inside nothing. */
function isInside(configured: URL, folder: URL): boolean {
  if (isSame(configured, folder) || configured.pathname === WELL_KNOWN) return false;
  return canonicalPath(configured.pathname).startsWith(canonicalPath(folder.pathname));
}

function noService(detail: Message = say``): Failure {
  return new Failure(
    'not_found',
    say`No CardDAV service was found at CARDDAV_URL. ${detail}Check its path, or give the server's root.`,
  );
}

function forbidden(): Failure {
  return new Failure(
    'refused',
    say`The server refused access to CARDDAV_URL (403). Check its path. If that is right, check the password, which may have to be an app password.`,
    403,
  );
}
