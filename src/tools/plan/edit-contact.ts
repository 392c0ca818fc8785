// The editor as the write tools use it, and what it does in words.
import { say, type Message } from '../../messages/message.ts';
import type { FieldChange } from '../../vcard/edit/change.ts';
import { editContact, type EditedContact } from '../../vcard/edit/contact.ts';
import { newContact } from '../../vcard/edit/create.ts';
import type { ContactEdit, ListFields, SingleFields, Stamp } from '../../vcard/fields/model.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { entryRemarks, surprisesOf } from './edit-effects.ts';
import { loadValueComparer } from './value-comparer.ts';

export async function planEdit(card: Card, edit: ContactEdit): Promise<EditedContact & { notes: Message[] }> {
  const edited = editContact(card, edit, await loadValueComparer(), new Date());
  const notes = surprisesOf({ ...edited, edit, before: readContact(card), after: readContact(edited.card) });
  return { ...edited, notes };
}

export async function planNewContact(
  fields: SingleFields & ListFields,
  stamp: Stamp,
): Promise<{ card: Card; notes: Message[] }> {
  const card = newContact(fields, await loadValueComparer(), stamp);
  return { card, notes: entryRemarks(fields, readContact(card)) };
}

/** The field and what happens to it, without any value: "phones: added". */
export function describeChange({ field, action }: FieldChange): Message {
  if (action === 'followed') return say`${field}: changes to match`;
  return say`${field}: ${action === 'appended' ? 'added to' : action}`;
}

/** Whether an edit that was planned again does the same, and overwrites the same values. */
export function isSameEffect(approved: readonly FieldChange[], again: readonly FieldChange[]): boolean {
  const spelled = (changes: readonly FieldChange[]): string =>
    JSON.stringify(
      changes.map(({ field, action, value, old, remarks }) => [
        field,
        action,
        value,
        old,
        remarks.map((remark) => remark.render()),
      ]),
    );
  return spelled(approved) === spelled(again);
}
