// A card without some of its fields, fit to pass on.
import { ANDROID } from '../fields/android.ts';
import { type FieldName, rowOf } from '../fields/kinds.ts';
import { isPronunciation } from '../fields/properties.ts';
import { type Card, mapCards } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import { rewriteLine, styleOf } from '../syntax/serialize.ts';
import { isDeathLabel, readLabelledDates } from './date-fields.ts';
import { FieldLines, linesOf } from './field-lines.ts';
import { otherJobLines } from './jobs.ts';
import { withContinuations } from './continuations.ts';
import { describesGroup, isAppleDetail } from './labels.ts';
import { readOtherProperties } from './other-properties.ts';

export type Omitted = FieldName | 'other_properties';

/** Without these a card is no longer valid, or no longer a group. */
const ESSENTIAL = /^(?:FN|N|UID|(?:X-ADDRESSBOOKSERVER-)?(?:KIND|MEMBER))$/;

/** Every other line stays byte for byte. */
export function withoutFields(resource: Card, fields: readonly Omitted[]): Card {
  return mapCards(resource, (card) => {
    const lines = new FieldLines(card);
    const dropped = new Set(fields.flatMap((field) => linesHolding(field, lines)));
    const kept = withoutDependents(card.lines, dropped);
    if (!fields.includes('department')) return kept;
    return kept.map((line) => {
      const [company, department] = line.name === 'ORG' ? line.split(';') : [];
      return department === undefined ? line : rewriteLine(line, { value: company }, styleOf(card));
    });
  });
}

/** The field's lines in every vendor's spelling, and those that repeat or describe its value. */
function linesHolding(field: Omitted, lines: FieldLines): readonly Line[] {
  if (field === 'other_properties')
    return readOtherProperties(lines).unshown.filter(
      (line) => !ESSENTIAL.test(line.name) || isPronunciation(line),
    );
  const { companions, keptOnChange = [], search, pronounces } = rowOf(field);
  const related = new Set<string>([
    ...(companions?.properties ?? []),
    ...keptOnChange,
    ...(search?.also ?? []),
  ]);
  // Android's one property holds several fields.
  related.delete(ANDROID);
  return [
    ...lines.of(field),
    ...lines.all.filter(({ name }) => related.has(name)),
    ...(pronounces ? lines.pronunciations : []),
    ...borrowedLines(field, lines),
  ];
}

/** The lines that the field shows although their property is another field's, or nobody's. */
function borrowedLines(field: FieldName, lines: FieldLines): Line[] {
  const datesLabelled = (test: (label: string) => boolean): Line[] =>
    linesOf(readLabelledDates(lines).filter(({ item }) => test(item.label ?? '')));
  switch (field) {
    case 'birthday':
    case 'anniversary':
      return datesLabelled((label) => label.toLowerCase() === field);
    case 'dates':
      return datesLabelled(() => true);
    case 'deceased':
      return datesLabelled(isDeathLabel);
    case 'other_jobs':
      return otherJobLines(lines);
    case 'custom_fields':
      return linesOf(readOtherProperties(lines).custom);
    default:
      return [];
  }
}

/** Also drops the labels that then describe nothing, and the unindented rows that continue a dropped value. */
function withoutDependents(lines: readonly Line[], dropped: ReadonlySet<Line>): Line[] {
  const isDetail = (line: Line): boolean => describesGroup(line) || isAppleDetail(line);
  const orphaned = new Set([...dropped].map(({ group }) => group));
  orphaned.delete('');
  for (const line of lines) if (!dropped.has(line) && !isDetail(line)) orphaned.delete(line.group);
  const continuations = new Set(
    withContinuations(lines).flatMap(({ line, rows }) => (dropped.has(line) ? rows : [])),
  );
  return lines.filter((line) => !dropped.has(line) && !orphaned.has(line.group) && !continuations.has(line));
}
