// The checks of an edit's arguments that its schema cannot make.
import { badArgument, type Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { DATE_FIELDS, ENTRY_FIELDS, rowOf, TEXT_FIELDS } from '../fields/kinds.ts';
import type {
  CardDate,
  ContactEdit,
  GivenAddress,
  GivenTags,
  ListFields,
  SingleFields,
} from '../fields/model.ts';
import { ADDRESS_PARTS } from '../read/addresses.ts';
import { isRealDate, OMITTED_YEAR } from '../read/dates.ts';
import { entryValue } from '../read/entries.ts';

/** The path to the lists in a call's arguments. */
export type ListPrefix = 'add.' | '';

/** Control characters but tab and line ends, and what XML cannot carry: lone surrogates, U+FFFE, U+FFFF. */
export const UNSTORABLE = /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\ufffe\uffff\p{Surrogate}]/u;

export function badValue(path: Message, rule: Message): Failure {
  return badArgument(say`${path} ${rule}`);
}

export function checkText(text: string, path: Message, multiline = false): void {
  if (UNSTORABLE.test(text)) {
    throw badValue(
      path,
      say`holds a control character or invalid Unicode, which a card cannot store. Remove it.`,
    );
  }
  if (!multiline && /[\r\n]/.test(text)) {
    throw badValue(
      path,
      say`must be one line. Only a note, a street and a custom field can hold line breaks.`,
    );
  }
  if (text.trim() === '') throw badValue(path, say`is blank. Give it some text or leave it out.`);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function checkEdit(edit: ContactEdit): void {
  checkFields(edit, edit.add ?? {}, 'add.');
  if (edit.append_note !== undefined) checkText(edit.append_note, say`append_note`, true);
  for (const field of [...TEXT_FIELDS, ...DATE_FIELDS, 'photo'] as const) {
    const isSet = edit[field] !== undefined || (field === 'note' && edit.append_note !== undefined);
    const index = edit.clear?.indexOf(field) ?? -1;
    if (isSet && index >= 0) {
      throw badValue(
        say`clear[${index}]`,
        say`names ${field}, which this call also sets. Do one or the other.`,
      );
    }
  }
}

export function checkFields(singles: SingleFields, lists: ListFields, prefix: ListPrefix): void {
  for (const field of TEXT_FIELDS) {
    const text = singles[field];
    if (text !== undefined) checkText(text, say`${field}`, rowOf(field).kind === 'note');
  }
  for (const field of DATE_FIELDS) {
    const date = singles[field];
    if (date !== undefined) checkDate(date, say`${field}`);
  }
  const checkEach = <Item>(
    field: keyof ListFields,
    items: Item[] | undefined,
    check: (item: Item, path: Message) => void,
  ): void => items?.forEach((item, index) => check(item, say`${prefix}${field}[${index}]`));
  for (const field of ENTRY_FIELDS) {
    checkEach(field, lists[field], (entry, path) => {
      checkText(entryValue(field, entry.value), say`${path}.value`);
      checkTags(entry, path, prefix);
    });
  }
  checkEach('addresses', lists.addresses, (address, path) => {
    checkAddress(address, path);
    checkTags(address, path, prefix);
  });
  checkEach('dates', lists.dates, (date, path) => {
    checkDate(date, path);
    checkTags(date, path, prefix);
  });
  checkEach('categories', lists.categories, checkText);
  checkEach('custom_fields', lists.custom_fields, ({ name, value }, path) => {
    checkText(name, say`${path}.name`);
    checkText(value, say`${path}.value`, true);
  });
}

export function checkDate(date: CardDate, path: Message): void {
  const { year, month, day, text } = date;
  if (text !== undefined) checkText(text, say`${path}.text`);
  if (year === OMITTED_YEAR) {
    throw badValue(
      say`${path}.year`,
      say`cannot be 1604, which address books read as no year. Leave it out.`,
    );
  }
  if (year !== undefined && year > 0 && year < 100) {
    throw badValue(
      say`${path}.year`,
      say`has no century. Give all four digits, such as 1990, or leave it out.`,
    );
  }
  if (isRealDate(date)) return;
  if (text !== undefined) throw badValue(path, say`takes either text or year, month and day, not both.`);
  if ((year ?? month ?? day) === undefined)
    throw badValue(path, say`has no date. Give month and day, and the year if it is known.`);
  if (day !== undefined && month === undefined) throw badValue(path, say`has a day but no month.`);
  throw badValue(path, say`is not a date that the calendar has. Check its year, month and day.`);
}

function checkAddress(address: GivenAddress, path: Message): void {
  if (ADDRESS_PARTS.every((part) => address[part] === undefined)) {
    throw badValue(path, say`needs at least one part, such as street or locality.`);
  }
  for (const part of ADDRESS_PARTS) {
    const text = address[part];
    if (text !== undefined) checkText(text, say`${path}.${part}`, part === 'street');
  }
}

function checkTags({ types = [], label, replaces }: GivenTags, path: Message, prefix: ListPrefix): void {
  if (replaces !== undefined && prefix === '') {
    throw badValue(say`${path}.replaces`, say`has nothing to replace in a new contact. Leave it out.`);
  }
  if (label !== undefined) checkText(label, say`${path}.label`);
  const index = types.findIndex(
    (type) => !/^[\p{L}\p{N}][\p{L}\p{M}\p{N} _,/.&'\u2019-]*$/u.test(type.trim()),
  );
  if (index >= 0) {
    throw badValue(
      say`${path}.types[${index}]`,
      say`must be a plain word, such as home, work or cell. Put other text in label.`,
    );
  }
}
