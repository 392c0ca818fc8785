// The filters that go by a date. Each also sorts by it, and adds it to the row.
import { sinceTime, timeOf } from '../../../search/filters/modified.ts';
import { isPlaceable, occurrenceIn, type Period } from '../../../search/filters/occasions.ts';
import { counted, say } from '../../../messages/message.ts';
import { ordinal } from '../../contract/rows.ts';
import type { Candidate, Filter } from './filter.ts';

/** Later than any time with a year of four digits, so that subtracting a time from it sorts the newest first. */
const END_OF_TIME_MS = 10 ** 15;

export function byOccasion(occasion: 'birthday' | 'anniversary' | 'any', period: Period): Filter {
  const fields = occasion === 'any' ? (['birthday', 'anniversary'] as const) : [occasion];
  return (candidates) => {
    const today = new Date();
    const kept: Candidate[] = [];
    let unreadable = 0;
    for (const { card, rank, extra } of candidates) {
      const { contact } = card;
      const found = [];
      for (const field of fields) {
        const date = contact[field];
        if (date && !isPlaceable(date, period)) unreadable++;
        const occurrence = date && occurrenceIn(period, date, today);
        if (occurrence) found.push({ ...occurrence, dates: { [field]: date } });
      }
      const [first, second] = found.sort((a, b) => a.rank - b.rank);
      if (!first) continue;
      const { days_until, turns, dates } = first;
      const age = contact.deceased ? { deceased: true } : { turns };
      kept.push({
        card,
        rank: rank + ordinal(first.rank),
        extra: { ...extra, ...dates, ...second?.dates, days_until, ...age },
      });
    }
    return {
      kept,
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
    for (const { card, rank, extra } of candidates) {
      const { modified } = card.contact;
      const time = modified === undefined ? NaN : timeOf(modified);
      if (Number.isNaN(time)) undated++;
      if (!(time >= since)) continue;
      const age = String(END_OF_TIME_MS - time).padStart(16, '0');
      kept.push({ card, rank: rank + age, extra: { ...extra, modified } });
    }
    return {
      kept,
      undated,
      ifEmpty: say`No card says that it has changed since then; undated counts those that do not say. Try an earlier date.`,
    };
  };
}
