// The birthday and the anniversary, and how any date is written.
import { say, type Message } from '../../messages/message.ts';
import type { Octets } from '../../text/octets.ts';
import { ANDROID, ANDROID_EVENT, ANDROID_EVENTS } from '../fields/android.ts';
import { rowOf, type DateField } from '../fields/kinds.ts';
import type { CardDate } from '../fields/model.ts';
import { candidatesFor, dateLabel, readDateField } from '../read/date-fields.ts';
import { isGregorian, isSameDate, OMITTED_YEAR, onlyReading, readDate } from '../read/dates.ts';
import { FieldLines, linesOf } from '../read/field-lines.ts';
import { builtInLabel } from '../read/labels.ts';
import type { Card } from '../syntax/card.ts';
import { Line } from '../syntax/line.ts';
import { parametersOf, rewriteLine, textValue, writeLine, type Style } from '../syntax/serialize.ts';
import { badValue, checkDate } from './arguments.ts';
import { dateDigits, valueOf } from './items.ts';
import { isShownAs, type ValueComparer } from './matching.ts';
import { addLines, groupNamer, removeLines, replaceLines } from './revise.ts';
import {
  androidDraft,
  androidValue,
  dialectOf,
  labelledLines,
  type Dialect,
  type LabelledDraft,
} from './spelling.ts';

const PLAIN_DATE_LINE = new Line('BDAY:', false);
const MONTH_AND_YEAR = /^(?:\p{L}+|\d\d?)[ ,./-]+\d{4}$/u;
const ONLY_NUMBERS = /^(?:\d{1,4}(?:[ ,./-]+\d{1,4}){1,2}\.?|\d{6}|\d{8})$/;
const SPAN_OF_YEARS = /^\d{4}\D+\d{4}$/;
const SHORT_YEAR = /['\u2019]?\b(\d\d)$/;

/** Text with one reading is that date, since no app reminds of a text. Words such as "spring 1990" stay text. */
function statedDate(given: CardDate, path: Message): CardDate {
  const { text } = given;
  if (text === undefined) return given;
  const typed = text.trim();
  // "March 1990" is read as "13 March 1990": 13 can only be the day, which is then dropped.
  const monthOnly = MONTH_AND_YEAR.test(typed) ? onlyReading(`13 ${typed}`) : undefined;
  const date = monthOnly ? { ...monthOnly, day: undefined } : readDate(PLAIN_DATE_LINE, typed);
  if (date && date.text === undefined) {
    checkDate(date, path);
    return date;
  }
  const isDateLike = ONLY_NUMBERS.test(typed)
    ? !SPAN_OF_YEARS.test(typed)
    : onlyReading(typed.replace(SHORT_YEAR, '19$1'));
  if (!isDateLike) return given;
  throw badValue(
    say`${path}.text`,
    say`is not one certain date: its day and month could be swapped, its year has no century, or the calendar lacks it. Give year, month and day as numbers.`,
  );
}

/** Lines that repeat the date change with it, or the old date would live on in some apps. */
export function setDate(card: Card, field: DateField, given: CardDate, comparer: ValueComparer): Card {
  const lines = new FieldLines(card);
  const stored = readDateField(lines, field);
  const old = stored[0]?.item;
  if (old?.text !== undefined && given.text !== undefined && isShownAs(old.text, given.text, comparer))
    return card;
  const date = statedDate(given, say`${field}`);
  if (old && isSameDate(old, date)) return card;

  const dialect = dialectOf(card);
  const { style } = dialect;
  const own = old ? linesOf(stored) : lines.of(field).slice(0, 1);
  if (own.length > 0)
    return replaceLines(card, new Map(own.map((line) => [line, [redate(line, date, style)]])));
  if (field !== 'anniversary' || style.version === '4.0')
    return addLines(card, [
      writeLine({ spelling: rowOf(field).properties[0], ...writeDate(date, style) }, style),
    ]);
  // Before vCard 4.0, apps know an anniversary only as a labelled date.
  const { label, ...draft } = labelledDateDraft(date, dateLabel(field), dialect);
  return addLines(
    card,
    label === undefined ? [writeLine(draft, style)] : labelledLines(draft, label, groupNamer(card)(), style),
  );
}

/** Removes every line of the field. A second birthday that stayed would become the birthday. */
export function clearDate(card: Card, field: DateField): Card {
  return removeLines(card, linesOf(candidatesFor(new FieldLines(card), field)));
}

export function labelledDateDraft(
  date: CardDate,
  label: string,
  { style, isAndroid }: Dialect,
): LabelledDraft {
  if (style.version === '4.0' && label.toLowerCase() === 'death')
    return { spelling: 'DEATHDATE', ...writeDate(date, style) };
  // Android's third type is Birthday, which would make this date the card's birthday.
  if (isAndroid) return androidDraft(ANDROID_EVENT, valueOf(date), label, ANDROID_EVENTS.slice(0, 2), style);
  return { spelling: 'X-ABDATE', ...writeDate(date, style), label: builtInLabel([label]) ?? label };
}

export function redate(line: Line, date: CardDate, style: Style): Line {
  if (line.name === ANDROID)
    return rewriteLine(line, { value: androidValue(line, valueOf(date), style) }, style);
  const gregorian = isGregorian(line)
    ? line
    : rewriteLine(line, { parameters: parametersOf(line, 'CALSCALE') }, style);
  return rewriteLine(gregorian, dateParts(gregorian, date, style), style);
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
      value: dateDigits({ ...date, year: OMITTED_YEAR }, '-'),
    };
  }
  // Android, the chief writer of 2.1, reads a yearless date only with its dash.
  const isDashed = style.version === '3.0' || (style.isV21 && isYearless) || date.day === undefined;
  return { parameters: [], value: dateDigits(date, isDashed ? '-' : '') };
}
