import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../messages/message.ts';
import { DATE_FIELDS, FIELD_NAMES, fieldsOf, LIST_FIELDS, type ListField } from '../fields/kinds.ts';
import type { ContactEdit, Previous, ValueComparer, WritableField } from '../fields/model.ts';
import { readFields } from '../read/contact.ts';
import { pickFields, writableValues } from '../read/writable.ts';
import type { Card } from '../syntax/card.ts';
import { checkEdit, type ListPrefix } from './arguments.ts';
import { distinct, type EditContext, type Edited, type FieldChange } from './change.ts';
import { clearDate, setDate } from './dates.ts';
import { addressList } from './lists/addresses.ts';
import { editCategories } from './lists/categories.ts';
import { entryList } from './lists/entries.ts';
import { editLabelledDates } from './lists/labelled-dates.ts';
import { editList } from './lists/list.ts';
import { editName } from './names/name.ts';
import { clearPhoto, copyPhoto } from './photo.ts';
import { withRevision } from './revise.ts';
import { appendNote, clearText, setText } from './text.ts';

export interface EditedContact {
  card: Card;
  changedFields: WritableField[];
  /** A changed field that is missing here was empty. */
  previous: Previous;
  changes: FieldChange[];
  /** The remarks of every change, and those that belong to none. */
  notes: Message[];
}

/** The name parts come last, since the display name follows them and much else. */
const TEXTS_BEFORE_NAME = fieldsOf('display-name', 'text', 'nickname', 'organization', 'note');

export function editContact(
  original: Card,
  edit: ContactEdit,
  comparer: ValueComparer,
  now: Date,
): EditedContact {
  checkEdit(edit);
  const notes: Message[] = [];
  const { card, changes } = applyEdit(original, edit, 'add.', {
    comparer,
    now,
    note: (note) => notes.push(note),
  });
  const changedFields = [...new Set(changes.map(({ field }) => field))];
  return {
    card: changes.length === 0 ? original : withRevision(card, now),
    changedFields,
    previous: pickFields(writableValues(original, edit.clear), changedFields),
    changes: [...changes],
    notes: distinct([...changes.flatMap(({ remarks }) => remarks), ...notes]),
  };
}

/** Applies arguments that have been checked. REV is left to the caller. */
export function applyEdit(
  original: Card,
  edit: ContactEdit,
  prefix: ListPrefix,
  context: EditContext,
): Edited {
  const { comparer } = context;
  let card = original;
  const changes: FieldChange[] = [];
  const apply = (edited: Edited): void => {
    card = edited.card;
    changes.push(...edited.changes);
  };
  const clears = (field: WritableField): boolean => edit.clear?.includes(field) ?? false;

  // Setting comes before clearing, so that a line is not dropped while another of its parts is on the way.
  for (const field of TEXTS_BEFORE_NAME) {
    if (edit[field] !== undefined) apply(setText(card, field, edit[field], comparer));
  }
  for (const field of TEXTS_BEFORE_NAME)
    if (field !== 'formatted_name' && clears(field)) apply(clearText(card, field));
  if (edit.append_note !== undefined) apply(appendNote(card, edit.append_note, comparer));
  for (const field of LIST_FIELDS) {
    if (!edit.add?.[field] && !edit.remove?.[field] && !clears(field)) continue;
    const edited = editListField(card, field, edit, prefix, context);
    // Removing an entry and adding it again is no change.
    if (!isDeepStrictEqual(readFields(card)[field], readFields(edited.card)[field])) apply(edited);
  }
  // The anniversary may be one of the labelled dates, and a value given for it must outlast their edit.
  for (const field of DATE_FIELDS) {
    if (edit[field]) apply(setDate(card, field, edit[field], context));
    else if (clears(field)) apply(clearDate(card, field));
  }
  if (edit.photo) apply(copyPhoto(card, edit.photo));
  else if (clears('photo')) apply(clearPhoto(card));

  const named = editName(original, card, edit, comparer);
  apply(named);
  const place = ({ field, action }: FieldChange): number =>
    FIELD_NAMES.indexOf(field) + (action === 'followed' ? FIELD_NAMES.length : 0);
  const [first, ...rest] = changes.toSorted((a, b) => place(a) - place(b));
  // The name's fields are the table's first, so remarks on the name stand with its change where it has one.
  return {
    card,
    changes: first ? [{ ...first, remarks: [...first.remarks, ...named.remarks] }, ...rest] : [],
  };
}

function editListField(
  card: Card,
  field: ListField,
  edit: ContactEdit,
  prefix: ListPrefix,
  context: EditContext,
): Edited {
  const taken = { prefix, remove: edit.remove?.[field] ?? [], clear: edit.clear?.includes(field) ?? false };
  const { comparer } = context;
  switch (field) {
    case 'categories':
      return editCategories(card, { ...taken, add: edit.add?.[field] ?? [] }, comparer);
    case 'dates':
      return editLabelledDates(card, { ...taken, add: edit.add?.[field] ?? [] }, comparer);
    case 'addresses':
      return editList(
        card,
        addressList(comparer, taken.clear),
        { ...taken, add: edit.add?.[field] ?? [] },
        context,
      );
    default:
      return editList(card, entryList(field, comparer), { ...taken, add: edit.add?.[field] ?? [] }, context);
  }
}
