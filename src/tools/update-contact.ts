import type { UpdateContact, UpdateContactArgs } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/book.ts';
import { readContact } from '../vcard/contact.ts';
import { editContact } from '../vcard/edit.ts';
import type { Contact, WritableField } from '../vcard/model.ts';
import { Failure } from '../voice/failure.ts';
import { join, say, type Words } from '../voice/words.ts';
import { openContact } from './steps/open-card.ts';
import { contactOf } from './steps/records.ts';
import { undoWarning } from './steps/restorable.ts';
import { loadSameness } from './steps/sameness.ts';
import { serverChanges } from './steps/server-changes.ts';

const LISTS = [
  'emails',
  'phones',
  'urls',
  'instant_messaging',
  'related',
  'addresses',
  'categories',
] as const;

export const updateContact: UpdateContact = async (args, context) => {
  const { id, expected_name: _name, confirm_token: _token, ...edit } = args;
  if (Object.keys(edit).length === 0) {
    throw new Failure(
      'bad_argument',
      say`Nothing to change. Give a field, add, remove, clear or append_note.`,
    );
  }
  const subject = await openContact(id, 'write', context);
  const { card, changedFields, previous } = editContact(subject.card, edit, await loadSameness(), new Date());
  if (changedFields.length === 0)
    context.note(say`The card already reads like this, so nothing was written.`);

  const [before, after] = [readContact(subject.card), readContact(card)];
  const effects = join(
    changedFields.map((field) => effectOn(field, args, before, after)),
    '; ',
  );
  return {
    change: changedFields.length > 0 ? { kind: 'update', subject, card } : { kind: 'none', subject },
    summary: say`Update one contact in ${bookNameForDialog(subject.location.book)}. Fields: ${effects}.${undoWarning(previous, context)}`,
    report: (outcome) => ({
      contact: contactOf(outcome),
      changed_fields: changedFields,
      previous,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

function effectOn(field: WritableField, args: UpdateContactArgs, before: Contact, after: Contact): Words {
  const list = LISTS.find((name) => name === field);
  if (list) {
    const shown = (contact: Contact): string[] => contact[list].map((entry) => JSON.stringify(entry));
    const now = new Set(shown(after));
    const lost = shown(before).filter((entry) => !now.has(entry)).length;
    return say`${field} (${before[list].length} before, ${after[list].length} after; ${lost} removed or altered)`;
  }
  if (args.clear?.includes(field)) return say`${field} (cleared)`;
  return say`${field} (${field === 'note' && args.note === undefined ? 'added to' : 'set'})`;
}
