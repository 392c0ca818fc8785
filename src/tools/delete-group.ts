import type { DeleteGroup } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { counted, say } from '../messages/message.ts';
import { restorable } from './writes/restorable.ts';
import { groupRecord, resourceEvidence } from './records/records.ts';
import { locateToWrite, openGroupAt } from './lookup/open-card.ts';

export const deleteGroup: DeleteGroup = async ({ id }, context) => {
  const subject = await openGroupAt(await locateToWrite(id, context), context);
  const { vcard, warnings } = restorable(subject, context);
  const members = groupRecord(subject).member_count;
  return {
    change: { kind: 'delete', subject },
    proposal: {
      heading: say`Delete one group of ${counted(members, 'member')} from ${bookNameForDialog(subject.location.book)}.`,
      changes: [],
      warnings: [say`The members' own cards stay.`, ...warnings()],
      effects: [],
    },
    report: ({ undoToken }) => ({
      deleted: true,
      undo_token: undoToken,
      vcard,
      signals: resourceEvidence(subject.card),
    }),
  };
};
