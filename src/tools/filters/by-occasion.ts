// The filters month and birthday_within_days, which also sort by the day and add it to the row.
import { counted, say } from '../../messages/message.ts';
import type { Outline } from '../../search/outline.ts';
import type { CardDate } from '../../vcard/fields/model.ts';
import { withoutStandInYear } from '../../vcard/read/dates.ts';
import { ordinal } from '../handler/rows.ts';
import type { Candidate, Filter, Selection } from './filter.ts';

const DAY_MS = 86_400_000;
/** Sorts a date that has only a month after the month's days. */
const NO_DAY = 32;

type Occasion = 'birthday' | 'anniversary';

/** When a yearly date comes round. */
interface Occurrence {
  /** Sooner ones have smaller ranks. */
  rank: number;
  days_until?: number;
  /** The years that are then complete. */
  turns?: number;
}

/** The time in which occasions are wanted: both parts must hold. */
interface Period {
  month?: number;
  withinDays?: number;
}

export function byOccasion(occasion: Occasion | 'any', period: Period): Filter {
  const fields = occasion === 'any' ? (['birthday', 'anniversary'] as const) : [occasion];
  const today = new Date();
  /** The soonest first. */
  const occurrencesOf = (outline: Outline): { field: Occasion; occurrence: Occurrence }[] => {
    const found = [];
    for (const field of fields) {
      const date = outline[field];
      const occurrence =
        date && occurrenceIn(period, field === 'birthday' ? withoutStandInYear(date) : date, today);
      if (occurrence) found.push({ field, occurrence });
    }
    return found.sort((a, b) => a.occurrence.rank - b.occurrence.rank);
  };
  const fieldsOf: Selection['fieldsOf'] = ({ outline }) => {
    const found = occurrencesOf(outline);
    const { days_until, turns } = found[0]?.occurrence ?? {};
    const dates = Object.fromEntries(found.map(({ field }) => [field, outline[field]]));
    return { ...dates, days_until, ...(outline.deceased ? { deceased: true } : { turns }) };
  };

  return (candidates) => {
    const kept: Candidate[] = [];
    let unreadable = 0;
    for (const { card, rank } of candidates) {
      for (const field of fields) {
        const date = card.outline[field];
        if (date && !isPlaceable(date, period)) unreadable++;
      }
      const [soonest] = occurrencesOf(card.outline);
      if (soonest) kept.push({ card, rank: rank + ordinal(soonest.occurrence.rank) });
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

/** The next occurrence on or after the local date of `today`. In a common year, 29 February is the 28th. */
function nextOccurrence(date: CardDate, today: Date): Occurrence | undefined {
  const { month, day } = date;
  if (month === undefined || day === undefined) return undefined;
  const thisYear = today.getFullYear();
  // Calendar dates are counted in UTC, where every day has 24 hours.
  const start = Date.UTC(thisYear, today.getMonth(), today.getDate());
  const year = midnightOf(thisYear, month, day) < start ? thisYear + 1 : thisYear;
  const days_until = (midnightOf(year, month, day) - start) / DAY_MS;
  return { rank: days_until, days_until, turns: turnsIn(year, date, today) };
}

function midnightOf(year: number, month: number, day: number): number {
  return Math.min(Date.UTC(year, month - 1, day), Date.UTC(year, month, 0));
}

function turnsIn(year: number, { year: first }: CardDate, today: Date): number | undefined {
  return first !== undefined && first <= today.getFullYear() && first < year ? year - first : undefined;
}

/** Whether a date says enough to be placed in or outside a period. */
function isPlaceable({ month, day }: CardDate, { withinDays }: Period): boolean {
  return month !== undefined && (day !== undefined || withinDays === undefined);
}

/** The date's occurrence in the period, if it has one. A month is the present one, or the next of that name. */
export function occurrenceIn(
  { month, withinDays }: Period,
  date: CardDate,
  today: Date,
): Occurrence | undefined {
  if (month !== undefined && date.month !== month) return undefined;
  if (withinDays !== undefined) {
    const next = nextOccurrence(date, today);
    return next && next.rank <= withinDays ? next : undefined;
  }
  const isPast = month !== undefined && month <= today.getMonth();
  return { rank: date.day ?? NO_DAY, turns: turnsIn(today.getFullYear() + (isPast ? 1 : 0), date, today) };
}
