// Editing a contact. Each step takes a card and returns one; what changed is found afterwards, by comparing.
import { badArgument } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { DATE_FIELDS, fieldsOf } from '../fields/kinds.ts';
import type { ContactEdit, ListFields, SingleFields, Stamp, WritableField } from '../fields/model.ts';
import { readName } from '../read/contact.ts';
import { FieldLines } from '../read/field-lines.ts';
import { NAME_PARTS } from '../read/names.ts';
import type { Card } from '../syntax/card.ts';
import { checkEdit, checkFields, type ListPrefix } from './arguments.ts';
import { listChanges } from './changes.ts';
import { clearDate, setDate } from './dates.ts';
import { isAmong, ITEM_FIELDS, JOB_FIELDS, type ItemField } from './items.ts';
import { editJobs } from './jobs.ts';
import { editAddresses } from './lists/addresses.ts';
import { editCategories } from './lists/categories.ts';
import { editCustomFields } from './lists/custom-fields.ts';
import { editLabelledDates } from './lists/dates.ts';
import { editEntries } from './lists/entries.ts';
import type { ListEdit, Sources } from './lists/list.ts';
import type { ValueComparer } from './matching.ts';
import { editName } from './names/name.ts';
import { hasLegalForm } from './names/split-name.ts';
import { clearPhoto, copyPhoto } from './photo.ts';
import { report, type Report } from './report/report.ts';
import { blankCard, withRevision } from './revise.ts';
import { appendNote, clearTexts, setNicknames, setText } from './text.ts';

export interface EditedContact extends Report {
  card: Card;
}

/** The texts that are neither part of the name nor of a job. */
const PLAIN_TEXTS = fieldsOf('text', 'note').filter((field) => !isAmong(JOB_FIELDS, field));

export function editContact(
  before: Card,
  edit: ContactEdit,
  comparer: ValueComparer,
  now: Date,
): EditedContact {
  checkEdit(edit);
  const sources: Sources = new Map();
  const after = applyEdit(before, edit, 'add.', comparer, sources);
  const reported = report({ before, after, edit, sources, comparer, now });
  return { ...reported, card: reported.changes.length === 0 ? before : withRevision(after, now) };
}

export function newContact(
  fields: SingleFields & ListFields,
  comparer: ValueComparer,
  stamp: Stamp,
): { card: Card; notes: Message[] } {
  checkFields(fields, fields, '');
  const hasOnlyDisplayName = [...NAME_PARTS, 'organization' as const].every(
    (field) => fields[field] === undefined,
  );
  const isCompany = hasOnlyDisplayName && hasLegalForm(fields.formatted_name ?? '');
  const edit = { ...fields, add: fields, ...(isCompany && { organization: fields.formatted_name }) };
  const sources: Sources = new Map();
  const before = blankCard(stamp);
  const after = applyEdit(before, edit, '', comparer, sources);
  const name = readName(after);
  if (name === '') {
    throw badArgument(
      say`A new contact needs something to be known by. Give a name, an organization, a nickname, an e-mail address or a phone number.`,
    );
  }
  const { notes } = report({ before, after, edit, sources, comparer, now: stamp.now });
  if (isCompany)
    notes.push(say`formatted_name ends in a company's legal form, so it is also the organization.`);
  return { card: withRevision(setText(after, 'formatted_name', name, comparer), stamp.now), notes };
}

function applyEdit(
  original: Card,
  edit: ContactEdit,
  prefix: ListPrefix,
  comparer: ValueComparer,
  sources: Sources,
): Card {
  const clears = (field: WritableField): boolean => edit.clear?.includes(field) ?? false;
  let card = original;
  if (edit.formatted_name !== undefined)
    card = setText(card, 'formatted_name', edit.formatted_name, comparer);
  if (edit.nickname !== undefined) card = setNicknames(card, edit.nickname, comparer);
  card = editJobs(card, edit, comparer);
  for (const field of PLAIN_TEXTS)
    if (edit[field] !== undefined) card = setText(card, field, edit[field], comparer);
  card = clearTexts(card, [...PLAIN_TEXTS, 'nickname' as const].filter(clears));
  if (edit.append_note !== undefined) card = appendNote(card, edit.append_note, comparer);

  for (const field of ITEM_FIELDS) {
    if (!edit.add?.[field] && !edit.remove?.[field] && !clears(field)) continue;
    const remove = edit.remove?.[field] ?? [];
    const call = { remove, clear: clears(field), prefix, original, comparer, sources };
    const edited = editListField(card, field, edit.add ?? {}, call);
    // Removing an entry and adding it again is no change, and must not cost the line its parameters.
    if (listChanges(field, new FieldLines(card), new FieldLines(edited)).length > 0) card = edited;
  }
  // The anniversary may be one of the labelled dates, so a value given for it is set after their edit.
  for (const field of DATE_FIELDS) {
    if (edit[field]) card = setDate(card, field, edit[field], comparer);
    else if (clears(field)) card = clearDate(card, field);
  }
  if (edit.photo) card = copyPhoto(card, edit.photo);
  else if (clears('photo')) card = clearPhoto(card);
  // Last, since the display name may follow the organization, a number or an e-mail address.
  return editName(original, card, edit, comparer);
}

function editListField(card: Card, field: ItemField, add: ListFields, call: ListEdit): Card {
  switch (field) {
    case 'addresses':
      return editAddresses(card, add[field] ?? [], call);
    case 'dates':
      return editLabelledDates(card, add[field] ?? [], call);
    case 'categories':
      return editCategories(card, add[field] ?? [], call);
    case 'custom_fields':
      return editCustomFields(card, add[field] ?? [], call);
    default:
      return editEntries(card, field, add[field] ?? [], call);
  }
}
