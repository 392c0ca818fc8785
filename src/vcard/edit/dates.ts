import { join, say, type Message } from '../../messages/message.ts';
import { ANDROID } from '../fields/android.ts';
import { rowOf, type DateField } from '../fields/kinds.ts';
import type { CardDate, WritableField } from '../fields/model.ts';
import { isSameDate, OMITTED_YEAR, onlyReading } from '../read/dates.ts';
import { candidatesFor, dateLabel, readDateField } from '../read/date-fields.ts';
import { FieldLines, linesOf } from '../read/field-lines.ts';
import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import type { Octets } from '../../text/octets.ts';
import { parametersOf, rewriteLine, styleOf, textValue, type Style } from '../syntax/serialize.ts';
import { keptBeside, outlasting, singleChange, unchanged, type EditContext, type Edited } from './change.ts';
import { isShownAs } from './matching.ts';
import { addLines, removeLines, replaceLines } from './revise.ts';
import { androidValue, newLines } from './spelling.ts';

const DATE_PARTS = ['year', 'month', 'day'] as const;

/** Lines that repeat the date change with it, or the old date would live on in some clients. */
export function setDate(
  card: Card,
  field: DateField,
  given: CardDate,
  { comparer, now }: EditContext,
): Edited {
  const date = (given.text === undefined ? undefined : onlyReading(given.text)) ?? given;
  const lines = new FieldLines(card);
  const stored = readDateField(lines, field);
  const old = stored[0]?.item;
  if (old && isSameDate(old, date)) return unchanged(card);
  if (old?.text !== undefined && date.text !== undefined && isShownAs(old.text, date.text, comparer))
    return unchanged(card);
  const hasOthers = candidatesFor(lines, field).length > stored.length;
  const remarks = [
    ...lostParts(field, old, date),
    ...keptBeside(field, hasOthers ? [say`a second ${field}, which is among the dates`] : []),
    ...keptBeside(field, old ? outlasting(card, field) : []),
    ...(field === 'birthday' && isAfter(date, now)
      ? [say`The birthday lies in the future. Check its year.`]
      : []),
  ];
  return {
    card: withDate(card, field, old ? linesOf(stored) : lines.of(field).slice(0, 1), date),
    changes: [singleChange(field, dateText(given), old && dateText(old), remarks)],
  };
}

function withDate(card: Card, field: DateField, lines: readonly Line[], date: CardDate): Card {
  const style = styleOf(card);
  if (lines.length > 0)
    return replaceLines(card, new Map(lines.map((line) => [line, [redate(line, date, style)]])));
  // Before vCard 4.0, apps know an anniversary only as Apple's labelled date.
  const isLabelled = field === 'anniversary' && style.version !== '4.0';
  const draft = { spelling: rowOf(isLabelled ? 'dates' : field).properties[0], ...writeDate(date, style) };
  return addLines(card, newLines(card, draft, isLabelled ? dateLabel(field) : undefined));
}

/** A second date that differs goes too, or it would take the first one's place. */
export function clearDate(card: Card, field: DateField): Edited {
  const lines = new FieldLines(card);
  const candidates = candidatesFor(lines, field);
  if (candidates.length === 0) return unchanged(card);
  const hasOthers = candidates.length > readDateField(lines, field).length;
  const remarks = hasOthers
    ? [say`The card has a second ${field} (${rowOf(field).properties[0]}), which goes too.`]
    : [];
  const old = [...new Set(candidates.map(({ item }) => dateText(item)))].join(', ');
  return {
    card: removeLines(card, linesOf(candidates)),
    changes: [
      singleChange(field, undefined, old, [...remarks, ...keptBeside(field, outlasting(card, field))]),
    ],
  };
}

export function lostParts(field: WritableField, old: CardDate | undefined, date: CardDate): Message[] {
  const lost = DATE_PARTS.filter((part) => old?.[part] !== undefined && date[part] === undefined);
  return lost.length === 0 ? [] : [say`The old value of ${field} loses its ${join(lost)}.`];
}

function isAfter({ year, month = 1, day = 1 }: CardDate, now: Date): boolean {
  return year !== undefined && new Date(year, month - 1, day) > now;
}

export function dateText(date: CardDate): string {
  return date.text ?? digitsOf(date, '-');
}

export function redate(line: Line, date: CardDate, style: Style): Line {
  const changes =
    line.name === ANDROID
      ? { value: androidValue(line, dateText(date), style) }
      : dateParts(line, date, style);
  return rewriteLine(line, changes, style);
}

/** The parameters and value of `line` when it states `date`. */
export function dateParts(line: Line, date: CardDate, style: Style): { parameters: Octets[]; value: Octets } {
  const { parameters, value } = writeDate(date, style);
  const staysDate =
    date.text === undefined && style.version !== '4.0' && /^date$/i.test(line.parameter('VALUE') ?? '');
  const kept = parametersOf(line, 'X-APPLE-OMIT-YEAR', ...(staysDate ? [] : ['VALUE']));
  return { parameters: [...kept, ...parameters], value };
}

export function writeDate(date: CardDate, style: Style): { parameters: Octets[]; value: Octets } {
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
