import type { MoveContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { findEarlierCopy } from '../books/write/move.ts';
import { requireWritable } from '../books/registry/registry.ts';
import { cardCount } from '../vcard/syntax/card.ts';
import { Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { groupsLeftBehind } from './resolve/memberships.ts';
import { openContactToWrite } from './resolve/open-card.ts';
import { contactRecord } from './records/records.ts';

export const moveContact: MoveContact = async (args, context) => {
  const destination = await context.account.registry.book(args.destination, say`destination`);
  requireWritable(destination, say`destination`);
  const subject = await openContactToWrite(args.id, context);
  const { book, id } = subject.location;
  if (book.id === destination.id) {
    throw new Failure('bad_argument', say`destination is the address book that the contact is already in.`);
  }
  if (cardCount(subject.card) > 1) {
    throw new Failure(
      'unsupported',
      say`This id holds several vCards, so a copy cannot be verified. Use a contacts app.`,
    );
  }
  const resumed = await findEarlierCopy(context.account, subject, destination, context);
  const groups = await groupsLeftBehind(subject, context);
  const how = resumed
    ? 'A whole copy is already there, so only the original is deleted.'
    : 'The original is deleted once the copy is verified.';
  return {
    change: { kind: 'move', subject, destination },
    summary: say`Move one contact from ${bookNameForDialog(book)} to ${bookNameForDialog(destination)}. ${how}${groups.warning}`,
    report: (outcome) => ({ contact: contactRecord(outcome), previous_id: id, still_in_groups: groups.ids }),
  };
};
