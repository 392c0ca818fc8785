// Every guess about which server this is. Names, ctags and sync tokens are opaque by their specifications,
// but their forms show what a server can be trusted with, and what is slow on it.

/** Nextcloud makes these books from other data, whatever privileges it reports for them. */
export function isGeneratedBook(segment: string): boolean {
  return /^z-(?:server|app)-generated--/.test(segment);
}

/** The ctag, if equal ones prove a book unchanged. SOGo's is a time in seconds, which misses a quick second edit. */
export function reliableCtag(ctag: string | undefined): string | undefined {
  return /^"?(?:\d{10}|-1)"?$/.test(ctag ?? '') ? undefined : ctag;
}

/** A hash of the book's content tells a book that was made anew, but can return to an earlier value. */
export function isContentHash(ctag: string | undefined): boolean {
  return /^"?[\da-f]{32,}"?$/.test(ctag ?? '');
}

/**
 * Radicale, whose hash is MD5 or SHA-256, takes ten times as long for a first sync token or a PROPFIND of ETags
 * as for a query of the whole book. Xandikos's is SHA-1, and its query leaves out cards not named `.vcf`.
 */
export function isListingCostly(ctag: string | undefined): boolean {
  return /^"?(?:[\da-f]{32}){1,2}"?$/.test(ctag ?? '');
}

/**
 * A collection's date need not follow its members. On Radicale it does, and comes ten times as fast as the ctag.
 * Its books have this content type; Cyrus's add a charset.
 */
export function isDatedByItsCards(bookContentType: string | undefined): boolean {
  return bookContentType === 'text/vcard';
}

/** Cyrus, whose ctag is two numbers, keeps `item1.EMAIL` when it is asked for EMAIL. */
export function keepsGroupedLines(ctag: string | undefined): boolean {
  return /^\d{10}-\d+$/.test(ctag ?? '');
}

/**
 * SOGo's sync-token property is the second of the last change, and would hide a further change within that
 * second. Gives the token of the second before, and nothing for any other server's token.
 */
export function tokenOneSecondEarlier(token: string | undefined): string | undefined {
  return /^\d{10}$/.test(token ?? '') ? String(Number(token) - 1) : undefined;
}

/**
 * How many writes lie between two tokens of sabre/dav, which counts them and accepts any number. The result
 * is negative for a book that was made anew. Gives nothing for any other server's tokens.
 */
export function writesBetween(earlier: string, later: string): number | undefined {
  const [from, to] = [earlier, later].map(
    (token) => /^http:\/\/sabre(?:\.io|dav\.org)\/ns\/sync\/(\d{1,15})$/.exec(token)?.[1],
  );
  return from && to ? Number(to) - Number(from) : undefined;
}
