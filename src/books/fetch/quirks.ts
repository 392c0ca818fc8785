// How servers differ. Sync tokens and ctags are opaque by their specifications, but their form shows which
// server this is, and so what it can be trusted with and what is slow on it.
import type { Book } from '../model/book.ts';

export interface Quirks {
  /** The sync report names every change since a token that it knows. */
  trustsSync: boolean;
  /** It refuses a token that it does not know. Other servers answer with the whole book, and name no deletions. */
  refusesUnknownTokens: boolean;
  /** The request that lists a book's ETags best. */
  listBy: 'propfind' | 'query' | 'sync';
  /** That listing's reply has a marker that stands for the state that it lists. */
  markerInListing: boolean;
  /** The marker counts the book's writes, so a book that was made anew can reach the same one. */
  markerIsCounter: boolean;
  /** The token is the second of the last change, so it would hide another change within that second. */
  tokenIsSeconds: boolean;
  /** A card that is deleted and made again gets its old ETag. */
  reusesEtags: boolean;
  /** Reports do not escape their hrefs, so `%40` there may be part of a name. */
  rawHrefsInReports: boolean;
  /** A query takes many times as long as multigets of the same cards. */
  slowQuery: boolean;
  /** It is known to send `item1.EMAIL` when it is asked for EMAIL. */
  keepsGroupedLines: boolean;
  /** A card in a report has the same bytes as its GET. */
  exactReports: boolean;
}

export const USUAL: Quirks = {
  trustsSync: true,
  refusesUnknownTokens: false,
  listBy: 'propfind',
  markerInListing: false,
  markerIsCounter: false,
  tokenIsSeconds: false,
  reusesEtags: false,
  rawHrefsInReports: false,
  slowQuery: false,
  keepsGroupedLines: false,
  exactReports: false,
};

const SABRE_TOKEN = /^http:\/\/sabre(?:\.io|dav\.org)\/ns\/sync\/(\d{1,15})$/;
/** sabre/dav accepts any token, also one older than its pruned log, and then leaves changes out. */
const SABRE = { trustsSync: false, markerInListing: true, markerIsCounter: true };

/** The first row whose patterns match the book's marker and path applies. */
const SERVERS: readonly { name: string; marker: RegExp; path?: RegExp; quirks: Partial<Quirks> }[] = [
  {
    // A PROPFIND of the cards takes it ten times as long as a query.
    name: 'Radicale',
    marker: /^http:\/\/radicale\.org\/ns\/sync\//,
    quirks: { refusesUnknownTokens: true, listBy: 'query', exactReports: true },
  },
  { name: 'Radicale, by its ctag', marker: /^"[\da-f]{64}"$/, quirks: { listBy: 'query' } },
  {
    // Its token is a hash of the content. The book can leave that state and return to it between two requests.
    name: 'Xandikos',
    marker: /^[\da-f]{40}$/,
    quirks: { refusesUnknownTokens: true, listBy: 'sync', markerInListing: true },
  },
  { name: 'Nextcloud', marker: SABRE_TOKEN, path: /\/remote\.php\//, quirks: SABRE },
  { name: 'Baikal, or other sabre/dav', marker: SABRE_TOKEN, quirks: { ...SABRE, slowQuery: true } },
  { name: 'sabre/dav without sync', marker: /^\d{1,9}$/, quirks: { ...SABRE, slowQuery: true } },
  {
    name: 'Cyrus',
    marker: /^data:,\d{10}-\d+$/,
    quirks: { refusesUnknownTokens: true, keepsGroupedLines: true },
  },
  {
    name: 'SOGo',
    marker: /^(?:\d{10}|-1)$/,
    quirks: { tokenIsSeconds: true, reusesEtags: true, rawHrefsInReports: true },
  },
];

/** `marker` is the book's sync token or ctag. */
export function quirksOf(book: Book, marker = ''): Quirks {
  const server = SERVERS.find(
    (row) => row.marker.test(marker) && (row.path?.test(book.canonicalPath) ?? true),
  );
  return { ...USUAL, ...server?.quirks };
}

/** A time in seconds misses a quick second edit, and a hash of the content misses a change that is taken back. */
export function isReliableCtag(ctag: string): boolean {
  return !/^"?(?:\d{10}|-1|[\da-f]{32,})"?$/.test(ctag);
}

/** How many writes a token of sabre/dav stands for. Undefined for any other server's. */
export function writeCountOf(token: string): number | undefined {
  const count = SABRE_TOKEN.exec(token)?.[1];
  return count === undefined ? undefined : Number(count);
}

/** Nextcloud makes these books from other data, whatever privileges it reports for them. */
export function isGeneratedBook(segment: string): boolean {
  return /^z-(?:server|app)-generated--/.test(segment);
}
