import { badSetting } from '../../config/variables.ts';
import { say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import { canonicalPath, readable, resolveLink } from '../model/paths.ts';

export interface Reach {
  books: readonly Book[];
  withheld: number;
  /** The places, from 1, of the entries that match no book. */
  unmatched: number[];
}

export function isBareSegment(reference: string): boolean {
  return !/^(?:\/|https?:\/\/)/i.test(reference);
}

/** The books that a full URL, an absolute path or a last path segment names. Never by display name. */
export function booksNamed(reference: string, books: readonly Book[]): Book[] {
  if (isBareSegment(reference)) return books.filter(({ segment }) => readingsOf(reference).includes(segment));
  return books.filter((book) => {
    if (reference === readable(book.canonicalPath)) return true;
    const url = resolveLink(reference, book.url.href);
    return url && book.origins.includes(url.origin) && canonicalPath(url.pathname) === book.canonicalPath;
  });
}

/** The books whose last segment is this one in any letter case. For arguments only: settings are exact. */
export function booksNamedInAnyCase(reference: string, books: readonly Book[]): Book[] {
  const lower = (text: string): string => text.normalize().toLowerCase();
  const readings = readingsOf(reference).map(lower);
  return books.filter(({ segment }) => readings.includes(lower(segment)));
}

/** A segment as typed, and percent-decoded. */
function readingsOf(reference: string): string[] {
  const segment = reference.replace(/\/$/, '');
  return [segment, readable(Buffer.from(segment).toString('latin1'))];
}

export function applyAllowlist(found: readonly Book[], allowlist: readonly string[] | undefined): Reach {
  if (!allowlist) return { books: found, withheld: 0, unmatched: [] };
  const matches = allowlist.map((entry) => booksNamed(entry, found));
  const ambiguous = matches.findIndex((books) => books.length > 1);
  if (ambiguous >= 0) {
    throw badSetting(
      say`CARDDAV_ADDRESSBOOKS: entry ${ambiguous + 1} matches more than one address book. Give that book's full path instead.`,
    );
  }
  const books = found.filter((book) => matches.some(([match]) => match === book));
  return {
    books,
    withheld: found.length - books.length,
    unmatched: matches.flatMap((matched, index) => (matched.length === 0 ? [index + 1] : [])),
  };
}
