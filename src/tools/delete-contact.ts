import type { DeleteContact } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { say } from '../messages/message.ts';
import { groupsLeftBehind } from './resolve/memberships.ts';
import { openContactToWrite } from './resolve/open-card.ts';
import { resourceEvidence } from './records/records.ts';
import { restorable } from './plan/restorable.ts';

export const deleteContact: DeleteContact = async ({ id }, context) => {
  const subject = await openContactToWrite(id, context);
  const { vcard, warning } = restorable(subject, context);
  const groups = await groupsLeftBehind(subject, context);
  return {
    change: { kind: 'delete', subject },
    summary: say`Delete one contact from ${bookNameForDialog(subject.location.book)}.${warning}${groups.warning}`,
    report: () => ({
      deleted: true,
      address_book: subject.location.book.id,
      vcard,
      signals: resourceEvidence(subject.card),
      still_in_groups: groups.ids,
    }),
  };
};
