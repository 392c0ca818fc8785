import { Failure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { isRealDate } from '../../vcard/read/dates.ts';

const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:T|$)/;

/** An ISO 8601 date or date-time in milliseconds, or NaN. A date alone starts at local midnight. */
export function timeOf(written: string): number {
  return Date.parse(written.includes('T') ? written : `${written}T00:00`);
}

/** The time that a `modified_since` argument states. */
export function sinceTime(argument: string): number {
  const written = argument.trim().toUpperCase();
  const [year, month, day] = DATE.exec(written)?.slice(1).map(Number) ?? [];
  const time = timeOf(written);
  if (isRealDate({ year, month, day }) && !Number.isNaN(time)) return time;
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  throw new Failure(
    'bad_argument',
    say`modified_since must be a date written YYYY-MM-DD. Today is ${trusted(today)}.`,
  );
}
