import type { UpdateContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { say } from '../messages/message.ts';
import type { EditedContact } from '../vcard/edit/contact.ts';
import type { ContactEdit } from '../vcard/fields/model.ts';
import { readContact } from '../vcard/read/contact.ts';
import type { Card } from '../vcard/syntax/card.ts';
import type { ToolContext } from './contract/handler.ts';
import type { Proposal } from './contract/proposal.ts';
import { badArgument, givesAny, nothingToChange, requireAlone } from './plan/arguments.ts';
import { compareFields } from './plan/compare-fields.ts';
import { planEdit } from './plan/edit-contact.ts';
import { groupsOf, startReading } from './plan/hints.ts';
import { contactEffects, contactLines, undoLines } from './plan/question/contact-changes.ts';
import { whoIsContact } from './plan/question/who.ts';
import { updateWarnings } from './plan/restorable.ts';
import { serverChanges } from './plan/server-changes.ts';
import { undoUpdate } from './plan/undo.ts';
import { contactRecord } from './records/records.ts';
import { locateToWrite, type OpenCard, openCardById, openContactAt } from './resolve/open-card.ts';

interface Planned
  extends Pick<EditedContact, 'card' | 'changedFields' | 'previous'>, Pick<Proposal, 'changes' | 'effects'> {
  changed: boolean;
}

export const updateContact: UpdateContact = async (args, context) => {
  const { id, expected_name: _name, confirm_token: _token, undo, ...edit } = args;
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
      ? await edited(subject, { ...fields, photo }, context)
      : await undone(subject, undo, context);
  if (!changed) context.note(say`The card already reads like this, so nothing was written.`);

  const contact = readContact(subject.card);
  const hint = say`The question's count of groups`;
  const groups = changed && reading ? await groupsOf(contact, hint, reading, context) : undefined;
  const operation = undo === undefined ? 'Update' : 'Undo an update of';
  return {
    change: changed ? { kind: 'update', subject, card } : { kind: 'none', subject },
    proposal: {
      heading: say`${operation} one contact in ${bookNameForDialog(location.book)}.`,
      who: whoIsContact(contact, groups?.length, context.settings),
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
    changes: contactLines(changes, edit.photo, context.settings),
    effects: contactEffects(changes, before, card),
  };
}

async function undone(subject: OpenCard, token: string, context: ToolContext): Promise<Planned> {
  const change = await undoUpdate(token, 'contact', subject, context);
  const changed = change.kind === 'update';
  const { card } = changed ? change : subject;
  const { changedFields, previous } = compareFields(subject.card, card);
  const changes = undoLines(changedFields);
  return { card, changed, changedFields, previous, changes, effects: changed ? [token] : [] };
}

async function openPhotoSource(id: string, context: ToolContext): Promise<Card> {
  const { card, group } = await openCardById(id, context, say`photo_from`);
  if (group) throw badArgument(say`photo_from is a group, not a contact.`);
  return card;
}
