import { badSetting } from '../../config/variables.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Book } from '../model/book.ts';
import { canonicalPath, readable, resolveLink } from '../model/paths.ts';

/** The books that this process may use. */
export interface Reach {
  books: readonly Book[];
  withheld: number;
  /** For each entry that matches no book, a message that says why. */
  unmatched: Message[];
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
  const readings = readingsOf(reference).map(lower);
  return books.filter(({ segment }) => readings.includes(lower(segment)));
}

function lower(text: string): string {
  return text.normalize().toLowerCase();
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
    unmatched: allowlist.flatMap((entry, index) =>
      matches[index]?.length
        ? []
        : say`Entry ${index + 1} of CARDDAV_ADDRESSBOOKS matches no address book. ${whyUnmatched(entry, found)}`,
    ),
  };
}

/** Repeats neither the entry, which might be a misplaced password, nor anything of a withheld book. */
function whyUnmatched(entry: string, books: readonly Book[]): Message {
  const path = isBareSegment(entry) ? undefined : URL.parse(entry, 'https://host/')?.pathname;
  const differsInCase = path
    ? books.some((book) => differOnlyInCase(readable(book.canonicalPath), readable(canonicalPath(path))))
    : booksNamedInAnyCase(entry, books).length > 0;
  if (differsInCase) return say`It differs from a book's path only in letter case, which must be exact.`;
  if (books.some(({ name }) => name && lower(name) === lower(entry)))
    return say`It is a book's display name. Use that book's URL, path or last path segment instead.`;
  return say`Use a book's URL, path or last path segment, not its display name.`;
}

function differOnlyInCase(a: string, b: string): boolean {
  return a !== b && lower(a) === lower(b);
}
