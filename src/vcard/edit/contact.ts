import { isDeepStrictEqual } from 'node:util';
import { say } from '../../messages/message.ts';
import type { FieldChange } from './change.ts';
import { addressList } from './lists/addresses.ts';
import {
  badArgument,
  checkListFields,
  checkSingleFields,
  checkText,
  DATE_FIELDS,
  ENTRY_FIELDS,
  TEXT_FIELDS,
} from './arguments.ts';
import { withoutPhotos, type Card } from '../syntax/card.ts';
import { readContact } from '../read/contact.ts';
import { followedName } from './names/display-name.ts';
import { editCategories } from './lists/categories.ts';
import { clearDate, setDate, shownDate } from './dates.ts';
import { editList } from './lists/list.ts';
import { appendNote, clearText, setText, shownText, wholeText } from './text.ts';
import { entryList } from './lists/entries.ts';
import type {
  Contact,
  ContactEdit,
  ListFields,
  Previous,
  ValueComparer,
  WritableField,
} from '../fields/model.ts';
import { fallbackName } from '../read/names.ts';
import { withRevision } from './revise.ts';

export interface EditedContact {
  card: Card;
  changedFields: WritableField[];
  /** A changed field that is missing here was empty. */
  previous: Previous;
  changes: FieldChange[];
}

export function editContact(
  card: Card,
  edit: ContactEdit,
  comparer: ValueComparer,
  now: Date,
): EditedContact {
  checkEdit(edit);
  const edited = applyEdit(card, edit, comparer);
  return edited.changedFields.length === 0 ? edited : { ...edited, card: withRevision(edited.card, now) };
}

function checkEdit(edit: ContactEdit): void {
  checkSingleFields(edit);
  checkListFields(edit.add ?? {}, 'add.');
  if (edit.append_note !== undefined) checkText(edit.append_note, say`append_note`, true);
  for (const field of [...TEXT_FIELDS, ...DATE_FIELDS]) {
    const isSet = edit[field] !== undefined || (field === 'note' && edit.append_note !== undefined);
    const index = edit.clear?.indexOf(field) ?? -1;
    if (isSet && index >= 0) {
      throw badArgument(
        say`clear[${index}]`,
        say`names ${field}, which this call also sets. Do one or the other.`,
      );
    }
  }
}

/** Applies arguments that have been checked. REV is left to the caller. */
export function applyEdit(original: Card, edit: ContactEdit, comparer: ValueComparer): EditedContact {
  let card = original;
  const changed = new Set<WritableField>();
  const previous: Previous = {};
  const changes: FieldChange[] = [];
  /** Keeps `next` only if the field reads differently there. */
  const step = <Field extends WritableField>(
    field: Field,
    read: (card: Card) => Previous[Field],
    next: Card,
  ): void => {
    if (next === card || isDeepStrictEqual(read(card), read(next))) return;
    const old = read(original);
    if (old !== undefined) previous[field] = old;
    changed.add(field);
    changes.push({
      field,
      action: old === undefined ? 'set' : 'replaced',
      old: JSON.stringify(old),
      remarks: [],
    });
    card = next;
  };
  const clears = (field: WritableField): boolean => edit.clear?.includes(field) ?? false;
  const setName = (name: string): void =>
    step(
      'formatted_name',
      (from) => shownText(from, 'formatted_name'),
      setText(card, 'formatted_name', name, comparer),
    );

  // Setting comes before clearing, so that a line is not dropped while another of its parts is on the way.
  for (const field of TEXT_FIELDS) {
    const text = edit[field];
    if (text !== undefined)
      step(field, (from) => shownText(from, field), setText(card, field, text, comparer));
  }
  for (const field of TEXT_FIELDS) {
    if (field !== 'formatted_name' && clears(field))
      step(field, (from) => wholeText(from, field), clearText(card, field));
  }
  if (edit.append_note !== undefined) {
    step('note', (from) => shownText(from, 'note'), appendNote(card, edit.append_note, comparer));
  }
  for (const field of DATE_FIELDS) {
    const date = edit[field];
    if (date) step(field, (from) => shownDate(from, field), setDate(card, field, date, comparer));
    else if (clears(field)) step(field, (from) => shownDate(from, field), clearDate(card, field));
  }
  for (const field of [...ENTRY_FIELDS, 'addresses', 'categories'] as const) {
    if (!edit.add?.[field] && !edit.remove?.[field] && !clears(field)) continue;
    step(field, (from) => readFields(from)[field], withList(card, field, edit, comparer));
  }

  if (clears('formatted_name')) setName(requiredName(card));
  else if (edit.formatted_name === undefined && changed.size > 0) {
    const name = followedName(shownText(original, 'formatted_name'), readFields(original), readFields(card));
    if (name !== undefined) setName(name);
  }
  return { card, changedFields: [...changed], previous, changes };
}

function readFields(card: Card): Contact {
  return readContact(withoutPhotos({ ...card, rest: '' }));
}

function withList(
  card: Card,
  field: Exclude<keyof ListFields, 'dates' | 'social_profiles'>,
  edit: ContactEdit,
  comparer: ValueComparer,
): Card {
  const taken = { remove: edit.remove?.[field] ?? [], clear: edit.clear?.includes(field) ?? false };
  switch (field) {
    case 'categories':
      return editCategories(card, { ...taken, add: edit.add?.[field] ?? [] }, comparer);
    case 'addresses':
      return editList(card, addressList(comparer), { ...taken, add: edit.add?.[field] ?? [] }, comparer);
    default:
      return editList(card, entryList(field, comparer), { ...taken, add: edit.add?.[field] ?? [] }, comparer);
  }
}

function requiredName(card: Card): string {
  const name = fallbackName(readFields(card));
  if (name !== '') return name;
  throw badArgument(
    say`clear`,
    say`cannot take formatted_name from a card that has nothing else to be named by.`,
  );
}
