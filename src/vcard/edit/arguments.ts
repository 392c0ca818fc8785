import { Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { isRealDate, OMITTED_YEAR } from '../read/dates.ts';
import { ADDRESS_PARTS, entryValue } from '../read/entries.ts';
import type { CardDate, ListFields, SingleFields } from '../fields/model.ts';
import { NAME_PARTS } from '../read/names.ts';

export const TEXT_FIELDS = [
  'formatted_name',
  ...NAME_PARTS,
  'nickname',
  'organization',
  'department',
  'title',
  'role',
  'note',
] as const;
export const DATE_FIELDS = ['birthday', 'anniversary'] as const;
export const ENTRY_FIELDS = ['emails', 'phones', 'urls', 'instant_messaging', 'related'] as const;

export type GivenEntry = NonNullable<ListFields['emails']>[number];
export type GivenAddress = NonNullable<ListFields['addresses']>[number];
export type GivenTraits = Omit<GivenEntry, 'value'>;

/** Control characters but tab and line ends, and what XML cannot carry: lone surrogates, U+FFFE, U+FFFF. */
export const UNSTORABLE = /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\ufffe\uffff\p{Surrogate}]/u;

export function badArgument(path: Message, rule: Message): Failure {
  return new Failure('bad_argument', say`${path} ${rule}`);
}

export function checkText(text: string, path: Message, multiline = false): void {
  if (UNSTORABLE.test(text)) {
    throw badArgument(
      path,
      say`holds a control character or invalid Unicode, which a card cannot store. Remove it.`,
    );
  }
  if (!multiline && /[\r\n]/.test(text)) {
    throw badArgument(path, say`must be one line. Only a note and a street can hold line breaks.`);
  }
  if (text.trim() === '') throw badArgument(path, say`is blank. Give it some text or leave it out.`);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function checkSingleFields(fields: SingleFields): void {
  for (const field of TEXT_FIELDS) {
    const text = fields[field];
    if (text !== undefined) checkText(text, say`${field}`, field === 'note');
  }
  for (const field of DATE_FIELDS) {
    const date = fields[field];
    if (date !== undefined) checkDate(date, say`${field}`);
  }
}

function checkDate(date: CardDate, path: Message): void {
  if (date.text !== undefined) checkText(date.text, say`${path}.text`);
  if (date.year === OMITTED_YEAR) {
    throw badArgument(
      say`${path}.year`,
      say`cannot be 1604, which address books read as no year. Leave it out.`,
    );
  }
  if (isRealDate(date)) return;
  if (date.text !== undefined)
    throw badArgument(path, say`takes either text or year, month and day, not both.`);
  if (date.day !== undefined && date.month === undefined)
    throw badArgument(path, say`has a day but no month.`);
  throw badArgument(path, say`is not a date that the calendar has. Check its year, month and day.`);
}

/** `prefix` is the path to the lists. */
export function checkListFields(lists: ListFields, prefix: 'add.' | ''): void {
  for (const field of ENTRY_FIELDS) {
    for (const [index, entry] of (lists[field] ?? []).entries()) {
      const path = say`${prefix}${field}[${index}]`;
      checkText(entryValue(field, entry.value), say`${path}.value`);
      checkTraits(entry, path, prefix);
    }
  }
  for (const [index, address] of (lists.addresses ?? []).entries()) {
    const path = say`${prefix}addresses[${index}]`;
    if (ADDRESS_PARTS.every((part) => address[part] === undefined)) {
      throw badArgument(path, say`needs at least one part, such as street or locality.`);
    }
    for (const part of ADDRESS_PARTS) {
      const text = address[part];
      if (text !== undefined) checkText(text, say`${path}.${part}`, part === 'street');
    }
    checkTraits(address, path, prefix);
  }
  for (const [index, category] of (lists.categories ?? []).entries()) {
    checkText(category, say`${prefix}categories[${index}]`);
  }
}

function checkTraits({ types = [], label, replaces }: GivenTraits, path: Message, prefix: 'add.' | ''): void {
  if (replaces !== undefined && prefix === '') {
    throw badArgument(say`${path}.replaces`, say`has nothing to replace in a new contact. Leave it out.`);
  }
  if (label !== undefined) checkText(label, say`${path}.label`);
  const index = types.findIndex((type) => !/^[\p{L}\p{M}\p{N}_-]+$/u.test(type.trim()));
  if (index >= 0) {
    throw badArgument(
      say`${path}.types[${index}]`,
      say`must be one word of letters, digits and hyphens, such as home, work or cell. Put other text in label.`,
    );
  }
}
