import type { DeleteContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { say } from '../messages/message.ts';
import { readContact } from '../vcard/read/contact.ts';
import { groupsOf, startReading } from './plan/hints.ts';
import { booksHolding, groupWarnings, heldWarnings, requireStillHeld } from './plan/question/leaving.ts';
import { whoIsContact } from './plan/question/who.ts';
import { restorable } from './plan/restorable.ts';
import { resourceEvidence } from './records/records.ts';
import { writableBooks } from './resolve/new-card.ts';
import { locateToWrite, openContactAt } from './resolve/open-card.ts';

export const deleteContact: DeleteContact = async ({ id }, context) => {
  const location = await locateToWrite(id, context);
  const { book } = location;
  const otherBooks = (await writableBooks(context)).filter((other) => other.id !== book.id);
  const reading = startReading(book, context);
  const readings = [reading, ...otherBooks.map((other) => startReading(other, context))];
  const subject = await openContactAt(location, context);

  const contact = readContact(subject.card);
  const { vcard, warnings } = restorable(subject, context);
  const groups = await groupsOf(contact, say`still_in_groups`, reading, context);
  const holding = await booksHolding(contact, location.id, readings, context);
  const held = holding && holding.length > 0;
  const recheck = held ? () => requireStillHeld(contact, location.id, holding, context) : undefined;
  return {
    change: { kind: 'delete', subject, recheck },
    proposal: {
      heading: say`Delete one contact from ${bookNameForDialog(book)}.`,
      who: whoIsContact(contact, groups?.length, context.settings),
      changes: [],
      warnings: [...heldWarnings(held), ...groupWarnings(groups), ...warnings],
      effects: [],
      risks: groups && [...groups, ...(held ? [] : ['the only copy'])],
    },
    report: ({ undoToken }) => ({
      deleted: true,
      undo_token: undoToken,
      address_book: book.id,
      vcard,
      signals: resourceEvidence(subject.card),
      still_in_groups: groups ?? [],
    }),
  };
};
