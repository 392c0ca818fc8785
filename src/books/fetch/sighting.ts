// What discovery can tell of a book's state, so that the first load need not ask before it starts.
import type { Resource } from '../../dav/xml/multistatus.ts';
import { isDatedByItsCards, reliableCtag } from './quirks.ts';

/** Dates are in whole seconds, and the clock of the server's storage may be a little behind. */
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

export const DATE: Marker = {
  properties: ['d:getlastmodified', 'd:getcontenttype'],
  read({ properties }, replyDate = '') {
    const [date = '', type] = DATE.properties.map((name) => properties.get(name)?.text);
    // A proxy may have dated the reply, so our own clock has to agree.
    const ageMs = Math.min(Date.parse(replyDate), Date.now()) - Date.parse(date);
    return ageMs >= QUIET_MS && isDatedByItsCards(type) ? { quietSince: date } : undefined;
  },
};
