import type { CardDate } from '../../vcard/fields/model.ts';

const DAY_MS = 86_400_000;
/** Sorts a date that has only a month after the month's days. */
const NO_DAY = 32;

/** When a yearly date comes round. */
export interface Occurrence {
  /** Sooner ones have smaller ranks. */
  rank: number;
  days_until?: number;
  /** The years that are then complete. */
  turns?: number;
}

/** The time in which occasions are wanted: both parts must hold. */
export interface Period {
  month?: number;
  withinDays?: number;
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
export function isPlaceable({ month, day }: CardDate, { withinDays }: Period): boolean {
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
