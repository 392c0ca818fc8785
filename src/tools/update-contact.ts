import type { UpdateContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { badArgument } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { compareCards } from '../vcard/edit/changes.ts';
import type { EditedContact } from '../vcard/edit/contact.ts';
import type { ContactEdit } from '../vcard/fields/model.ts';
import { readContact } from '../vcard/read/contact.ts';
import type { ToolContext } from './handler/handler.ts';
import type { Proposal } from './handler/proposal.ts';
import { givesAny, nothingToChange, requireAlone } from './arguments/checks.ts';
import { planEdit } from './writes/edit-contact.ts';
import { groupsOf, startReading } from './writes/hints.ts';
import { contactEffects, contactLines, undoLines } from './writes/contact-changes.ts';
import { updateWarnings } from './writes/restorable.ts';
import { serverChanges } from './writes/server-changes.ts';
import { cardBeforeUpdate } from '../books/history/undo.ts';
import { contactRecord } from './records/records.ts';
import { locateToWrite, type OpenCard, openCardById, openContactAt } from './lookup/open-card.ts';

interface Planned
  extends Pick<EditedContact, 'card' | 'changedFields' | 'previous'>, Pick<Proposal, 'changes' | 'effects'> {
  changed: boolean;
}

export const updateContact: UpdateContact = async (args, context) => {
  const { id, undo, ...edit } = args;
  if (undo !== undefined) requireAlone('undo', edit);
  else if (!givesAny(edit)) throw nothingToChange(say`a field, add, remove, append_note, photo_from or undo`);

  const location = await locateToWrite(id, context);
  const reading = context.asksPerson ? startReading(location.book, context) : undefined;
  const { photo_from, ...fields } = edit;
  const [subject, photo] = await Promise.all([
    openContactAt(location, context),
    photo_from === undefined ? undefined : openPhotoSource(photo_from, context),
  ]);
  const { card, changed, changedFields, previous, changes, effects } =
    undo === undefined
      ? await edited(subject, { ...fields, photo: photo?.card }, context)
      : await undone(subject, undo, context);
  if (!changed) context.note(say`The card already reads like this, so nothing was written.`);

  const contact = readContact(subject.card);
  const hint = say`The question's count of groups`;
  const groups = changed && reading ? await groupsOf(contact, hint, reading, context) : undefined;
  const operation = undo === undefined ? 'Update' : 'Undo an update of';
  return {
    change: changed ? { kind: 'update', subject, card, fields: changedFields } : { kind: 'none', subject },
    proposal: {
      heading: say`${operation} one contact in ${bookNameForDialog(location.book)}.`,
      groups: groups?.length,
      photoFrom: photo?.location.id,
      changes,
      warnings: updateWarnings(subject.card, card, previous, context),
      effects,
    },
    report: (outcome) => ({
      undo_token: outcome.undoToken,
      contact: contactRecord(outcome),
      changed_fields: changedFields,
      previous,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

async function edited({ card: before }: OpenCard, edit: ContactEdit, context: ToolContext): Promise<Planned> {
  const { card, changedFields, previous, changes, notes } = await planEdit(before, edit);
  notes.forEach(context.note);
  return {
    card,
    changed: changedFields.length > 0,
    changedFields,
    previous,
    changes: contactLines(changes, edit.photo),
    effects: contactEffects(changes, before, card),
  };
}

async function undone(subject: OpenCard, token: string, context: ToolContext): Promise<Planned> {
  const old = await cardBeforeUpdate(token, 'contact', subject, context);
  const card = old ?? subject.card;
  const { changedFields, previous, changes } = compareCards(subject.card, card);
  const changed = old !== undefined;
  return {
    card,
    changed,
    changedFields,
    previous,
    changes: undoLines(changes),
    effects: changed ? [token] : [],
  };
}

async function openPhotoSource(id: string, context: ToolContext): Promise<OpenCard> {
  const source = await openCardById(id, context, say`photo_from`);
  if (source.group) throw badArgument(say`photo_from is a group, not a contact.`);
  return source;
}
