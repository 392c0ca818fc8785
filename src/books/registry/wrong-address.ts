// Finds out what is wrong with a CARDDAV_URL from which discovery has failed. A better address is named, never used.
import type { HttpReader } from '../../dav/http/client.ts';
import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import { isCollection } from '../../dav/xml/multistatus.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { isAddressBook } from './book-properties.ts';
import { describe } from './homes.ts';
import { findDavRoot, isWebPage, WebAddress } from './web-address.ts';

const MAX_LEVELS_UP = 8;

export class InsideBook extends Failure {
  /** A part of CARDDAV_URL, so it holds none of the server's text. */
  readonly book: URL;

  constructor(book: URL) {
    super(
      'not_found',
      say`CARDDAV_URL points inside an address book, perhaps at a card. Set CARDDAV_URL to ${trusted(book.href)} instead, which reaches that book alone.`,
    );
    this.book = book;
  }
}

export function namesRightAddress(error: unknown): boolean {
  return error instanceof WebAddress || error instanceof InsideBook;
}

/** What to throw in place of `error`. */
export async function explainWrongAddress(http: HttpReader, error: unknown): Promise<unknown> {
  if (!isFailure(error, 'refused', 'not_found', 'bad_reply', 'other_origin')) return error;
  if (http.url.pathname === '/') return error;
  if (error.status === 403) return explainForbidden(http, error);
  const book = error.code === 'other_origin' ? undefined : await findBookAbove(http);
  if (book) return new InsideBook(book);
  const davRoot = (await isWebPage(http, error)) && (await findDavRoot(http));
  return davRoot ? new WebAddress(davRoot) : error;
}

/**
 * Radicale answers a wrong path with 403, and some servers a wrong password. A sign-in at the DAV root tells
 * them apart, and sends a wrong password just once more.
 */
async function explainForbidden(http: HttpReader, error: Failure): Promise<Failure> {
  const davRoot = await findDavRoot(http);
  if (!davRoot) return error;
  const book = await findBookAbove(http);
  if (book) return new InsideBook(book);
  if (await isWebPage(http, error)) return new WebAddress(davRoot);
  return new Failure(
    'not_found',
    say`The server accepts the sign-in, but refuses the path in CARDDAV_URL (403). It may be mistyped, or belong to another user. Check the path, or give the server's root.`,
  );
}

/** The nearest collection above CARDDAV_URL, if that is an address book. */
export async function findBookAbove(http: HttpReader): Promise<URL | undefined> {
  const segments = http.url.pathname.split('/').filter(Boolean);
  const highest = Math.max(1, segments.length - MAX_LEVELS_UP);
  for (let length = segments.length - 1; length >= highest; length--) {
    const folder = new URL(`${http.url.origin}/${segments.slice(0, length).join('/')}/`);
    try {
      const { resource } = await describe(http, folder);
      if (isAddressBook(resource)) return folder;
      if (isCollection(resource)) return undefined;
    } catch (error) {
      if (isFailure(error, 'other_origin')) return undefined;
      if (!isWorthAnotherWay(error)) throw error;
      // It may be the password that was refused.
      if (error.status === 403 && !http.signedIn) return undefined;
    }
  }
  return undefined;
}
