// Remarks on the single values and the name: what an edit keeps although it may now be wrong.
import { join, say, type Message } from '../../../messages/message.ts';
import { DATE_FIELDS, rowOf, TEXT_FIELDS, type DateField } from '../../fields/kinds.ts';
import type { ContactEdit, WritableField } from '../../fields/model.ts';
import { readFields } from '../../read/contact.ts';
import { candidatesFor, readDateField } from '../../read/date-fields.ts';
import { FieldLines } from '../../read/field-lines.ts';
import type { NamePart } from '../../read/names.ts';
import { readText, textLines, textsOn } from '../../read/texts.ts';
import { linesNamed, type Card } from '../../syntax/card.ts';
import type { FieldChange } from '../changes.ts';
import { isAmong, JOB_FIELDS } from '../items.ts';
import type { Sources } from '../lists/list.ts';
import { holdsWords, wordsOf, type ValueComparer } from '../matching.ts';
import { changedParts, unreflectedParts } from '../names/display-name.ts';
import { isMarkedAsCompany, isNamedAsCompany } from '../names/name.ts';

/** An edit, with the card that it made. */
export interface Outcome {
  readonly before: Card;
  readonly after: Card;
  readonly edit: ContactEdit;
  readonly sources: Sources;
  readonly comparer: ValueComparer;
  readonly now: Date;
}

export function keptBeside(field: WritableField, names: readonly Message[]): Message[] {
  return names.length > 0
    ? [say`Left as it is, although it may not fit the new ${field}: ${join(names)}.`]
    : [];
}

export function adviceOnValue(change: FieldChange, outcome: Outcome): Message[] {
  const { field, old } = change;
  const lines = new FieldLines(outcome.after);
  const { properties, keptOnChange = [] } = rowOf(field);
  const kept = keptOnChange
    .filter((name) => linesNamed(outcome.after, name).length > 0)
    .map((name) => say`${name}`);
  if (isAmong(TEXT_FIELDS, field) && field !== 'note' && field !== 'nickname') {
    const shown = readText(lines, field);
    const texts = textLines(lines, field).flatMap((line) => textsOn(line, field));
    if (texts.some((text) => text !== shown)) kept.push(say`a further ${properties[0]} line`);
  }
  if (isAmong(DATE_FIELDS, field) && hasSecond(lines, field))
    kept.push(say`a second ${field}, which is among the dates`);
  return [
    ...(old === undefined ? [] : keptBeside(field, kept)),
    ...(isAmong(DATE_FIELDS, field) ? adviceOnDate(field, change, outcome) : []),
    ...(isAmong(JOB_FIELDS, field) ? adviceOnJobs(outcome) : []),
  ];
}

function hasSecond(lines: FieldLines, field: DateField): boolean {
  return candidatesFor(lines, field).length > readDateField(lines, field).length;
}

function adviceOnDate(
  field: DateField,
  { after: date }: FieldChange,
  { before, edit, now }: Outcome,
): Message[] {
  const { year, month = 1, day = 1, text } = date?.item ?? {};
  const remarks: Message[] = [];
  if (!date && hasSecond(new FieldLines(before), field))
    remarks.push(say`The card has a second ${field}, which goes too.`);
  if (!edit[field] && !edit.clear?.includes(field))
    remarks.push(say`The ${field} is one of the dates, so it changes with them.`);
  if (text !== undefined)
    remarks.push(
      say`The ${field} is stored as text, which no app reminds of. For a date, give month and day as numbers.`,
    );
  if (field === 'birthday' && year !== undefined && new Date(year, month - 1, day) > now)
    remarks.push(say`The birthday lies in the future. Check its year.`);
  return remarks;
}

function adviceOnJobs({ before, after, edit: { clear = [] } }: Outcome): Message[] {
  const [was, is] = [new FieldLines(before), new FieldLines(after)];
  if (was.jobs.length < 2 || clear.includes('other_jobs')) return [];
  const remarks = [say`Only the first job changes. To remove the others, clear other_jobs.`];
  const shown = JOB_FIELDS.filter((field) => readText(is, field) !== undefined);
  const refilled = shown.filter((field) => clear.includes(field));
  if (refilled.length === 0) return remarks;
  remarks.push(say`Another job moves up, so the card still shows: ${join(refilled)}.`);
  // A title whose ORG was cleared is now read as that of the next employer, if that one has no title.
  const inherited = shown.filter(
    (field) =>
      refilled.includes('organization') &&
      readText(is, field) === readText(was, field) &&
      !clear.includes(field),
  );
  return [
    ...remarks,
    ...keptBeside(
      'organization',
      inherited.map((field) => say`${field}`),
    ),
  ];
}

/** Remarks on name parts, phonetic names and display names that did not change along. */
export function adviceOnName({ before: oldCard, after: card, edit }: Outcome): Message[] {
  const [before, after] = [readFields(oldCard), readFields(card)];
  if (before.name === '' && Object.keys(before.name_parts).length === 0) return [];
  const changed = changedParts(before.name_parts, after.name_parts);
  const remarks: Message[] = [];
  const isDerived = (part: NamePart): boolean =>
    edit[part] === undefined &&
    after.name_parts[part] !== undefined &&
    after.name_parts[part] !== after.organization;
  if (changed.some(isDerived))
    remarks.push(say`The card had no name parts, so they are taken from the display name.`);

  // Without parts, the display name is what a phonetic name pronounces.
  const newWords = new Set(wordsOf(after.name));
  const lostWord =
    Object.keys(before.name_parts).length === 0 && wordsOf(before.name).some((word) => !newWords.has(word));
  const lines = new FieldLines(card);
  for (const field of TEXT_FIELDS) {
    const { pronounces } = rowOf(field);
    if (!pronounces || edit[field] !== undefined || readText(lines, field) === undefined) continue;
    if (lostWord) remarks.push(...keptBeside('formatted_name', [say`${field}`]));
    else if (changed.includes(pronounces) && before.name_parts[pronounces] !== undefined)
      remarks.push(...keptBeside(pronounces, [say`${field}`]));
  }

  if (edit.formatted_name === undefined) {
    const oldCompany = before.organization === after.organization ? undefined : before.organization;
    const keepsCompany = oldCompany && after.name === before.name && holdsWords(after.name, oldCompany);
    const missed = [
      ...unreflectedParts(after.name, before.name_parts, after.name_parts),
      ...(keepsCompany ? (['organization'] as const) : []),
    ];
    if (missed.length > 0)
      remarks.push(
        say`The display name did not follow the change of ${join(missed)}. Set formatted_name to change it too.`,
      );
    // With swapped parts, "Kovács Éva" cannot be told from a display name that was swapped too.
    const [was, is] = [wordsOf(before.name), wordsOf(after.name)];
    if (was.join() !== is.join() && was.toSorted().join() === is.toSorted().join())
      remarks.push(
        say`The display name is turned round with the parts. Give formatted_name to keep its order.`,
      );
  } else if (
    before.name !== after.name &&
    !changed.includes('given_name') &&
    !changed.includes('family_name')
  ) {
    const { given_name, family_name } = after.name_parts;
    if ([given_name, family_name].some((text) => text !== undefined && !holdsWords(after.name, text)))
      remarks.push(
        say`The name parts were left as they are, and some apps show those. Set given_name and family_name too.`,
      );
  }
  const keepsOrganization = after.organization === before.organization;
  if (isMarkedAsCompany(card) && keepsOrganization && isNamedAsCompany(before) && !isNamedAsCompany(after))
    remarks.push(
      say`The organization was left as it is, and Apple's apps show that as a company's name. Set it too.`,
    );
  return remarks;
}
