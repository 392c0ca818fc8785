import type { DATE_FIELDS } from './arguments.ts';
import type { Card } from '../syntax/card.ts';
import { isSameDate, OMITTED_YEAR } from '../read/dates.ts';
import { isShownAs } from './text.ts';
import { datesOf, readEntries } from '../read/entries.ts';
import type { Line } from '../syntax/line.ts';
import type { CardDate, ValueComparer } from '../fields/model.ts';
import type { Octets } from '../syntax/octets.ts';
import { addLines, groupNamer, removeLines, replaceLines } from './revise.ts';
import { labelledLines } from './lists/types-and-labels.ts';
import { meaningOf } from '../fields/vendors.ts';
import {
  parametersOf,
  rewriteLine,
  styleOf,
  textValue,
  withComponents,
  writeLine,
  type Style,
} from '../syntax/serialize.ts';

type DateField = (typeof DATE_FIELDS)[number];

export function shownDate(card: Card, field: DateField): CardDate | undefined {
  return datesOf(readEntries(card).dates, field)[0]?.item;
}

/** Lines that repeat the date change with it, or the old date would live on in some clients. */
export function setDate(card: Card, field: DateField, date: CardDate, comparer: ValueComparer): Card {
  const style = styleOf(card);
  const held = datesOf(readEntries(card).dates, field);
  const stored = held[0]?.item;
  if (stored && isSameDate(stored, date)) return card;
  if (stored?.text !== undefined && date.text !== undefined && isShownAs(stored.text, date.text, comparer))
    return card;
  const property = field === 'birthday' ? 'BDAY' : 'ANNIVERSARY';
  const lines = stored
    ? held.map(({ line }) => line)
    : card.lines.filter(({ name }) => name === property).slice(0, 1);
  if (lines.length > 0) {
    return replaceLines(card, new Map(lines.map((line) => [line, [redate(line, date, style)]])));
  }
  const written = writeDate(date, style);
  if (field === 'birthday' || style.version === '4.0') {
    return addLines(card, [writeLine({ spelling: property, ...written }, style)]);
  }
  return addLines(
    card,
    labelledLines({ spelling: 'X-ABDATE', ...written }, 'Anniversary', groupNamer(card)(), style),
  );
}

export function clearDate(card: Card, field: DateField): Card {
  const lines = datesOf(readEntries(card).dates, field).map(({ line }) => line);
  return removeLines(card, lines);
}

function redate(line: Line, date: CardDate, style: Style): Line {
  const component = meaningOf(line)?.component;
  if (component === undefined) return rewriteLine(line, dateParts(line, date, style), style);
  const text = date.text ?? digitsOf(date, '-');
  return rewriteLine(
    line,
    { value: withComponents(line.split(';'), new Map([[component, text]]), 0, style) },
    style,
  );
}

/** The parameters and value of `line` when it states `date`. */
export function dateParts(line: Line, date: CardDate, style: Style): { parameters: Octets[]; value: Octets } {
  const { parameters, value } = writeDate(date, style);
  const staysDate =
    date.text === undefined && style.version !== '4.0' && /^date$/i.test(line.parameter('VALUE') ?? '');
  const kept = parametersOf(line, 'X-APPLE-OMIT-YEAR', ...(staysDate ? [] : ['VALUE']));
  return { parameters: [...kept, ...parameters], value };
}

function writeDate(date: CardDate, style: Style): { parameters: Octets[]; value: Octets } {
  if (date.text !== undefined) return { parameters: ['VALUE=text'], value: textValue(date.text, style) };
  const isYearless = date.year === undefined && date.month !== undefined && date.day !== undefined;
  if (isYearless && style.version === '3.0') {
    return {
      parameters: [`X-APPLE-OMIT-YEAR=${OMITTED_YEAR}`],
      value: digitsOf({ ...date, year: OMITTED_YEAR }, '-'),
    };
  }
  // Android, the chief writer of 2.1, reads a yearless date only with its dash.
  const isDashed = style.version === '3.0' || (style.legacy && isYearless) || date.day === undefined;
  return { parameters: [], value: digitsOf(date, isDashed ? '-' : '') };
}

function digitsOf({ year, month, day }: CardDate, separator: '-' | ''): string {
  const digits = [
    year?.toString().padStart(4, '0'),
    month?.toString().padStart(2, '0'),
    day?.toString().padStart(2, '0'),
  ];
  const omitted = year !== undefined ? '' : month !== undefined ? '--' : '---';
  return omitted + digits.filter(Boolean).join(separator);
}
