// What discovery can tell of a book's state, so that the first load need not ask before it starts.
import type { Resource } from '../../dav/xml/multistatus.ts';
import { reliableCtag } from './quirks.ts';

/** Dates are in whole seconds, and the clock of a proxy that dates the reply may be a little ahead. */
const QUIET_MS = 5000;

/** `quietSince` is the book's date, old enough for any further change to alter it. */
export type Sighting = { ctag: string | undefined } | { quietSince: string };

export interface Marker {
  properties: readonly string[];
  read(book: Resource, replyDate: string | undefined): Sighting | undefined;
}

export const CTAG: Marker = {
  properties: ['cs:getctag'],
  read: ({ properties }) => ({ ctag: reliableCtag(properties.get('cs:getctag')?.text || undefined) }),
};

/**
 * A collection's date need not follow its members. It does where the book is itself served as one vCard document
 * (RFC 4918 15.7). Radicale's are, and it gives the date ten times as fast as the ctag.
 */
export const DATE: Marker = {
  properties: ['d:getlastmodified', 'd:getcontenttype'],
  read({ properties }, replyDate = '') {
    const [date = '', type = ''] = DATE.properties.map((name) => properties.get(name)?.text);
    const isQuiet = Date.parse(replyDate) - Date.parse(date) >= QUIET_MS;
    return isQuiet && /vcard/i.test(type) ? { quietSince: date } : undefined;
  },
};
