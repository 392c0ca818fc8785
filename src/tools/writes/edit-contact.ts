// The editor as the write tools use it. It is loaded on need, with the libraries for names and addresses.
import type { Message } from '../../messages/message.ts';
import type { EditedContact } from '../../vcard/edit/contact.ts';
import type { ContactEdit, ListFields, SingleFields, Stamp } from '../../vcard/fields/model.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { loadValueComparer } from './value-comparer.ts';

export async function planEdit(card: Card, edit: ContactEdit): Promise<EditedContact> {
  const { editContact } = await import('../../vcard/edit/contact.ts');
  return editContact(card, edit, await loadValueComparer(), new Date());
}

export async function planNewContact(
  fields: SingleFields & ListFields,
  stamp: Stamp,
): Promise<{ card: Card; notes: Message[] }> {
  const { newContact } = await import('../../vcard/edit/contact.ts');
  return newContact(fields, await loadValueComparer(), stamp);
}
