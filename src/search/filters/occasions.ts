import type { CardDate } from '../../vcard/fields/model.ts';

const DAY_MS = 86_400_000;

/** The next birthday on or after the local date of `today`. In a common year, 29 February is the 28th. */
export function nextBirthday(
  date: CardDate,
  today: Date,
): { days_until: number; turns?: number } | undefined {
  const { year: born, month, day } = date;
  if (month === undefined || day === undefined) return undefined;
  const thisYear = today.getFullYear();
  // Calendar dates are counted in UTC, where every day has 24 hours.
  const start = Date.UTC(thisYear, today.getMonth(), today.getDate());
  const birthdayIn = (year: number): number =>
    Math.min(Date.UTC(year, month - 1, day), Date.UTC(year, month, 0));
  const year = birthdayIn(thisYear) < start ? thisYear + 1 : thisYear;
  const days_until = (birthdayIn(year) - start) / DAY_MS;
  const isBorn = born !== undefined && born <= thisYear && born < year;
  return isBorn ? { days_until, turns: year - born } : { days_until };
}
