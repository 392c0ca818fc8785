import type { UpdateContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { readContact } from '../vcard/read/contact.ts';
import { editContact } from '../vcard/edit/contact.ts';
import { Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { effectsOf, surprisesOf } from './plan/edit-effects.ts';
import { openContactToWrite } from './resolve/open-card.ts';
import { contactRecord } from './records/records.ts';
import { undoWarning } from './plan/restorable.ts';
import { loadValueComparer } from './plan/value-comparer.ts';
import { serverChanges } from './plan/server-changes.ts';

export const updateContact: UpdateContact = async (args, context) => {
  const { id, expected_name: _name, confirm_token: _token, ...edit } = args;
  if (Object.keys(edit).length === 0) {
    throw new Failure(
      'bad_argument',
      say`Nothing to change. Give a field, add, remove or append_note. A null removes nothing; name the field in clear.`,
    );
  }
  const subject = await openContactToWrite(id, context);
  const { card, changedFields, previous } = editContact(
    subject.card,
    edit,
    await loadValueComparer(),
    new Date(),
  );
  if (changedFields.length === 0)
    context.note(say`The card already reads like this, so nothing was written.`);

  const edited = {
    edit,
    changedFields,
    previous,
    before: readContact(subject.card),
    after: readContact(card),
  };
  surprisesOf(edited).forEach(context.note);
  return {
    change: changedFields.length > 0 ? { kind: 'update', subject, card } : { kind: 'none', subject },
    summary: say`Update one contact in ${bookNameForDialog(subject.location.book)}. Fields: ${effectsOf(edited)}.${undoWarning(previous, context)}`,
    report: (outcome) => ({
      contact: contactRecord(outcome),
      changed_fields: changedFields,
      previous,
      server_changed: serverChanges(outcome, context),
    }),
  };
};
