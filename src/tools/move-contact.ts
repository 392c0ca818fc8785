import type { MoveContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { requireWritable } from '../books/registry/registry.ts';
import { findEarlierCopy } from '../books/write/move.ts';
import { badArgument, Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { readContact } from '../vcard/read/contact.ts';
import { cardCount } from '../vcard/syntax/card.ts';
import { groupsOf, groupWarnings, startReading } from './writes/hints.ts';
import { contactRecord } from './records/records.ts';
import { locateToWrite, openContactAt } from './lookup/open-card.ts';

export const moveContact: MoveContact = async (args, context) => {
  const destination = await context.account.registry.book(args.destination, say`destination`);
  requireWritable(destination, say`destination`);
  const location = await locateToWrite(args.id, context);
  const { book } = location;
  if (book.id === destination.id)
    throw badArgument(say`destination is the address book that the contact is already in.`);

  const reading = startReading(book, context);
  const subject = await openContactAt(location, context);
  if (cardCount(subject.card) > 1) {
    throw new Failure(
      'unsupported',
      say`This id holds several vCards, so a copy cannot be verified. Use a contacts app.`,
    );
  }
  const contact = readContact(subject.card);
  const resumed = await findEarlierCopy(context, subject, destination, context);
  const groups = await groupsOf(contact, say`still_in_groups`, reading, context);
  const how = resumed
    ? say`A whole copy is already there, so only the original is deleted.`
    : say`The original is deleted once the copy is verified.`;
  return {
    change: { kind: 'move', subject, destination },
    proposal: {
      heading: say`Move one contact from ${bookNameForDialog(book)} to ${bookNameForDialog(destination)}.`,
      groups: groups?.length,
      changes: [],
      warnings: [how, ...groupWarnings(groups)],
      effects: [],
      risks: groups,
    },
    report: (outcome) => ({
      contact: contactRecord(outcome),
      previous_id: location.id,
      still_in_groups: groups ?? [],
    }),
  };
};
