import { afterEach, expect, test, vi } from 'vitest';
import { occurrenceIn } from '../../../src/tools/filters/by-occasion.ts';
import type { CardDate } from '../../../src/vcard/fields/model.ts';

function nextOccurrence(date: CardDate, today: Date) {
  const next = occurrenceIn({ withinDays: 366 }, date, today);
  return next && { days_until: next.days_until, turns: next.turns };
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{ year: 1990, month: 6, day: 1 }, '2025-06-01T23:59', { days_until: 0, turns: 35 }],
  [{ year: 1990, month: 1, day: 2 }, '2025-12-30T00:00', { days_until: 3, turns: 36 }],
  [{ month: 5, day: 31 }, '2025-06-01T12:00', { days_until: 364 }],
  [{ month: 2, day: 29 }, '2025-02-28T12:00', { days_until: 0 }],
  [{ month: 2, day: 29 }, '2028-02-28T12:00', { days_until: 1 }],
  [{ month: 2, day: 29 }, '2027-03-01T12:00', { days_until: 365 }],
  [{ year: 2025, month: 1, day: 1 }, '2025-12-31T12:00', { days_until: 1, turns: 1 }],
  [{ year: 2030, month: 6, day: 2 }, '2025-06-01T12:00', { days_until: 1 }],
  [{ year: 1990, month: 6 }, '2025-06-01T12:00', undefined],
  [{ text: 'spring' }, '2025-06-01T12:00', undefined],
])('%o on %s', (date, today, expected) => expect(nextOccurrence(date, new Date(today))).toEqual(expected));

test('counts local days across a change of the clocks', () => {
  vi.stubEnv('TZ', 'America/Los_Angeles');
  const eveningOfEighthMarch = new Date('2025-03-09T07:30Z');
  expect(nextOccurrence({ month: 3, day: 10 }, eveningOfEighthMarch)).toEqual({ days_until: 2 });
});

test.each([
  [{ year: 1990, month: 6, day: 1 }, 6, { rank: 1, turns: 35 }],
  [{ year: 1990, month: 5, day: 31 }, 5, { rank: 31, turns: 36 }],
  [{ year: 1990, month: 7 }, 7, { rank: 32, turns: 35 }],
  [{ month: 2, day: 29 }, 2, { rank: 29 }],
  [{ month: 2, day: 29 }, 3, undefined],
])('%o in month %i, asked in mid-June 2025', (date, month, expected) =>
  expect(occurrenceIn({ month }, date, new Date('2025-06-15T12:00'))).toEqual(expected),
);
