// The filters that go by a date. Each also sorts by it, and adds it to the row.
import { sinceTime, timeOf } from '../../../search/filters/modified.ts';
import {
  isPlaceable,
  type Occurrence,
  occurrenceIn,
  type Period,
} from '../../../search/filters/occasions.ts';
import type { Outline } from '../../../search/filters/outline.ts';
import { counted, say } from '../../../messages/message.ts';
import { ordinal } from '../../contract/rows.ts';
import type { Candidate, Filter, Selection } from './filter.ts';

/** Later than any time with a year of four digits, so that subtracting a time from it sorts the newest first. */
const END_OF_TIME_MS = 10 ** 15;

type Occasion = 'birthday' | 'anniversary';

export function byOccasion(occasion: Occasion | 'any', period: Period): Filter {
  const fields = occasion === 'any' ? (['birthday', 'anniversary'] as const) : [occasion];
  const today = new Date();
  /** The soonest first. */
  const occurrencesOf = (contact: Outline): { field: Occasion; occurrence: Occurrence }[] => {
    const found = [];
    for (const field of fields) {
      const date = contact[field];
      const occurrence = date && occurrenceIn(period, date, today);
      if (occurrence) found.push({ field, occurrence });
    }
    return found.sort((a, b) => a.occurrence.rank - b.occurrence.rank);
  };
  const fieldsOf: Selection['fieldsOf'] = ({ contact }) => {
    const found = occurrencesOf(contact);
    const { days_until, turns } = found[0]?.occurrence ?? {};
    const dates = Object.fromEntries(found.map(({ field }) => [field, contact[field]]));
    return { ...dates, days_until, ...(contact.deceased ? { deceased: true } : { turns }) };
  };

  return (candidates) => {
    const kept: Candidate[] = [];
    let unreadable = 0;
    for (const { card, rank } of candidates) {
      let soonest = Infinity;
      for (const field of fields) {
        const date = card.contact[field];
        if (!date) continue;
        if (!isPlaceable(date, period)) unreadable++;
        soonest = Math.min(soonest, occurrenceIn(period, date, today)?.rank ?? Infinity);
      }
      if (soonest < Infinity) kept.push({ card, rank: rank + ordinal(soonest) });
    }
    return {
      kept,
      fieldsOf,
      note:
        unreadable > 0
          ? say`${counted(unreadable, 'date')} could not be read as a day of the year, and ${unreadable === 1 ? 'is' : 'are'} left out. has and show with ${occasion === 'any' ? 'birthday or anniversary' : occasion} list every date as stored.`
          : undefined,
      ifEmpty:
        occasion === 'any'
          ? say`No birthday or anniversary falls in this time. Try a longer one.`
          : say`No ${occasion} falls in this time. Try a longer one, or occasion: "any".`,
    };
  };
}

export function byModified(argument: string): Filter {
  const since = sinceTime(argument);
  return (candidates) => {
    const kept: Candidate[] = [];
    let undated = 0;
    for (const { card, rank } of candidates) {
      const { modified } = card.contact;
      const time = modified === undefined ? NaN : timeOf(modified);
      if (Number.isNaN(time)) undated++;
      if (!(time >= since)) continue;
      const age = String(END_OF_TIME_MS - time).padStart(16, '0');
      kept.push({ card, rank: rank + age });
    }
    return {
      kept,
      fieldsOf: ({ contact }) => ({ modified: contact.modified }),
      undated,
      ifEmpty: say`No card says that it has changed since then; undated counts those that do not say. Try an earlier date.`,
    };
  };
}
