// Dates as cards write them.
import type { Line } from '../syntax/line.ts';
import type { CardDate } from '../fields/model.ts';

/** Apple's stand-in for an unknown year. It is a leap year, so 29 February fits. */
export const OMITTED_YEAR = 1604;
/** Apps that demand a year store their earliest for "unknown": 1753, 1899, 1900 or 1904. Nobody alive is as old. */
const LAST_STAND_IN_YEAR = 1904;

const FORMS = [
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<year>\d{4})(?:-(?<month>\d\d))?$/,
  /^--(?<month>\d\d)(?:-?(?<day>\d\d))?$/,
  /^---(?<day>\d\d)$/,
  /^(?:(?<year>\d{4})[年년] ?)?(?<month>\d\d?)[月월] ?(?<day>\d\d?)[日일]$/,
];
const TIME = /(?:[T ]\d\d[\d:.,]{0,16})?(?:Z|[+-]\d\d:\d\d)?$/;
const TIME_WITH_OFFSET = /T\d\d[\d:.,]{0,16}[+-]\d\d(?:\d\d)?$/;
const TIMESTAMP =
  /^(\d{4})-?(\d\d)-?(\d\d)(?!\d)(?:[T ](\d\d):?(\d\d):?(\d\d)?(?:[.,]\d{1,9})?(Z|[+-]\d\d)?:?(\d\d)?)?/i;
const MAX_SPELLED_CHARS = 40;
const MONTH_LANGUAGES = ['en', 'de', 'es', 'fr', 'it', 'nl', 'pt'];

/** Whether it is text alone, or numbers that the calendar has. A day needs its month. */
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
  // Its numbers would name another day in our calendar.
  if (!isGregorian(line)) return { text: `${written} (${line.parameter('CALSCALE')} calendar)` };
  const withoutTime = written.replace(TIME_WITH_OFFSET, '').replace(TIME, '');
  const isText = line.parameter('VALUE')?.toLowerCase() === 'text';
  const parts = isText ? undefined : FORMS.map((form) => form.exec(withoutTime)?.groups).find(Boolean);
  if (!parts) return onlyReading(written.replace(/ \d\d?:\d\d(?::\d\d)?$/, '')) ?? { text };
  const date: CardDate = {};
  for (const part of ['year', 'month', 'day'] as const) {
    if (Number(parts[part]) > 0) date[part] = Number(parts[part]);
  }
  // Year 1 is the empty date of .NET.
  const noYears = [OMITTED_YEAR, 1, Number(line.parameter('X-APPLE-OMIT-YEAR'))];
  if (noYears.some((year) => year === date.year)) delete date.year;
  if ((date.year ?? date.month ?? date.day) === undefined) return undefined;
  return isRealDate(withoutTime.startsWith('---') ? { ...date, month: 1 } : date) ? date : { text };
}

export function isGregorian(line: Line): boolean {
  return /^(?:gregorian|gregory|iso8601|)$/i.test(line.parameter('CALSCALE') ?? '');
}

/** The birthday without a year that probably stands for "unknown", so that no age is worked out from it. */
export function withoutStandInYear(birthday: CardDate): CardDate {
  const { year, ...day } = birthday;
  return year !== undefined && year <= LAST_STAND_IN_YEAR ? day : birthday;
}

/** A date as people type it, such as 29.12.1990 or 4 March. Nothing if it has two readings, as 04/05/1985 has. */
export function onlyReading(text: string): CardDate | undefined {
  if (text.length > MAX_SPELLED_CHARS) return undefined;
  const words: string[] =
    text
      .toLowerCase()
      .replace(/(?<=\d)(?:st|nd|rd|th|er)\b|^the | (?:of|de) /g, ' ')
      .match(/\d+|\p{L}+/gu) ?? [];
  const yearAt = words.findIndex((word) => /^\d{4}$/.test(word));
  const [first = '', second = '', ...rest] = words.filter((_, at) => at !== yearAt);
  // Without a year, 12/25 could be a month of 2025.
  const isBare = yearAt < 0 && !/\p{L}|\.$/u.test(text.trim());
  if (rest.length > 0 || yearAt === 1 || isBare) return undefined;
  const year = yearAt < 0 ? {} : { year: Number(words[yearAt]) };
  const orders =
    yearAt === 0
      ? [[first, second]]
      : [
          [first, second],
          [second, first],
        ];
  const [date, other] = orders
    .map(([month = '', day]) => ({ ...year, month: monthNumber(month), day: Number(day) }))
    .filter(isRealDate);
  return date && (!other || isSameDate(date, other)) ? date : undefined;
}

let monthNames: Map<string, number> | undefined;

function monthNumber(word: string): number {
  if (/^\d*$/.test(word)) return Number(word);
  monthNames ??= new Map(
    MONTH_LANGUAGES.flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const names = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        const nameOf = (index: number): string =>
          names.format(Date.UTC(2000, index)).toLowerCase().replace('.', '');
        return Array.from({ length: 12 }, (_, index) => [nameOf(index), index + 1] as const);
      }),
    ),
  );
  return monthNames.get(word) ?? NaN;
}

/** A REV in ISO 8601's extended form, with the precision and offset that it has. */
export function readTimestamp(text: string): string | undefined {
  const [, year, month, day, hour, minute, second = '00', zone = '', zoneMinutes = '00'] =
    TIMESTAMP.exec(text.trim()) ?? [];
  if (!isRealDate({ year: Number(year), month: Number(month), day: Number(day) })) return undefined;
  const date = `${year}-${month}-${day}`;
  if (hour === undefined) return date;
  const time = `${date}T${hour}:${minute}:${second}${zone.length > 1 ? `${zone}:${zoneMinutes}` : zone.toUpperCase()}`;
  return Number.isNaN(Date.parse(time)) ? date : time;
}

export function isSameDate(a: CardDate, b: CardDate): boolean {
  return a.year === b.year && a.month === b.month && a.day === b.day && a.text === b.text;
}
