import { DATE_FIELDS, type DateField } from '../fields/kinds.ts';
import type { CardDate, LabelledDate } from '../fields/model.ts';
import { valueText } from '../fields/properties.ts';
import { isGregorian, isSameDate, readDate } from './dates.ts';
import { labelOf } from './entries.ts';
import type { FieldLines, Stored } from './field-lines.ts';

/** The label under which a field's date is listed among the other dates. */
export function dateLabel(field: DateField): string {
  return field.charAt(0).toUpperCase() + field.slice(1);
}

function datesIn(lines: FieldLines, field: DateField | 'dates'): Stored<CardDate>[] {
  return lines.of(field).flatMap((line) => {
    const item = readDate(line, valueText(line));
    return item ? { line, item } : [];
  });
}

/** Every date that could be the field's, the one that is shown first. Apple's anniversary is a labelled date. */
export function candidatesFor(lines: FieldLines, field: DateField): Stored<CardDate>[] {
  const own = datesIn(lines, field).toSorted(
    (a, b) => Number(isGregorian(b.line)) - Number(isGregorian(a.line)),
  );
  if (field !== 'anniversary') return own;
  return [
    ...own,
    ...datesIn(lines, 'dates').filter(({ line }) => labelOf(line, lines)?.toLowerCase() === field),
  ];
}

/** The date that a field shows, followed by the other lines that repeat it. */
export function readDateField(lines: FieldLines, field: DateField): Stored<CardDate>[] {
  const candidates = candidatesFor(lines, field);
  const [shown] = candidates;
  if (!shown) return [];
  const alternative = shown.line.parameter('ALTID');
  return candidates.filter(
    ({ line, item }) =>
      isSameDate(item, shown.item) || (alternative !== undefined && line.parameter('ALTID') === alternative),
  );
}

/** The labelled dates, and any second birthday or anniversary that differs from the first. */
export function readLabelledDates(lines: FieldLines): Stored<LabelledDate>[] {
  const labelled = ({ line, item }: Stored<CardDate>, implied?: string): Stored<LabelledDate> => {
    const label = labelOf(line, lines) ?? implied;
    return { line, item: label === undefined ? item : { ...item, label } };
  };
  const further = DATE_FIELDS.flatMap((field) => {
    if (lines.of(field).length < 2) return [];
    const shown = new Set(readDateField(lines, field).map(({ line }) => line));
    return datesIn(lines, field).flatMap((date) =>
      shown.has(date.line) ? [] : labelled(date, dateLabel(field)),
    );
  });
  return [...datesIn(lines, 'dates').map((date) => labelled(date)), ...further];
}

export function isDeathLabel(label: string | undefined): boolean {
  return /^(?:death|died|deceased|date of death|death ?da(?:te|y)|todestag|gestorben)$/i.test(
    label?.trim() ?? '',
  );
}
