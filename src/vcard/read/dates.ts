import type { Line } from '../syntax/line.ts';
import type { CardDate } from '../fields/model.ts';

/** Apple's stand-in for an unknown year. It is a leap year, so 29 February fits. */
export const OMITTED_YEAR = 1604;

const FORMS = [
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<year>\d{4})(?:-(?<month>\d\d))?$/,
  /^--(?<month>\d\d)(?:-?(?<day>\d\d))?$/,
  /^---(?<day>\d\d)$/,
];
const TIME = /(?:[T ]\d\d[\d:.,]{0,16})?(?:Z|[+-]\d\d:\d\d)?$/;
const TIME_WITH_OFFSET = /T\d\d[\d:.,]{0,16}[+-]\d\d(?:\d\d)?$/;

/** Text alone, or a year, a month or a day of a month that the calendar has. */
export function isRealDate({ year, month, day, text }: CardDate): boolean {
  const hasNumber = (year ?? month ?? day) !== undefined;
  if (text !== undefined) return !hasNumber && text.trim() !== '';
  const isWithin = (part: number | undefined, max: number): boolean =>
    part === undefined || (Number.isInteger(part) && part >= 1 && part <= max);
  const maxDay = month === undefined ? 0 : daysIn(month, year ?? OMITTED_YEAR);
  return hasNumber && isWithin(year, 9999) && isWithin(month, 12) && isWithin(day, maxDay);
}

function daysIn(month: number, year: number): number {
  // The calendar repeats every 400 years, and Date reads years below 100 as 19xx.
  return new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
}

/** The date that `text`, a value of `line`, states. What is no date is kept as text. */
export function readDate(line: Line, text: string): CardDate | undefined {
  const written = text.trim();
  if (written === '') return undefined;
  if (line.parameter('VALUE')?.toLowerCase() === 'text') return { text };
  const withoutTime = written.replace(TIME_WITH_OFFSET, '').replace(TIME, '');
  const parts = FORMS.map((form) => form.exec(withoutTime)?.groups).find(Boolean);
  if (!parts) return { text };
  const date: CardDate = {};
  for (const part of ['year', 'month', 'day'] as const) {
    if (Number(parts[part]) > 0) date[part] = Number(parts[part]);
  }
  if (date.year === OMITTED_YEAR || date.year === Number(line.parameter('X-APPLE-OMIT-YEAR')))
    delete date.year;
  if ((date.year ?? date.month ?? date.day) === undefined) return undefined;
  return isRealDate(withoutTime.startsWith('---') ? { ...date, month: 1 } : date) ? date : { text };
}

export function isSameDate(a: CardDate, b: CardDate): boolean {
  return a.year === b.year && a.month === b.month && a.day === b.day && a.text === b.text;
}
