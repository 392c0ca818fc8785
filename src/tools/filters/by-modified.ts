// The filter modified_since, which also sorts the newest card first.
import { badArgument } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { isRealDate } from '../../vcard/read/dates.ts';
import { newestFirst } from '../handler/rows.ts';
import type { Candidate, Filter } from './filter.ts';

const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:T|$)/;

export function byModified(argument: string): Filter {
  const since = sinceTime(argument);
  return (candidates) => {
    const kept: Candidate[] = [];
    let undated = 0;
    for (const { card, rank } of candidates) {
      const { modified } = card.outline;
      const time = modified === undefined ? NaN : timeOf(modified);
      if (Number.isNaN(time)) undated++;
      if (!(time >= since)) continue;
      kept.push({ card, rank: rank + newestFirst(time) });
    }
    return {
      kept,
      fieldsOf: ({ outline }) => ({ modified: outline.modified }),
      undated,
      ifEmpty: say`No card says that it has changed since then; undated counts those that do not say. Try an earlier date.`,
    };
  };
}

/** An ISO 8601 date or date-time in milliseconds, or NaN. A date alone starts at local midnight. */
function timeOf(written: string): number {
  return Date.parse(written.includes('T') ? written : `${written}T00:00`);
}

/** The time that a `modified_since` argument states. */
function sinceTime(argument: string): number {
  const written = argument.trim().toUpperCase();
  const [year, month, day] = DATE.exec(written)?.slice(1).map(Number) ?? [];
  const time = timeOf(written);
  if (isRealDate({ year, month, day }) && !Number.isNaN(time)) return time;
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  throw badArgument(say`modified_since must be a date written YYYY-MM-DD. Today is ${trusted(today)}.`);
}
